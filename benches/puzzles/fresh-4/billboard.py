"""Counts the rectangles and squares of bare brick on a wall."""

from __future__ import annotations

import sys


def rectangles(wall: list[str]) -> tuple[int, int]:
    width = len(wall[0])
    heights = [0] * width
    total = largest = 0
    for row in wall:
        heights = [h + 1 if c == "." else 0 for c, h in zip(row, heights)]
        ending = [0] * width
        stack: list[int] = []
        for x, h in enumerate([*heights, 0]):
            while stack and heights[stack[-1]] >= h:
                top = stack.pop()
                largest = max(largest, heights[top] * (x - stack[-1] - 1 if stack else x))
            if x < width:
                ending[x] = ending[stack[-1]] + h * (x - stack[-1]) if stack else h * (x + 1)
                stack.append(x)
        total += sum(ending)
    return total, largest


def squares(wall: list[str]) -> int:
    side = [[0] * len(row) for row in wall]
    for y, row in enumerate(wall):
        for x, c in enumerate(row):
            if c == ".":
                side[y][x] = 1 if x == 0 or y == 0 else 1 + min(side[y - 1][x], side[y][x - 1], side[y - 1][x - 1])
    return sum(sum(row) for row in side)


def main() -> None:
    wall = sys.stdin.read().split()
    total, largest = rectangles(wall)
    print(total)
    print(largest)
    print(squares(wall))


if __name__ == "__main__":
    main()
