"""Counts the word GRID in all eight directions, and the crosses of two RIDs."""

import sys

AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def main() -> None:
    rows = sys.stdin.read().split()
    height, width = len(rows), len(rows[0])
    words = crosses = 0
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter == "G":
                for dx, dy in AROUND:
                    if (
                        0 <= x + 3 * dx < width
                        and 0 <= y + 3 * dy < height
                        and rows[y + dy][x + dx] == "R"
                        and rows[y + 2 * dy][x + 2 * dx] == "I"
                        and rows[y + 3 * dy][x + 3 * dx] == "D"
                    ):
                        words += 1
            elif letter == "I" and 0 < x < width - 1 and 0 < y < height - 1:
                falling = rows[y - 1][x - 1] + rows[y + 1][x + 1]
                rising = rows[y + 1][x - 1] + rows[y - 1][x + 1]
                crosses += falling in ("RD", "DR") and rising in ("RD", "DR")
    print(words)
    print(crosses)


main()
