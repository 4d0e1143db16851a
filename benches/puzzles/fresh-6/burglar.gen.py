"""Prints an input for burglar; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    size = 37
    rows = [["#"] * size for _ in range(size)]
    rows[1][1] = "@"
    path = [(1, 1)]
    while path:
        x, y = path[-1]
        ways = [
            (nx, ny)
            for nx, ny in ((x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2))
            if 0 < nx < size and 0 < ny < size and rows[ny][nx] == "#"
        ]
        if not ways:
            path.pop()
            continue
        nx, ny = rng.choice(ways)
        rows[ny][nx] = "."
        rows[(y + ny) // 2][(x + nx) // 2] = rng.choice("....0123")
        path.append((nx, ny))
    for _ in range(160):
        x, y = rng.randrange(1, size - 1), rng.randrange(1, size - 1)
        if (x + y) % 2:
            rows[y][x] = rng.choice(".0123")
    rooms = [(x, y) for x in range(1, size, 2) for y in range(1, size, 2)]
    for x, y in rng.sample(rooms[1:], 7):
        rows[y][x] = "*"
    for row in rows:
        print("".join(row))


main()
