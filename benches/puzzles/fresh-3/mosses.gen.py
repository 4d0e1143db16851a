"""Prints an input for mosses. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    print(200)
    print()
    for _ in range(100):
        print("".join(rng.choices("RGB#", [33, 33, 33, 1], k=120)))


main()
