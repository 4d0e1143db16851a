"""Prints an input for spores: `python3 spores.gen.py [SEED]`."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    for _ in range(22):
        print("".join(rng.choices(".#", [6, 4], k=22)))


if __name__ == "__main__":
    main()
