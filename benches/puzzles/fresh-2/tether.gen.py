"""Prints the orders of a tug."""
import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    for _ in range(11000):
        print(rng.choice("URDL"), rng.randint(1, 30))


if __name__ == "__main__":
    main()
