"""Prints an input for pinball; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    size = 120
    for _ in range(size):
        print("".join(rng.choices("./\\O159", [70, 10, 10, 1, 5, 3, 1], k=size)))
    print()
    print(",".join(str(rng.randrange(size)) for _ in range(30000)))


main()
