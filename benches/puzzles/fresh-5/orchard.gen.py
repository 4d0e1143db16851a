"""Prints an input for orchard; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    for _ in range(170):
        print("".join(rng.choices("0123456789", [1] + [9] * 9, k=170)))


main()
