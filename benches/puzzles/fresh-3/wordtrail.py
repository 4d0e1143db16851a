"""Traces the words of a list on a tray of letters."""

from __future__ import annotations

import sys

COMPASS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def main() -> None:
    picture, listed = sys.stdin.read().split("\n\n")
    tray = picture.split()
    height, width = len(tray), len(tray[0])
    words = set(listed.split())
    prefixes = {w[:n] for w in words for n in range(1, len(w) + 1)}

    def trace(trail: list[tuple[int, int]], spelt: str) -> list[str]:
        found = [spelt] if spelt in words else []
        x, y = trail[-1]
        for dx, dy in COMPASS:
            nx, ny = x + dx, y + dy
            if 0 <= nx < width and 0 <= ny < height:
                longer = spelt + tray[ny][nx]
                if longer in prefixes and (nx, ny) not in trail:
                    found += trace([*trail, (nx, ny)], longer)
        return found

    found = [
        w for y in range(height) for x in range(width) for w in trace([(x, y)], tray[y][x])
    ]
    print(len(found))
    print(len(set(found)))
    print(min(found, key=lambda w: (-len(w), w)))


main()
