"""Prints an input for prisms: `python3 prisms.gen.py [SEED]`."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    for _ in range(90):
        print("".join(rng.choices("./\\|-", [88, 3, 3, 3, 3], k=90)))


if __name__ == "__main__":
    main()
