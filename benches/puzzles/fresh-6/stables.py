"""Finds the fewest knight's jumps that swap two herds, by breadth-first search."""

import sys
from collections import deque
from collections.abc import Iterator

Herd = frozenset[tuple[int, int]]
LEAPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def jumps(herd: Herd, free: Herd) -> Iterator[Herd]:
    for x, y in herd:
        for dx, dy in LEAPS:
            if (x + dx, y + dy) in free:
                yield herd ^ {(x, y), (x + dx, y + dy)}


def fewest_jumps(ground: Herd, white: Herd, black: Herd) -> int:
    goal = (black, white)
    steps = {(white, black): 0}
    queue = deque(steps)
    while queue:
        state = queue.popleft()
        if state == goal:
            return steps[state]
        white, black = state
        free = ground - white - black
        options = [(herd, black) for herd in jumps(white, free)]
        options += [(white, herd) for herd in jumps(black, free)]
        for option in options:
            if option not in steps:
                steps[option] = steps[state] + 1
                queue.append(option)
    return 0


def main() -> None:
    rows = sys.stdin.read().split()
    yard = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
    ground = frozenset(p for p, c in yard.items() if c != "#")
    white = frozenset(p for p in ground if yard[p] == "w")
    black = frozenset(p for p in ground if yard[p] == "b")
    print(fewest_jumps(ground, white, black))


main()
