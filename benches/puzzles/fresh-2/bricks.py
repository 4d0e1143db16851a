"""Bricks fall into a pile; print how many can be pulled out safely, and the total of bricks that each pull would drop."""
import re
import sys


def drop(bricks: list[list[int]]) -> list[set[int]]:
    top: dict[tuple[int, int], tuple[int, int]] = {}
    below = []
    for i, (x1, y1, z1, x2, y2, z2) in enumerate(bricks):
        area = [(x, y) for x in range(x1, x2 + 1) for y in range(y1, y2 + 1)]
        rest = max(top.get(p, (0, -1))[0] for p in area)
        below.append({top[p][1] for p in area if p in top and top[p][0] == rest})
        for p in area:
            top[p] = (rest + z2 - z1 + 1, i)
    return below


def toppled(pulled: int, below: list[set[int]]) -> int:
    gone = {pulled}
    for i in range(pulled + 1, len(below)):
        if below[i] and below[i] <= gone:
            gone.add(i)
    return len(gone) - 1


def main() -> None:
    bricks = [[int(n) for n in re.findall(r"\d+", line)] for line in sys.stdin]
    below = drop(sorted(bricks, key=lambda b: b[2]))
    falls = [toppled(i, below) for i in range(len(below))]
    print(falls.count(0), sum(falls))


if __name__ == "__main__":
    main()
