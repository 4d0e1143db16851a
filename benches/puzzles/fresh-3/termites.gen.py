"""Prints an input for termites. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    print(6000)
    print()
    for _ in range(80):
        print("".join(rng.choices(".*^>v<", [820, 150, 7, 7, 7, 7], k=100)))


main()
