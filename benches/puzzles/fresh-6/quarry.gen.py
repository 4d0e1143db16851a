"""Prints an input for quarry; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    for _ in range(1200):
        x, y, z = (rng.randint(-60, 60) for _ in range(3))
        print(f"charge at {x},{y},{z} reach {rng.randint(1, 7)}")


main()
