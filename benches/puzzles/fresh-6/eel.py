"""Steers a growing eel round a wrapping pond."""

import sys
from collections import deque

STEPS = {"U": (0, -1), "R": (1, 0), "D": (0, 1), "L": (-1, 0)}


def main() -> None:
    pond, orders = sys.stdin.read().split("\n\n")
    water = [list(row) for row in pond.split()]
    width, height = len(water[0]), len(water)
    x, y = next((row.index("@"), y) for y, row in enumerate(water) if "@" in row)
    body = deque([(x, y)])
    longest, bites = 1, 0
    for order in orders.splitlines():
        letter, steps = order.split()
        dx, dy = STEPS[letter]
        for _ in range(int(steps)):
            nx, ny = (x + dx) % width, (y + dy) % height
            cell = water[ny][nx]
            if cell == "#":
                break
            if cell == "@":
                bites += 1
                while water[ny][nx] == "@":
                    tx, ty = body.popleft()
                    water[ty][tx] = "."
            elif cell == ".":
                tx, ty = body.popleft()
                water[ty][tx] = "."
            x, y = nx, ny
            water[y][x] = "@"
            body.append((x, y))
            longest = max(longest, len(body))
    print(longest)
    print(bites)


main()
