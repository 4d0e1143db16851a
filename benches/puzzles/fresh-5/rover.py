"""Finds the quickest drive over hills for a rover with a small battery."""

import heapq
import sys


def quickest(land: list[list[int]], size: int) -> int:
    width, height = len(land[0]), len(land)
    best = {(0, 0, size): 0}
    queue = [(0, 0, 0, size)]
    while queue:
        time, x, y, charge = heapq.heappop(queue)
        if (x, y) == (width - 1, height - 1):
            return time
        if time > best[x, y, charge]:
            continue
        options = []
        for nx, ny in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
            if 0 <= nx < width and 0 <= ny < height:
                rise = land[ny][nx] - land[y][x]
                if rise <= charge:
                    state = (nx, ny, charge - max(rise, 0))
                    options.append((time + 1 + abs(rise), state))
        if land[y][x] == 0:
            options.append((time + 2, (x, y, min(charge + 5, size))))
        for total, state in options:
            if state not in best or total < best[state]:
                best[state] = total
                heapq.heappush(queue, (total, *state))
    return 0


def main() -> None:
    head, *rows = sys.stdin.read().splitlines()
    land = [[int(c) for c in row] for row in rows if row]
    print(quickest(land, int(head.split()[1])))


main()
