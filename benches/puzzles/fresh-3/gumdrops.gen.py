"""Prints an input for gumdrops. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    for _ in range(50):
        print("".join(rng.choices("abcd", k=60)))


main()
