"""Prints an input for keyring: `python3 keyring.gen.py [SEED]`."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    n, keys = 45, 11
    maze = [["#"] * n for _ in range(n)]
    maze[23][23] = "@"
    stack = [(23, 23)]
    order: list[tuple[int, int]] = []
    while stack:
        x, y = stack[-1]
        ways = [
            (a, b)
            for a, b in ((x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2))
            if 0 < a < n and 0 < b < n and maze[b][a] == "#"
        ]
        if not ways:
            stack.pop()
            continue
        a, b = rng.choice(ways)
        maze[b][a] = maze[(y + b) // 2][(x + a) // 2] = "."
        stack.append((a, b))
        order.append((a, b))
    for _ in range(60):
        x = rng.randrange(1, n - 1)
        y = rng.randrange(1 + x % 2, n - 1, 2)
        maze[y][x] = "."
    # Each key is carved before its door, so the maze can be solved.
    spots = rng.sample(range(len(order)), 2 * keys)
    for k in range(keys):
        for i, first in zip(sorted(spots[2 * k : 2 * k + 2]), "aA"):
            x, y = order[i]
            maze[y][x] = chr(ord(first) + k)
    for row in maze:
        print("".join(row))


if __name__ == "__main__":
    main()
