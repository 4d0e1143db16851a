import math
import sys
from collections import defaultdict
from collections.abc import Iterator

MONSTER = [
    "..................#.",
    "#....##....##....###",
    ".#..#..#..#..#..#...",
]
OPPOSITE = {"N": "S", "S": "N", "E": "W", "W": "E"}


def poses(g: list[str]) -> Iterator[list[str]]:
    for side in (g, [row[::-1] for row in g]):
        for _ in range(4):
            yield side
            side = ["".join(column) for column in zip(*side[::-1])]


def border(g: list[str], d: str) -> str:
    if d in "NS":
        return g[0 if d == "N" else -1]
    return "".join(row[0 if d == "W" else -1] for row in g)


def main() -> None:
    tiles = {}
    for part in sys.stdin.read().strip().split("\n\n"):
        title, *rows = part.split("\n")
        tiles[int(title[5:-1])] = rows
    owners = defaultdict(list)
    for number, tile in tiles.items():
        for pose in poses(tile):
            owners[pose[0]].append(number)

    def is_outer(g: list[str], d: str) -> bool:
        return len(owners[border(g, d)]) == 1

    def chain(number: int, tile: list[str], d: str) -> list[tuple[int, list[str]]]:
        placed = [(number, tile)]
        while not is_outer(tile, d):
            edge = border(tile, d)
            number = next(other for other in owners[edge] if other != number)
            tile = next(pose for pose in poses(tiles[number]) if border(pose, OPPOSITE[d]) == edge)
            placed.append((number, tile))
        return placed

    corners = sorted(n for n, tile in tiles.items() if sum(is_outer(tile, d) for d in "NESW") == 2)
    print(math.prod(corners))

    origin = next(pose for pose in poses(tiles[corners[0]]) if is_outer(pose, "N") and is_outer(pose, "W"))
    picture = []
    for head in chain(corners[0], origin, "S"):
        row = chain(*head, "E")
        for y in range(1, len(origin) - 1):
            picture.append("".join(tile[y][1:-1] for _, tile in row))

    cells = [(x, y) for y, row in enumerate(MONSTER) for x, c in enumerate(row) if c == "#"]
    for sea in poses(picture):
        covered: set[tuple[int, int]] = set()
        for y in range(len(sea) - len(MONSTER) + 1):
            for x in range(len(sea[0]) - len(MONSTER[0]) + 1):
                if all(sea[y + dy][x + dx] == "#" for dx, dy in cells):
                    covered.update((x + dx, y + dy) for dx, dy in cells)
        if covered:
            print(sum(row.count("#") for row in sea) - len(covered))
            break


main()
