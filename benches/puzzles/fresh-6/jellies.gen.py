"""Prints an input for jellies; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    for _ in range(36):
        print("".join(rng.choices("abcde", k=40)))


main()
