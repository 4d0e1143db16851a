"""Prints an input for signet; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    cells = list("@" + "*" * 6 + "." * 8)
    rng.shuffle(cells)
    cells.insert(rng.randrange(16), "#")
    for y in range(4):
        print("".join(cells[4 * y : 4 * y + 4]))


main()
