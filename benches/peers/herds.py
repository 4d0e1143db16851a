"""Two herds shuffle round a torus. Prints the steps until they jam."""

import sys


def main() -> None:
    floor = [list(row) for row in sys.stdin.read().split()]
    height, width = len(floor), len(floor[0])
    steps = 0
    while True:
        moved = False
        for herd, dx, dy in ((">", 1, 0), ("v", 0, 1)):
            movers = [
                (x, y)
                for y, row in enumerate(floor)
                for x, cell in enumerate(row)
                if cell == herd and floor[(y + dy) % height][(x + dx) % width] == "."
            ]
            for x, y in movers:
                floor[y][x] = "."
                floor[(y + dy) % height][(x + dx) % width] = herd
                moved = True
        if not moved:
            break
        steps += 1
    print(steps)


main()
