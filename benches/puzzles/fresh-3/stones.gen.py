"""Prints an input for stones. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    size = 19
    print(size)
    for turn in range(50_000):
        print("BW"[turn % 2], rng.randrange(size), rng.randrange(size))


main()
