"""Blows bubbles round a wrapping tray a billion times, by skipping cycles."""

import sys

Points = frozenset[tuple[int, int]]


def wash(bubbles: Points, brushes: Points, width: int, height: int) -> Points:
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        for _ in range(3):
            moved = []
            for x, y in bubbles:
                ahead = ((x + dx) % width, (y + dy) % height)
                moved.append((x, y) if ahead in bubbles or ahead in brushes else ahead)
            bubbles = frozenset(moved)
    return bubbles


def main() -> None:
    rows = sys.stdin.read().split()
    tray = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
    bubbles = frozenset(p for p, c in tray.items() if c == "o")
    brushes = frozenset(p for p, c in tray.items() if c == "#")
    seen: dict[Points, int] = {}
    while bubbles not in seen:
        seen[bubbles] = len(seen)
        bubbles = wash(bubbles, brushes, len(rows[0]), len(rows))
    history = list(seen)
    first = seen[bubbles]
    for passes in (10, 10**9):
        if passes >= first:
            passes = first + (passes - first) % (len(history) - first)
        print(sum(100 * y + x for x, y in history[passes]))


main()
