"""Finds an orchard's most profitable rectangle, and counts its sound squares."""

import sys


def best_profit(crops: list[list[int]]) -> int:
    best = 0
    for top in range(len(crops)):
        strip = [0] * len(crops[0])
        for row in crops[top:]:
            run = 0
            for x, crop in enumerate(row):
                strip[x] += crop - 5
                run = max(run, 0) + strip[x]
                best = max(best, run)
    return best


def sound_squares(crops: list[list[int]]) -> int:
    side = [[0] * (len(crops[0]) + 1) for _ in range(len(crops) + 1)]
    for y, row in enumerate(crops):
        for x, crop in enumerate(row):
            if crop > 0:
                side[y + 1][x + 1] = 1 + min(side[y][x], side[y][x + 1], side[y + 1][x])
    return sum(map(sum, side))


def main() -> None:
    crops = [[int(c) for c in row] for row in sys.stdin.read().split()]
    print(best_profit(crops))
    print(sound_squares(crops))


main()
