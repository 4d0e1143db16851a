"""Prints an input for marbles: `python3 marbles.gen.py [SEED]`."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    for _ in range(100):
        print("".join(rng.choices(".O#", [66, 22, 12], k=100)))


if __name__ == "__main__":
    main()
