"""Finds the longest line of lanterns, and counts the squares that they form."""

import sys
from collections import Counter
from math import gcd


def slope(dx: int, dy: int) -> tuple[int, int]:
    g = gcd(dx, dy)
    return dx // g, dy // g


def main() -> None:
    sky = sys.stdin.read().split()
    lanterns = [
        (x, y) for y, row in enumerate(sky) for x, c in enumerate(row) if c == "*"
    ]
    lit = set(lanterns)
    longest = sides = 0
    for i, (ax, ay) in enumerate(lanterns):
        later = lanterns[i + 1 :]
        for n in Counter(slope(bx - ax, by - ay) for bx, by in later).values():
            longest = max(longest, n + 1)
        for bx, by in later:
            dx, dy = ay - by, bx - ax
            if (ax + dx, ay + dy) in lit and (bx + dx, by + dy) in lit:
                sides += 1
    print(longest)
    # Two sides of each square run clockwise in reading order.
    print(sides // 2)


main()
