"""Prints an input for twins. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    size = 30
    maze = [["#"] * size for _ in range(size)]
    for y in range(1, size - 1):
        maze[y][1:-1] = rng.choices(".#x", [78, 20, 2], k=size - 2)
    far = size - 3
    for x, y, letter in ((2, 2, "A"), (far, far, "B"), (far, 2, "h"), (far - 6, 2, "h")):
        for row in maze[y - 1 : y + 2]:
            row[x - 1 : x + 2] = "..."
        maze[y][x] = letter
    for row in maze:
        print("".join(row))


main()
