"""A room of seats with some aisles, thinned until it settles under both rules."""
import random
import sys

Point = tuple[int, int]

WIDTH, HEIGHT = 96, 94
COMPASS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]

rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
columns = {x for x in range(WIDTH) if rng.random() < 0.09}
rows = {y for y in range(HEIGHT) if rng.random() < 0.09}
seats = {
    (x, y)
    for y in range(HEIGHT)
    for x in range(WIDTH)
    if rng.random() > (0.65 if x in columns or y in rows else 0.06)
}


def restless(reach: int, crowd: int) -> list[Point]:
    """The seats that blink for ever. A seat that cannot be crowded stays taken, and those near it empty."""
    near: dict[Point, list[Point]] = {p: [] for p in seats}
    for x, y in seats:
        for dx, dy in COMPASS:
            for n in range(1, reach + 1):
                if (x + n * dx, y + n * dy) in seats:
                    near[x, y].append((x + n * dx, y + n * dy))
                    break
    open_ = set(seats)
    changed = set(seats)
    while changed:
        taken = [p for p in changed if sum(q in open_ for q in near[p]) < crowd]
        gone = open_.intersection(taken + [q for p in taken for q in near[p]])
        open_ -= gone
        changed = {q for p in gone for q in near[p] if q in open_}
    return sorted(open_)


while True:
    stuck = restless(1, 4) or restless(max(WIDTH, HEIGHT), 5)
    if not stuck:
        break
    seats.difference_update(rng.sample(stuck, 1 + len(stuck) // 200))
for y in range(HEIGHT):
    print("".join("L" if (x, y) in seats else "." for x in range(WIDTH)))
