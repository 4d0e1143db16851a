"""Prints an input for rover; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    print("battery 24\n")
    for _ in range(100):
        print("".join(rng.choices("0123456789", k=100)))


main()
