"""Makes Sokoban moves. Prints how many were legal, and where the player ends."""

import sys

STEPS = {"u": (0, -1), "r": (1, 0), "d": (0, 1), "l": (-1, 0)}


def main() -> None:
    picture, route = sys.stdin.read().split("\n\n")
    rows = enumerate(picture.split("\n"))
    cells = {(x, y): cell for y, row in rows for x, cell in enumerate(row)}
    walls = {p for p, cell in cells.items() if cell == "#"}
    goals = {p for p, cell in cells.items() if cell in ".*+"}
    crates = {p for p, cell in cells.items() if cell in "$*"}
    x, y = next(p for p, cell in cells.items() if cell in "@+")
    made = 0
    for key in "".join(route.split()):
        if crates <= goals:
            break
        dx, dy = STEPS[key]
        ahead = (x + dx, y + dy)
        if ahead in walls:
            continue
        if ahead in crates:
            beyond = (x + 2 * dx, y + 2 * dy)
            if beyond in walls or beyond in crates:
                continue
            crates.remove(ahead)
            crates.add(beyond)
        x, y = ahead
        made += 1
    print(made, x, y)


main()
