"""Lets three mosses overgrow each other on a wall whose edges wrap."""

from __future__ import annotations

import sys

STRONGER = {"R": "G", "G": "B", "B": "R"}


def grow(wall: list[list[str]]) -> list[list[str]]:
    height, width = len(wall), len(wall[0])
    grown = []
    for y, row in enumerate(wall):
        above, below = wall[y - 1], wall[(y + 1) % height]
        new = row[:]
        for x, cell in enumerate(row):
            if cell == "#":
                continue
            w, e = x - 1, (x + 1) % width
            around = (
                above[w], above[x], above[e],
                row[w], row[e],
                below[w], below[x], below[e],
            )
            rival = STRONGER[cell]
            if around.count(rival) >= 3:
                new[x] = rival
        grown.append(new)
    return grown


def area(wall: list[list[str]], moss: str) -> int:
    return sum(row.count(moss) for row in wall)


def main() -> None:
    days, *rows = sys.stdin.read().split()
    wall = [list(row) for row in rows]
    most = 0
    for _ in range(int(days)):
        wall = grow(wall)
        most = max(most, area(wall, "R"))
    print(area(wall, "R"), area(wall, "G"), area(wall, "B"))
    print(most)


main()
