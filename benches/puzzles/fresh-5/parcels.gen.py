"""Prints an input for parcels; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    weights = [850, 8, 12, 8, 8, 8, 8, 50, 50]
    for _ in range(100):
        print("".join(rng.choices(".HU^>v<LR", weights, k=100)))


main()
