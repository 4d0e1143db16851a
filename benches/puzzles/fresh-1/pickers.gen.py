"""Prints an input for pickers: `python3 pickers.gen.py [SEED]`."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    print("".join(rng.choices("123456789", k=70)))
    for _ in range(199):
        print("".join(rng.choices("0123456789", k=70)))


if __name__ == "__main__":
    main()
