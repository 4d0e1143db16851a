"""A sea with monsters in one pose only, cut into tiles whose borders are all different."""
import random
import sys
from collections.abc import Iterator

TILES, SIDE = 40, 16
MONSTER = [
    "..................#.",
    "#....##....##....###",
    ".#..#..#..#..#..#...",
]

rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
inner = SIDE - 2
size = TILES * inner


def poses(g: list[str]) -> Iterator[list[str]]:
    for side in (g, [row[::-1] for row in g]):
        for _ in range(4):
            yield side
            side = ["".join(column) for column in zip(*side[::-1])]


def cells(shape: list[str]) -> list[tuple[int, int]]:
    return [(x, y) for y, row in enumerate(shape) for x, c in enumerate(row) if c == "#"]


sea = {(x, y) for y in range(size) for x in range(size) if rng.random() < 0.2}
for _ in range(size * size // 300):
    x, y = rng.randrange(size - 19), rng.randrange(size - 2)
    sea.update((x + dx, y + dy) for dx, dy in cells(MONSTER))
for pose in list(poses(MONSTER))[1:]:
    (x0, y0), *rest = cells(pose)
    for x, y in sorted(sea):
        if all((x - x0 + dx, y - y0 + dy) in sea for dx, dy in rest):
            sea.remove((x, y))

used: set[str] = set()


def edge(a: str, b: str) -> str:
    while True:
        e = a + "".join(rng.choice("#.") for _ in range(inner)) + b
        if e != e[::-1] and e not in used:
            used.update((e, e[::-1]))
            return e


knot = [[rng.choice("#.") for _ in range(TILES + 1)] for _ in range(TILES + 1)]
across = [[edge(knot[j][i], knot[j][i + 1]) for i in range(TILES)] for j in range(TILES + 1)]
down = [[edge(knot[j][i], knot[j + 1][i]) for i in range(TILES + 1)] for j in range(TILES)]
tiles = []
for j in range(TILES):
    for i in range(TILES):
        rows = [
            down[j][i][y + 1]
            + "".join("#" if (i * inner + x, j * inner + y) in sea else "." for x in range(inner))
            + down[j][i + 1][y + 1]
            for y in range(inner)
        ]
        tiles.append(rng.choice(list(poses([across[j][i]] + rows + [across[j + 1][i]]))))
rng.shuffle(tiles)
numbers = rng.sample(range(1000, 10000), len(tiles))
print("\n\n".join(f"Tile {n}:\n" + "\n".join(tile) for n, tile in zip(numbers, tiles)))
