"""The cheapest way to cut a slab of nougat into single squares."""

from __future__ import annotations

import sys
from functools import cache


def main() -> None:
    slab = [[int(c) for c in row] for row in sys.stdin.read().split()]

    @cache
    def corner(x: int, y: int) -> int:
        if x == 0 or y == 0:
            return 0
        return slab[y - 1][x - 1] + corner(x - 1, y) + corner(x, y - 1) - corner(x - 1, y - 1)

    @cache
    def cheapest(x0: int, y0: int, x1: int, y1: int) -> int:
        if x1 - x0 == 1 and y1 - y0 == 1:
            return 0
        down = [cheapest(x0, y0, x, y1) + cheapest(x, y0, x1, y1) for x in range(x0 + 1, x1)]
        across = [cheapest(x0, y0, x1, y) + cheapest(x0, y, x1, y1) for y in range(y0 + 1, y1)]
        return min(down + across) + corner(x1, y1) - corner(x0, y1) - corner(x1, y0) + corner(x0, y0)

    print(cheapest(0, 0, len(slab[0]), len(slab)))


if __name__ == "__main__":
    main()
