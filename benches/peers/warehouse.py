"""A robot pushes whole rows of boxes. Prints a sum of the boxes' places."""

import sys

STEPS = {"^": (0, -1), ">": (1, 0), "v": (0, 1), "<": (-1, 0)}


def main() -> None:
    picture, route = sys.stdin.read().split("\n\n")
    house = [list(row) for row in picture.split()]
    x, y = next((row.index("@"), y) for y, row in enumerate(house) if "@" in row)
    house[y][x] = "."
    for key in "".join(route.split()):
        dx, dy = STEPS[key]
        end_x, end_y = x + dx, y + dy
        while house[end_y][end_x] == "O":
            end_x += dx
            end_y += dy
        if house[end_y][end_x] == ".":
            x += dx
            y += dy
            house[end_y][end_x] = house[y][x]
            house[y][x] = "."
    print(
        sum(
            100 * y + x
            for y, row in enumerate(house)
            for x, cell in enumerate(row)
            if cell == "O"
        )
    )


main()
