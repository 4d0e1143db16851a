"""Prints an input for reef. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    print(250)
    for _ in range(100):
        print("".join(rng.choices("abc#", [10, 10, 10, 1], k=130)))


if __name__ == "__main__":
    main()
