"""Finds the countries of a map, inks them and counts border crossings."""

from __future__ import annotations

import sys


def regions(atlas: list[str]) -> tuple[list[list[tuple[int, int]]], list[list[int]]]:
    height, width = len(atlas), len(atlas[0])
    owner = [[-1] * width for _ in range(height)]
    countries: list[list[tuple[int, int]]] = []
    for top, row in enumerate(atlas):
        for left, letter in enumerate(row):
            if owner[top][left] >= 0:
                continue
            i = len(countries)
            owner[top][left] = i
            country = [(left, top)]
            stack = [(left, top)]
            while stack:
                x, y = stack.pop()
                for nx, ny in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
                    if 0 <= nx < width and 0 <= ny < height and owner[ny][nx] < 0 and atlas[ny][nx] == letter:
                        owner[ny][nx] = i
                        country.append((nx, ny))
                        stack.append((nx, ny))
            countries.append(country)
    return countries, owner


def main() -> None:
    atlas = sys.stdin.read().split()
    height, width = len(atlas), len(atlas[0])
    countries, owner = regions(atlas)
    borders = [
        {
            owner[ny][nx]
            for x, y in country
            for nx, ny in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
            if 0 <= nx < width and 0 <= ny < height and owner[ny][nx] != i
        }
        for i, country in enumerate(countries)
    ]
    print(len(countries), sum(len(near) for near in borders) // 2)

    ink = [0] * len(countries)
    for i, near in enumerate(borders):
        taken = {ink[j] for j in near}
        n = 1
        while n in taken:
            n += 1
        ink[i] = n
    print(max(ink), sum(len(country) for country, n in zip(countries, ink) if n == 1))

    seen = {0}
    frontier = [0]
    crossings = -1
    while frontier:
        crossings += 1
        following = []
        for i in frontier:
            for j in borders[i]:
                if j not in seen:
                    seen.add(j)
                    following.append(j)
        frontier = following
    print(crossings)


if __name__ == "__main__":
    main()
