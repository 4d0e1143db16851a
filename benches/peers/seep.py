"""Water seeps down and sideways. Prints how long it takes, and how much is wet."""

import sys


def main() -> None:
    rock = [list(row) for row in sys.stdin.read().split()]
    height, width = len(rock), len(rock[0])
    front = [(x, y) for y in range(height) for x in range(width) if rock[y][x] == "~"]
    rounds, wet = -1, 0
    while front:
        rounds += 1
        wet += len(front)
        reached = []
        for x, y in front:
            for nx, ny in ((x, y + 1), (x + 1, y), (x - 1, y)):
                if 0 <= nx < width and ny < height and rock[ny][nx] == ".":
                    rock[ny][nx] = "~"
                    reached.append((nx, ny))
        front = reached
    print(rounds, wet)


main()
