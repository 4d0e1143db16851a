"""Cars drive round a torus, and turn right when they cannot go on."""

import sys

TICKS = 300
HEADINGS = {"^": (0, -1), ">": (1, 0), "v": (0, 1), "<": (-1, 0)}


def main() -> None:
    town = sys.stdin.read().split()
    height, width = len(town), len(town[0])
    cars = {
        (y, x): HEADINGS[cell]
        for y, row in enumerate(town)
        for x, cell in enumerate(row)
        if cell in HEADINGS
    }
    for _ in range(TICKS):
        after: dict[tuple[int, int], tuple[int, int]] = {}
        for (y, x), (dx, dy) in sorted(cars.items()):
            ny, nx = (y + dy) % height, (x + dx) % width
            if town[ny][nx] == "#" or (ny, nx) in cars or (ny, nx) in after:
                after[y, x] = (-dy, dx)
            else:
                after[ny, nx] = (dx, dy)
        cars = after
    print(sum(1000 * y + x for y, x in cars))


main()
