"""A dog runs through a field, and the sheep shy away from it."""

from __future__ import annotations

import sys

STEPS = {"U": (0, -1), "R": (1, 0), "D": (0, 1), "L": (-1, 0)}


def sign(n: int) -> int:
    return (n > 0) - (n < 0)


def main() -> None:
    picture, commands = sys.stdin.read().split("\n\n")
    rows = picture.split()
    dog_x, dog_y = next((row.index("D"), y) for y, row in enumerate(rows) if "D" in row)
    # Keyed by (y, x), which sorts in reading order.
    sheep = {(y, x): (0, -1) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "s"}
    field = [row.replace("D", ".").replace("s", ".") for row in rows]
    penned = 0
    for command in "".join(commands.split()):
        dx, dy = STEPS[command]
        if field[dog_y + dy][dog_x + dx] == "." and (dog_y + dy, dog_x + dx) not in sheep:
            dog_x += dx
            dog_y += dy
        for y, x in sorted(sheep):
            dx, dy = sheep.pop((y, x))
            ax, ay = x - dog_x, y - dog_y
            if abs(ax) + abs(ay) <= 4:
                dx, dy = (sign(ax), 0) if abs(ax) >= abs(ay) else (0, sign(ay))
            nx, ny = x + dx, y + dy
            cell = field[ny][nx]
            if cell == "P":
                penned += 1
            elif cell == "." and (nx != dog_x or ny != dog_y) and (ny, nx) not in sheep:
                sheep[ny, nx] = (dx, dy)
            else:
                sheep[y, x] = (-dy, dx)
    print(penned)
    print(sum(100 * y + x for y, x in sheep))


if __name__ == "__main__":
    main()
