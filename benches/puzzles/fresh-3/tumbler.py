"""Finds the cheapest ways to roll a die across a map of digits."""

from __future__ import annotations

import heapq
import sys


def rolled(die: tuple[int, int, int], dx: int, dy: int) -> tuple[int, int, int]:
    top, north, east = die
    if dy < 0:
        return 7 - north, top, east
    if dy > 0:
        return north, 7 - top, east
    if dx > 0:
        return 7 - east, north, top
    return east, north, 7 - top


def main() -> None:
    land = [[int(c) for c in row] for row in sys.stdin.read().split()]
    height, width = len(land), len(land[0])
    best = {(0, 0, (1, 2, 3)): 0}
    queue = [(0, 0, 0, (1, 2, 3))]
    arrivals: dict[int, int] = {}
    while queue and len(arrivals) < 6:
        spent, x, y, die = heapq.heappop(queue)
        if spent > best[x, y, die]:
            continue
        if x == width - 1 and y == height - 1:
            arrivals.setdefault(die[0], spent)
        for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            nx, ny = x + dx, y + dy
            if not (0 <= nx < width and 0 <= ny < height) or land[ny][nx] == 0:
                continue
            turned = rolled(die, dx, dy)
            total = spent + 1 + abs(land[ny][nx] - (7 - turned[0]))
            if total < best.get((nx, ny, turned), 1_000_000_000):
                best[nx, ny, turned] = total
                heapq.heappush(queue, (total, nx, ny, turned))
    print(*(arrivals.get(face, -1) for face in range(1, 7)))


main()
