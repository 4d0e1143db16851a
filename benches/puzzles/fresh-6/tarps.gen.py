"""Prints an input for tarps; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    for _ in range(400):
        x, y = rng.randrange(10**6), rng.randrange(10**6)
        w, h = rng.randint(1000, 300000), rng.randint(1000, 300000)
        verb = "spread" if rng.random() < 0.75 else "clear"
        print(f"{verb} from {x},{y} to {x + w},{y + h}")


main()
