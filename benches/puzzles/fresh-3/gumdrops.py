"""Eats the largest group of gumdrops until no group is left."""

from __future__ import annotations

import sys


def largest_group(jar: list[list[str]]) -> list[tuple[int, int]]:
    height, width = len(jar), len(jar[0])
    seen = [[False] * width for _ in range(height)]
    largest: list[tuple[int, int]] = []
    for top in range(height):
        for left in range(width):
            colour = jar[top][left]
            if colour == "." or seen[top][left]:
                continue
            seen[top][left] = True
            group = [(left, top)]
            for x, y in group:
                for nx, ny in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
                    if (
                        0 <= nx < width
                        and 0 <= ny < height
                        and not seen[ny][nx]
                        and jar[ny][nx] == colour
                    ):
                        seen[ny][nx] = True
                        group.append((nx, ny))
            if len(group) > len(largest):
                largest = group
    return largest


def fall(jar: list[list[str]]) -> bool:
    moved = False
    for y in range(len(jar) - 2, -1, -1):
        row, below = jar[y], jar[y + 1]
        for x, drop in enumerate(row):
            if drop != "." and below[x] == ".":
                row[x], below[x] = ".", drop
                moved = True
    return moved


def main() -> None:
    jar = [list(row) for row in sys.stdin.read().split()]
    bites = total = 0
    while True:
        group = largest_group(jar)
        if len(group) < 2:
            break
        for x, y in group:
            jar[y][x] = "."
        while fall(jar):
            pass
        bites += 1
        total += len(group) ** 2
    print(bites, total, sum(c != "." for row in jar for c in row))


main()
