"""Lets termites carry wood chips about a floor that wraps."""

from __future__ import annotations

import sys

HEADINGS = {"^": (0, -1), ">": (1, 0), "v": (0, 1), "<": (-1, 0)}


class Termite:
    def __init__(self, x: int, y: int, heading: str) -> None:
        self.x, self.y = x, y
        self.dx, self.dy = HEADINGS[heading]
        self.laden = False
        self.steps = 0


def count_piles(chips: list[list[bool]]) -> int:
    height, width = len(chips), len(chips[0])
    left = {(x, y) for y in range(height) for x in range(width) if chips[y][x]}
    piles = 0
    while left:
        piles += 1
        todo = [left.pop()]
        while todo:
            x, y = todo.pop()
            for dx, dy in HEADINGS.values():
                q = ((x + dx) % width, (y + dy) % height)
                if q in left:
                    left.remove(q)
                    todo.append(q)
    return piles


def main() -> None:
    minutes, *floor = sys.stdin.read().split()
    height, width = len(floor), len(floor[0])
    chips = [[c == "*" for c in row] for row in floor]
    taken = [[c in HEADINGS for c in row] for row in floor]
    termites = [
        Termite(x, y, c)
        for y, row in enumerate(floor)
        for x, c in enumerate(row)
        if c in HEADINGS
    ]
    lifted = 0
    for _ in range(int(minutes)):
        termites.sort(key=lambda t: (t.y, t.x))
        for t in termites:
            x, y = (t.x + t.dx) % width, (t.y + t.dy) % height
            if taken[y][x]:
                t.dx, t.dy = t.dy, -t.dx
            elif not chips[y][x]:
                taken[t.y][t.x], taken[y][x] = False, True
                t.x, t.y = x, y
                t.steps += 1
                if t.steps % 7 == 0:
                    t.dx, t.dy = -t.dy, t.dx
            elif not t.laden:
                chips[y][x] = False
                t.laden = True
                lifted += 1
            else:
                if not chips[t.y][t.x]:
                    chips[t.y][t.x] = True
                    t.laden = False
                t.dx, t.dy = -t.dy, t.dx
    print(lifted)
    print(count_piles(chips))
    print(sum(1000 * t.y + t.x for t in termites))


main()
