"""Spores in four dimensions start as a flat picture; one lives on with 2 or 3 of its 80 neighbours and is born with 3; print the count after each of 7 days."""

import sys
from collections import Counter
from itertools import product


def main() -> None:
    rows = sys.stdin.read().split()
    alive = {(x, y, 0, 0) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"}
    offsets = [d for d in product((-1, 0, 1), repeat=4) if any(d)]
    for _ in range(7):
        near = Counter((x + a, y + b, z + c, w + d) for x, y, z, w in alive for a, b, c, d in offsets)
        alive = {p for p, n in near.items() if n == 3 or (n == 2 and p in alive)}
        print(len(alive))


if __name__ == "__main__":
    main()
