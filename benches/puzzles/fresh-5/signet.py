"""Finds the fewest rolls that gild every face of a cube, by breadth-first search."""

import sys
from collections import deque

Point = tuple[int, int]
# Faces are bottom, top, north, east, south, west; a roll reorders them.
ROLLS = {
    (0, -1): (2, 4, 1, 3, 0, 5),
    (1, 0): (3, 5, 2, 1, 4, 0),
    (0, 1): (4, 2, 0, 3, 1, 5),
    (-1, 0): (5, 3, 2, 0, 4, 1),
}


def fewest_rolls(desk: dict[Point, str]) -> int:
    cube = next(p for p, c in desk.items() if c == "@")
    leaves = frozenset(p for p, c in desk.items() if c == "*")
    start = (cube, (False,) * 6, leaves)
    seen: set[tuple[Point, tuple[bool, ...], frozenset[Point]]] = {start}
    queue: deque[tuple[int, Point, tuple[bool, ...], frozenset[Point]]]
    queue = deque([(0, *start)])
    while queue:
        rolls, (x, y), faces, gold = queue.popleft()
        if all(faces):
            return rolls
        for (dx, dy), order in ROLLS.items():
            p = (x + dx, y + dy)
            if desk.get(p, "#") == "#":
                continue
            turned = [faces[i] for i in order]
            left = gold
            if turned[0] != (p in gold):
                turned[0] = not turned[0]
                left = gold ^ {p}
            state = (p, tuple(turned), left)
            if state not in seen:
                seen.add(state)
                queue.append((rolls + 1, *state))
    return 0


def main() -> None:
    rows = sys.stdin.read().split()
    desk = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
    print(fewest_rolls(desk))


main()
