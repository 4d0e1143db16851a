"""Prints an input for apiary; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    print("comb of side 260\n")
    for _ in range(2500):
        print(rng.choice(["e", "se", "sw", "w", "nw", "ne"]), rng.randint(1, 70))


main()
