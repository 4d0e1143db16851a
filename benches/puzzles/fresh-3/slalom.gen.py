"""Prints an input for slalom. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    size = 90
    print(40)
    print()
    for y in range(size):
        row = []
        for x in range(size):
            near_corner = x + y < 4 or x + y > 2 * size - 6
            row.append("T" if rng.random() < 0.08 and not near_corner else ".")
        print("".join(row))


main()
