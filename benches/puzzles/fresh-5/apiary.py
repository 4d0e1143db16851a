"""Waxes a hexagonal comb along a bee's flights, and measures the bare chambers."""

import sys

Cell = tuple[int, int]
HEADINGS = {
    "e": (1, 0),
    "se": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (0, -1),
    "ne": (1, -1),
}


def neighbours(cell: Cell) -> list[Cell]:
    q, r = cell
    return [(q + dq, r + dr) for dq, dr in HEADINGS.values()]


def find_chambers(bare: set[Cell]) -> list[list[Cell]]:
    chambers = []
    while bare:
        chamber = [bare.pop()]
        for cell in chamber:
            for other in neighbours(cell):
                if other in bare:
                    bare.remove(other)
                    chamber.append(other)
        chambers.append(chamber)
    return chambers


def main() -> None:
    head, flights = sys.stdin.read().split("\n\n")
    side = int(head.split()[-1])
    span = range(1 - side, side)
    comb = {(q, r) for q in span for r in span if abs(q + r) < side}
    wax = set()
    q = r = 0
    for line in flights.splitlines():
        way, steps = line.split()
        dq, dr = HEADINGS[way]
        for _ in range(int(steps)):
            if (q + dq, r + dr) not in comb:
                break
            q, r = q + dq, r + dr
            wax.add((q, r))
    chambers = find_chambers(comb - wax)
    print(len(chambers))
    print(max(map(len, chambers)))
    print(
        max(sum(n in wax for c in cells for n in neighbours(c)) for cells in chambers)
    )


main()
