"""Finds the most truffles that two pigs can dig on their way down a wood."""

import sys
from functools import cache


def main() -> None:
    wood = [[int(c) for c in row] for row in sys.stdin.read().split()]
    width, height = len(wood[0]), len(wood)

    @cache
    def most(y: int, a: int, b: int) -> int:
        dug = wood[y][a] + wood[y][b]
        if y == height - 1:
            return dug
        return dug + max(
            most(y + 1, c, d)
            for c in range(a - 1, a + 2)
            for d in range(b - 1, b + 2)
            if 0 <= c < d < width
        )

    print(most(0, 0, width - 1))


main()
