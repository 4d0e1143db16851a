"""The quickest ride across town on a scooter with a small battery."""

from __future__ import annotations

import heapq
import sys


def locate(town: list[str], cell: str) -> tuple[int, int]:
    return next((row.index(cell), y) for y, row in enumerate(town) if cell in row)


def ride(town: list[str], battery: int) -> tuple[int, int]:
    height, width = len(town), len(town[0])
    x, y = locate(town, "S")
    best = {(x, y, battery): 0}
    queue = [(0, -battery, x, y)]
    while queue:
        time, lack, x, y = heapq.heappop(queue)
        charge = -lack
        if town[y][x] == "E":
            return time, charge
        if time > best[x, y, charge]:
            continue
        options = []
        if town[y][x] == "+":
            options.append((time + 2, x, y, min(battery, charge + 5)))
        for nx, ny in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
            if not (0 <= nx < width and 0 <= ny < height) or town[ny][nx] == "#":
                continue
            takes, drains = (2, 3) if town[ny][nx] == ":" else (1, 1)
            if charge >= drains:
                options.append((time + takes, nx, ny, charge - drains))
            options.append((time + 7, nx, ny, charge))
        for t, nx, ny, c in options:
            if t < best.get((nx, ny, c), 1_000_000_000):
                best[nx, ny, c] = t
                heapq.heappush(queue, (t, -c, nx, ny))
    return -1, 0


def main() -> None:
    battery, *town = sys.stdin.read().split()
    time, charge = ride(town, int(battery))
    print(time)
    print(charge)


if __name__ == "__main__":
    main()
