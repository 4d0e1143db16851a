"""Finds the quickest round of a museum's jewels past blinking sensors."""

import sys
from collections import deque

Point = tuple[int, int]


def quickest(museum: dict[Point, str]) -> int:
    window = next(p for p, c in museum.items() if c == "@")
    jewels = frozenset(p for p, c in museum.items() if c == "*")
    seen = {(window, jewels, 0)}
    queue = deque([(window, jewels, 0)])
    while queue:
        (x, y), left, time = queue.popleft()
        if not left and (x, y) == window:
            return time
        clock = (time + 1) % 4
        for p in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y), (x, y)):
            if museum[p] in ("#", str(clock)):
                continue
            rest = left - {p} if p in left else left
            if (p, rest, clock) not in seen:
                seen.add((p, rest, clock))
                queue.append((p, rest, time + 1))
    return 0


def main() -> None:
    rows = sys.stdin.read().split()
    museum = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
    print(quickest(museum))


main()
