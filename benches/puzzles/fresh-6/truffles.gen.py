"""Prints an input for truffles; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    for _ in range(150):
        print("".join(rng.choices("0000123456789", k=70)))


main()
