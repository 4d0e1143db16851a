"""Prints an input for mower. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    width, height = 6, 5
    squares = [(x, y) for y in range(height) for x in range(width)]
    pictures = []
    for _ in range(12):
        lawn = [["."] * width for _ in range(height)]
        light = rng.sample([(x, y) for x, y in squares if (x + y) % 2 == 0], 2)
        dark = rng.sample([(x, y) for x, y in squares if (x + y) % 2 == 1], 1)
        for (x, y), cell in zip(light + dark, "M##"):
            lawn[y][x] = cell
        pictures.append("\n".join("".join(row) for row in lawn))
    print("\n\n".join(pictures))


if __name__ == "__main__":
    main()
