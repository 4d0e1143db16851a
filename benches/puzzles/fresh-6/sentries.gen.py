"""Prints an input for sentries; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    rows = [[chr(ord("a") + y // 3 * 4 + x // 3) for x in range(12)] for y in range(9)]
    for _ in range(13):
        rows[rng.randrange(9)][rng.randrange(12)] = "#"
    for row in rows:
        print("".join(row))


main()
