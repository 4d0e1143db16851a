"""Pours sand on a table and counts the topplings."""

from __future__ import annotations

import re
import sys


def main() -> None:
    table, pours = sys.stdin.read().split("\n\n")
    sand = [[int(c) for c in row] for row in table.split()]
    height, width = len(sand), len(sand[0])
    topplings = widest = 0
    for line in pours.splitlines():
        grains, x, y = map(int, re.findall(r"\d+", line))
        sand[y][x] += grains
        todo = [(x, y)]
        toppled = set()
        while todo:
            x, y = todo.pop()
            times = sand[y][x] // 4
            if times == 0:
                continue
            sand[y][x] -= 4 * times
            topplings += times
            toppled.add((x, y))
            for nx, ny in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
                if 0 <= nx < width and 0 <= ny < height:
                    sand[ny][nx] += times
                    if sand[ny][nx] >= 4:
                        todo.append((nx, ny))
        widest = max(widest, len(toppled))
    print(topplings)
    print(widest)
    print(sum(map(sum, sand)))


main()
