"""People in a crowd step towards free ground, unless two want the same place."""

import sys
from collections import defaultdict

ROUNDS = 100
SIDES = [(0, -1), (0, 1), (-1, 0), (1, 0)]
AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def main() -> None:
    rows = enumerate(sys.stdin.read().split())
    people = {(x, y) for y, row in rows for x, cell in enumerate(row) if cell == "#"}
    for turn in range(ROUNDS):
        wishes = defaultdict(list)
        for x, y in people:
            if not any((x + dx, y + dy) in people for dx, dy in AROUND):
                continue
            for i in range(4):
                dx, dy = SIDES[(turn + i) % 4]
                nx, ny = x + dx, y + dy
                if (
                    (nx, ny) not in people
                    and (nx + dy, ny + dx) not in people
                    and (nx - dy, ny - dx) not in people
                ):
                    wishes[nx, ny].append((x, y))
                    break
        for place, wishers in wishes.items():
            if len(wishers) == 1:
                people.remove(wishers[0])
                people.add(place)
    print(sum(1000 * abs(y) + abs(x) for x, y in people))


main()
