from __future__ import annotations

import heapq
import sys


def least_loss(city: list[list[int]], least: int, most: int) -> int | None:
    w, h = len(city[0]), len(city)
    best: dict[tuple[int, int, int, int, int], int] = {}
    queue = [(0, 0, 0, 1, 0, 0)]
    while queue:
        loss, x, y, dx, dy, straight = heapq.heappop(queue)
        if (x, y) == (w - 1, h - 1) and straight >= least:
            return loss
        ways = []
        if straight < most:
            ways.append((dx, dy, straight + 1))
        if straight >= least or straight == 0:
            ways += [(dy, -dx, 1), (-dy, dx, 1)]
        for ex, ey, run in ways:
            nx, ny = x + ex, y + ey
            # A block costs the same from every side, so the first way to a state is a cheapest one.
            if 0 <= nx < w and 0 <= ny < h and (nx, ny, ex, ey, run) not in best:
                best[nx, ny, ex, ey, run] = total = loss + city[ny][nx]
                heapq.heappush(queue, (total, nx, ny, ex, ey, run))
    return None


def main() -> None:
    city = [[int(c) for c in row] for row in sys.stdin.read().split()]
    print(least_loss(city, 1, 3))
    print(least_loss(city, 4, 10))


main()
