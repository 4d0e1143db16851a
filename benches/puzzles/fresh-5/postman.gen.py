"""Prints an input for postman; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    rows = [["."] * 6 for _ in range(6)]
    rows[0][0] = "P"
    # Ponds of two cells keep the chessboard colours even, as a round needs.
    rows[0][4] = rows[0][5] = "~"
    x, y = rng.choice([(x, y) for x in (1, 2, 3) for y in (2, 3, 4, 5)])
    rows[y][x] = rows[y][x + 1] = "~"
    for row in rows:
        print("".join(row))


main()
