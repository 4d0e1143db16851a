"""Prints how many cells a guard visits, and how many new obstacles would trap her."""

import sys

Point = tuple[int, int]


def route(size: int, obstacles: set[Point], start: Point) -> set[Point] | None:
    """The cells visited, or None for a walk without end."""
    (x, y), dx, dy = start, 0, -1
    seen = set()
    turns = set()
    while 0 <= x < size and 0 <= y < size:
        seen.add((x, y))
        if (x + dx, y + dy) in obstacles:
            if (x, y, dx, dy) in turns:
                return None
            turns.add((x, y, dx, dy))
            dx, dy = -dy, dx
        else:
            x, y = x + dx, y + dy
    return seen


def main() -> None:
    lab = sys.stdin.read().split()
    cells = {(x, y): cell for y, row in enumerate(lab) for x, cell in enumerate(row)}
    obstacles = {p for p, cell in cells.items() if cell == "#"}
    start = next(p for p, cell in cells.items() if cell == "^")
    visited = route(len(lab), obstacles, start) or set()
    traps = 0
    for place in visited - {start}:
        obstacles.add(place)
        traps += route(len(lab), obstacles, start) is None
        obstacles.remove(place)
    print(len(visited))
    print(traps)


main()
