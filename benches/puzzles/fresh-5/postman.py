"""Counts the rounds that call at every house once, by backtracking."""

import sys

Point = tuple[int, int]
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def main() -> None:
    rows = sys.stdin.read().split()
    village = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
    houses = {p for p, c in village.items() if c == "."}
    rounds, fewest = 0, 1000

    def walk(p: Point, heading: Point, turns: int) -> None:
        nonlocal rounds, fewest
        if not houses:
            rounds += 1
            fewest = min(fewest, turns)
            return
        for d in STEPS:
            q = (p[0] + d[0], p[1] + d[1])
            if q in houses:
                houses.remove(q)
                walk(q, d, turns + (d != heading))
                houses.add(q)

    # The first step has no heading to keep, and is no turn.
    walk(next(p for p, c in village.items() if c == "P"), (0, 0), -1)
    print(rounds)
    print(fewest)


main()
