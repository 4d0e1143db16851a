"""Prints an input for granary; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    size = 60
    for _ in range(size):
        print("".join(rng.choices("0123", k=size)))
    print()
    for _ in range(1500):
        x, y = rng.randrange(size), rng.randrange(size)
        print(f"{rng.randint(2, 9)} sacks at {x},{y}")


main()
