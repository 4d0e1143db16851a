"""Finds the fewest keys that bring two mirrored twins to the hearts."""

from __future__ import annotations

import sys
from collections import deque


def locate(maze: list[str], letter: str) -> tuple[int, int]:
    return next((row.index(letter), y) for y, row in enumerate(maze) if letter in row)


def fewest(maze: list[str]) -> int:
    start = locate(maze, "A") + locate(maze, "B")
    seen = {start}
    queue = deque([(start, 0)])
    while queue:
        (ax, ay, bx, by), keys = queue.popleft()
        if maze[ay][ax] == "h" and maze[by][bx] == "h":
            return keys
        for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            px, py = (ax, ay) if maze[ay + dy][ax + dx] == "#" else (ax + dx, ay + dy)
            qx, qy = (bx, by) if maze[by + dy][bx - dx] == "#" else (bx - dx, by + dy)
            if (px == qx and py == qy) or maze[py][px] == "x" or maze[qy][qx] == "x":
                continue
            state = (px, py, qx, qy)
            if state not in seen:
                seen.add(state)
                queue.append((state, keys + 1))
    return -1


def main() -> None:
    print(fewest(sys.stdin.read().split()))


main()
