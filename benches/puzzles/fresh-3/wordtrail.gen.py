"""Prints an input for wordtrail. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    letters = "eeeeaaattooiinnssrrhldcum"
    size = 25
    for _ in range(size):
        print("".join(rng.choices(letters, k=size)))
    print()
    words = {"".join(rng.choices(letters, k=rng.randint(4, 10))) for _ in range(15_000)}
    print("\n".join(sorted(words)))


main()
