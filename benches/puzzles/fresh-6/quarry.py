"""Blasts caves in three dimensions, and measures the largest by flood fill."""

import re
import sys

SIDES = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]


def main() -> None:
    hollow = set()
    for line in sys.stdin:
        x, y, z, r = map(int, re.findall(r"-?\d+", line))
        for dx in range(-r, r + 1):
            for dy in range(-r, r + 1):
                spare = r - abs(dx) - abs(dy)
                for dz in range(-spare, spare + 1):
                    hollow.add((x + dx, y + dy, z + dz))
    seen = set()
    caves = []
    for origin in hollow:
        if origin in seen:
            continue
        seen.add(origin)
        todo = [origin]
        volume = faces = 0
        while todo:
            volume += 1
            x, y, z = todo.pop()
            for dx, dy, dz in SIDES:
                q = (x + dx, y + dy, z + dz)
                if q not in hollow:
                    faces += 1
                elif q not in seen:
                    seen.add(q)
                    todo.append(q)
        caves.append((volume, faces))
    print(len(caves), *max(caves), sep="\n")


main()
