"""Prints an input for ledger: `python3 ledger.gen.py [SEED]`."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    n = 1400
    for _ in range(n):
        row = ""
        while len(row) < n:
            row += str(rng.randrange(1, 1000)) if rng.random() < 0.6 else rng.choice("****#$%&@")
            row += "." * rng.randint(1, 5)
        print(row[:n])


if __name__ == "__main__":
    main()
