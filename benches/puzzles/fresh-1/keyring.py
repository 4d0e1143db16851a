"""In a maze, each small letter is a key to the door with its capital; print the fewest steps from @ that collect every key."""

import sys
from collections import deque


def fewest(maze: list[str]) -> int:
    x, y = next((row.index("@"), y) for y, row in enumerate(maze) if "@" in row)
    every = sum(1 << (ord(c) - 97) for row in maze for c in row if c.islower())
    seen = {(x, y, 0)}
    queue = deque([(x, y, 0, 0)])
    while queue:
        x, y, held, steps = queue.popleft()
        if held == every:
            return steps
        for nx, ny in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
            c = maze[ny][nx]
            if c == "#" or (c.isupper() and not held >> (ord(c) - 65) & 1):
                continue
            now = held | 1 << (ord(c) - 97) if c.islower() else held
            if (nx, ny, now) not in seen:
                seen.add((nx, ny, now))
                queue.append((nx, ny, now, steps + 1))
    return 0


def main() -> None:
    print(fewest(sys.stdin.read().split()))


if __name__ == "__main__":
    main()
