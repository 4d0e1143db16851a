"""Counts the runs down a slope by their number of turns."""

from __future__ import annotations

import sys
from functools import cache

MODULUS = 1_000_000_007


def main() -> None:
    limit, *slope = sys.stdin.read().split()
    height, width = len(slope), len(slope[0])

    @cache
    def descents(x: int, y: int, dx: int, dy: int, turns: int) -> int:
        x, y = x + dx, y + dy
        if x >= width or y >= height or slope[y][x] != ".":
            return 0
        if x == width - 1 and y == height - 1:
            return int(turns == 0)
        total = descents(x, y, dx, dy, turns)
        if turns > 0:
            total += descents(x, y, dy, dx, turns - 1)
        return total % MODULUS

    counts = [
        descents(0, 0, 1, 0, n) + descents(0, 0, 0, 1, n) for n in range(int(limit) + 1)
    ]
    print(sum(counts) % MODULUS)
    print(counts[-1] % MODULUS)


sys.setrecursionlimit(10_000)
main()
