"""Prints an input for atlas. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    size = 650
    letters = "ABCDEFGHIJKL"
    above = rng.choices(letters, k=size)
    for _ in range(size):
        row = [above[0] if rng.random() < 0.7 else rng.choice(letters)]
        for x in range(1, size):
            roll = rng.random()
            row.append(row[-1] if roll < 0.47 else above[x] if roll < 0.94 else rng.choice(letters))
        print("".join(row))
        above = row


if __name__ == "__main__":
    main()
