"""Prints an input for sheepdog. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    size = 70
    field = [rng.choices(".#s", [85, 6, 9], k=size) for _ in range(size)]
    field[size // 2][size // 2] = "D"
    field[rng.randrange(size // 2)][rng.randrange(size)] = "P"
    print("#" * (size + 2))
    for row in field:
        print("#" + "".join(row) + "#")
    print("#" * (size + 2))
    print()
    commands = "".join(rng.choice("URDL") * rng.randint(1, 6) for _ in range(1100))
    for i in range(0, len(commands), 70):
        print(commands[i : i + 70])


if __name__ == "__main__":
    main()
