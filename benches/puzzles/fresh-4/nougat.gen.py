"""Prints an input for nougat. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    for _ in range(23):
        print("".join(rng.choices("0123456789", k=26)))


if __name__ == "__main__":
    main()
