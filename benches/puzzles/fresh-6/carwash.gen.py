"""Prints an input for carwash; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    for _ in range(240):
        print("".join(rng.choices(".o#", [85, 10, 5], k=240)))


main()
