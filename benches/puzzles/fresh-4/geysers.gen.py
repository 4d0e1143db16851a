"""Prints an input for geysers. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    print(600)
    for _ in range(70):
        print("".join(rng.choices("0123456789", k=90)))


if __name__ == "__main__":
    main()
