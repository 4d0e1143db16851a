"""Buoys hide those straight behind them; print the buoy that sees most others (greatest x, y on ties), and how many."""
import sys
from math import gcd

Point = tuple[int, int]


def visible(p: Point, buoys: list[Point]) -> int:
    bearings = set()
    for x, y in buoys:
        dx, dy = x - p[0], y - p[1]
        if dx or dy:
            g = gcd(dx, dy)
            bearings.add((dx // g, dy // g))
    return len(bearings)


def main() -> None:
    rows = sys.stdin.read().split()
    buoys = [(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"]
    seen, best = max((visible(p, buoys), p) for p in buoys)
    print(best, seen)


if __name__ == "__main__":
    main()
