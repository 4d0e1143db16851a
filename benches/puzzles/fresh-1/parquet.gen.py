"""Prints an input for parquet: `python3 parquet.gen.py [SEED]`."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    tiles = ["####/#...", "###/##.", "####/.#..", "###./..##", "#.#/###", "###/#../#..", "###/.#./.#.", ".##/##./.#."]
    rng.shuffle(tiles)
    floor = [["."] * 6 for _ in range(7)]
    for x, y in rng.sample([(0, 0), (5, 0), (0, 6), (5, 6)], 2):
        floor[y][x] = "X"
    for row in floor:
        print("".join(row))
    for tile in tiles:
        print()
        print(tile.replace("/", "\n"))


if __name__ == "__main__":
    main()
