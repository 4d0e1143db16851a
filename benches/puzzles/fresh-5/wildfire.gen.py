"""Prints an input for wildfire; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    for _ in range(90):
        print("".join(rng.choices("T.#*", [72, 22, 3, 3], k=110)))


main()
