"""Three corals take cells from one another on a reef of six-sided cells."""

from __future__ import annotations

import sys

RIVAL = {"a": "b", "b": "c", "c": "a"}


def grow(reef: list[list[str]]) -> list[list[str]]:
    height, width = len(reef), len(reef[0])
    grown = []
    for y, row in enumerate(reef):
        above, below = reef[y - 1], reef[(y + 1) % height]
        new = row[:]
        for x, cell in enumerate(row):
            if cell == "#":
                continue
            east = (x + 1) % width
            near = (row[x - 1], row[east], above[x], above[east], below[x - 1], below[x])
            rival = RIVAL[cell]
            if near.count(rival) >= 2:
                new[x] = rival
        grown.append(new)
    return grown


def held(reef: list[list[str]], coral: str) -> int:
    return sum(row.count(coral) for row in reef)


def main() -> None:
    years, *rows = sys.stdin.read().split()
    reef = [list(row) for row in rows]
    most = held(reef, "a")
    for _ in range(int(years)):
        reef = grow(reef)
        most = max(most, held(reef, "a"))
    print(held(reef, "a"), held(reef, "b"), held(reef, "c"))
    print(most)


if __name__ == "__main__":
    main()
