"""Prints the sum of area times perimeter over the patches of one plant."""

import sys


def main() -> None:
    garden = sys.stdin.read().split()
    height, width = len(garden), len(garden[0])
    seen = set()
    price = 0
    for first in ((x, y) for y in range(height) for x in range(width)):
        if first in seen:
            continue
        seen.add(first)
        area = fence = 0
        stack = [first]
        while stack:
            x, y = stack.pop()
            area += 1
            for nx, ny in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
                inside = 0 <= nx < width and 0 <= ny < height
                if not inside or garden[ny][nx] != garden[y][x]:
                    fence += 1
                elif (nx, ny) not in seen:
                    seen.add((nx, ny))
                    stack.append((nx, ny))
        price += area * fence
    print(price)


main()
