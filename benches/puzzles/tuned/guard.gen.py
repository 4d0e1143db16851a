"""A random lab, with obstacles added late on the guard's way until her walk is long."""
from __future__ import annotations

import random
import sys

Point = tuple[int, int]

SIZE, OBSTACLES, VISITED = 130, 600, 5000

rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
start = (rng.randrange(40, 90), rng.randrange(40, 90))


def walk(obstacles: set[Point]) -> tuple[list[Point], bool]:
    """The cells visited, in order, and whether the guard leaves."""
    (x, y), (dx, dy) = start, (0, -1)
    cells: dict[Point, bool]
    turns: set[tuple[int, int, int, int]]
    cells, turns = {}, set()
    while 0 <= x < SIZE and 0 <= y < SIZE:
        cells[x, y] = True
        if (x + dx, y + dy) in obstacles:
            if (x, y, dx, dy) in turns:
                return list(cells), False
            turns.add((x, y, dx, dy))
            dx, dy = -dy, dx
        else:
            x, y = x + dx, y + dy
    return list(cells), True


def attempt() -> set[Point] | None:
    obstacles = {(rng.randrange(SIZE), rng.randrange(SIZE)) for _ in range(OBSTACLES)} - {start}
    cells, leaves = walk(obstacles)
    misses = 0
    for _ in range(2000):
        if leaves and len(cells) >= VISITED:
            return obstacles
        p = rng.choice(cells[-50 - 5 * misses :])
        trial, trial_leaves = walk(obstacles | {p})
        misses += 1
        if p != start and trial_leaves and len(trial) > len(cells) - misses // 2:
            obstacles.add(p)
            cells, leaves, misses = trial, True, 0
    return None


lab = None
while lab is None:
    lab = attempt()
for y in range(SIZE):
    print("".join("^" if (x, y) == start else "#" if (x, y) in lab else "." for x in range(SIZE)))
