"""Counts the ways to drive over every square of a lawn exactly once."""

from __future__ import annotations

import sys

ORTHOGONAL = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def mow(lawn: list[list[str]], x: int, y: int, heading: int, remaining: int) -> tuple[int, int]:
    if remaining == 0:
        return 1, 0
    total, fewest = 0, 1000
    for d, (dx, dy) in enumerate(ORTHOGONAL):
        nx, ny = x + dx, y + dy
        if lawn[ny][nx] != ".":
            continue
        lawn[ny][nx] = "x"
        found, turns = mow(lawn, nx, ny, d, remaining - 1)
        lawn[ny][nx] = "."
        if found:
            total += found
            fewest = min(fewest, turns + (heading >= 0 and d != heading))
    return total, fewest


def main() -> None:
    for picture in sys.stdin.read().strip().split("\n\n"):
        rows = picture.split()
        fence = "#" * len(rows[0])
        lawn = [list(f"#{row}#") for row in [fence, *rows, fence]]
        x, y = next((row.index("M"), y) for y, row in enumerate(lawn) if "M" in row)
        total, fewest = mow(lawn, x, y, -1, picture.count("."))
        print(total, fewest if total else -1)


if __name__ == "__main__":
    main()
