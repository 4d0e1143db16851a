"""Prints an input for billboard. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    for _ in range(1000):
        print("".join(rng.choices(".#", [96, 4], k=1200)))


if __name__ == "__main__":
    main()
