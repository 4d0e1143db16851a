"""Prints an input for eel; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    size = 400
    rows = [rng.choices(".*#", [900, 95, 5], k=size) for _ in range(size)]
    rows[size // 2][size // 2] = "@"
    for row in rows:
        print("".join(row))
    print()
    for i in range(60000):
        print(rng.choice("UD" if i % 2 else "LR"), rng.randint(1, 60))


main()
