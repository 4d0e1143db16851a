"""Prints an input for allotments: `python3 allotments.gen.py [SEED]`."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    n = 560
    field = [["A"] * n for _ in range(n)]
    for _ in range(n * n // 25):
        x, y, crop = rng.randrange(n), rng.randrange(n), rng.choice("ABCDEFGHIJKL")
        for _ in range(30):
            for dx, dy in ((0, 0), (1, 0), (0, 1), (1, 1)):
                field[(y + dy) % n][(x + dx) % n] = crop
            x += rng.randint(-1, 1)
            y += rng.randint(-1, 1)
    for row in field:
        print("".join(row))


if __name__ == "__main__":
    main()
