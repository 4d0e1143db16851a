"""Prints an input for carousel. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    width, height = 5, 4
    goal = ["ooooo", "..o..", "..o..", "....."]
    beads = list("".join(goal))
    rng.shuffle(beads)
    for y in range(height):
        print("".join(beads[y * width : (y + 1) * width]))
    print()
    print("\n".join(goal))


if __name__ == "__main__":
    main()
