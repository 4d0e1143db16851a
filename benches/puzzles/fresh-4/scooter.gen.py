"""Prints an input for scooter. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    size = 100
    town = [rng.choices(".:#+", [55, 25, 19, 1], k=size) for _ in range(size)]
    for y in range(4):
        for x in range(4):
            town[y][x] = town[-1 - y][-1 - x] = "."
    town[0][0] = "S"
    town[-1][-1] = "E"
    print(24)
    for row in town:
        print("".join(row))


if __name__ == "__main__":
    main()
