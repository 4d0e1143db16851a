"""Prints an input for tumbler. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    size = 120
    for y in range(size):
        row = []
        for x in range(size):
            near_corner = x + y < 4 or x + y > 2 * size - 6
            row.append(rng.randint(1 if near_corner else 0, 9))
        print("".join(map(str, row)))


main()
