"""Prints how many places the tail of a rope of ten knots visits."""

import sys

STEPS = {"U": (0, -1), "R": (1, 0), "D": (0, 1), "L": (-1, 0)}


def sign(n: int) -> int:
    return (n > 0) - (n < 0)


def main() -> None:
    knots = [(0, 0)] * 10
    visited = {(0, 0)}
    for line in sys.stdin:
        side, steps = line.split()
        dx, dy = STEPS[side]
        for _ in range(int(steps)):
            knots[0] = (knots[0][0] + dx, knots[0][1] + dy)
            for i in range(1, 10):
                x, y = knots[i]
                gap_x, gap_y = knots[i - 1][0] - x, knots[i - 1][1] - y
                if abs(gap_x) < 2 and abs(gap_y) < 2:
                    break
                knots[i] = (x + sign(gap_x), y + sign(gap_y))
            visited.add(knots[9])
    print(len(visited))


main()
