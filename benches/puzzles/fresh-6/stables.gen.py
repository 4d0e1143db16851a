"""Prints an input for stables; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    top, middle, bottom = list("www."), list("......##"), list("bbb.")
    for part in (top, middle, bottom):
        rng.shuffle(part)
    for row in (top, middle[:4], middle[4:], bottom):
        print("".join(row))


main()
