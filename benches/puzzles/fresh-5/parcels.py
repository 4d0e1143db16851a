"""Moves parcels over a sorting floor, tick by tick."""

import sys
from dataclasses import dataclass

BELTS = {"^": (0, -1), ">": (1, 0), "v": (0, 1), "<": (-1, 0)}


@dataclass
class Parcel:
    x: int
    y: int
    dx: int = 1
    dy: int = 0
    age: int = 0


def main() -> None:
    rows = sys.stdin.read().split()
    floor = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
    hatches = [spot for spot, c in floor.items() if c == "H"]
    parcels: list[Parcel] = []
    binned = travelled = 0
    for _ in range(400):
        parcels.extend(Parcel(x, y) for x, y in hatches)
        kept = []
        for p in parcels:
            p.x += p.dx
            p.y += p.dy
            p.age += 1
            cell = floor.get((p.x, p.y))
            if cell == "U":
                binned += 1
                travelled += p.age
            elif cell is not None and p.age < 150:
                if cell in BELTS:
                    p.dx, p.dy = BELTS[cell]
                elif cell == "L":
                    p.dx, p.dy = p.dy, -p.dx
                elif cell == "R":
                    p.dx, p.dy = -p.dy, p.dx
                kept.append(p)
        parcels = kept
    print(binned)
    print(travelled)


main()
