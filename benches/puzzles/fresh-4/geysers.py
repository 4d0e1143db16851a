"""Geysers build up pressure, erupt and set one another off."""

from __future__ import annotations

import sys

COMPASS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]


def minute(pressure: list[list[int]]) -> int:
    height, width = len(pressure), len(pressure[0])
    ready = []
    for y, row in enumerate(pressure):
        for x in range(width):
            row[x] += 1
            if row[x] == 10:
                ready.append((x, y))
    erupted = []
    while ready:
        x, y = ready.pop()
        erupted.append((x, y))
        for dx, dy in COMPASS:
            nx, ny = x + dx, y + dy
            if 0 <= nx < width and 0 <= ny < height:
                pressure[ny][nx] += 1
                if pressure[ny][nx] == 10:
                    ready.append((nx, ny))
    for x, y in erupted:
        pressure[y][x] = 0
    return len(erupted)


def main() -> None:
    minutes, *rows = sys.stdin.read().split()
    pressure = [[int(c) for c in row] for row in rows]
    bursts = [minute(pressure) for _ in range(int(minutes))]
    print(sum(bursts))
    print(bursts.index(max(bursts)) + 1, max(bursts))


if __name__ == "__main__":
    main()
