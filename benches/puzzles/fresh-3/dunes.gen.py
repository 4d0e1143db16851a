"""Prints an input for dunes. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    size = 70
    for _ in range(size):
        print("".join(rng.choice("01222333") for _ in range(size)))
    print()
    for _ in range(1000):
        x, y = rng.randrange(size), rng.randrange(size)
        print(f"pour {rng.randint(1, 9)} at {x},{y}")


main()
