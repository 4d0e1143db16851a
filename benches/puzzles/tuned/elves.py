import sys
from collections import defaultdict

AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
# North, south, west and east: the step, then the two cells beside it.
SIDES = [
    ((0, -1), (-1, -1), (1, -1)),
    ((0, 1), (-1, 1), (1, 1)),
    ((-1, 0), (-1, -1), (-1, 1)),
    ((1, 0), (1, -1), (1, 1)),
]


def main() -> None:
    rows = sys.stdin.read().split()
    elves = {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"}
    sides = list(SIDES)
    rounds = 0
    moved = True
    while moved:
        proposals = defaultdict(list)
        for x, y in elves:
            near = {(dx, dy) for dx, dy in AROUND if (x + dx, y + dy) in elves}
            if not near:
                continue
            for side in sides:
                if near.isdisjoint(side):
                    dx, dy = side[0]
                    proposals[x + dx, y + dy].append((x, y))
                    break
        moved = False
        for target, movers in proposals.items():
            if len(movers) == 1:
                elves.remove(movers[0])
                elves.add(target)
                moved = True
        sides.append(sides.pop(0))
        rounds += 1
        if rounds == 10:
            xs, ys = zip(*elves)
            print((max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1) - len(elves))
    print(rounds)


main()
