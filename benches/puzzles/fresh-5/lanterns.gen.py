"""Prints an input for lanterns; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    for _ in range(100):
        print("".join(rng.choices(".*", [87, 13], k=120)))


main()
