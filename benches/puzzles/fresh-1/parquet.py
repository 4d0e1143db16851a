"""Count the ways to cover a floor's free cells with the given tiles, each used once, turned or flipped at will."""

import sys

Shape = tuple[tuple[int, int], ...]


def forms(picture: str) -> set[Shape]:
    cells = [(y, x) for y, row in enumerate(picture.split()) for x, c in enumerate(row) if c == "#"]
    found: set[Shape] = set()
    for i in range(8):
        cells = sorted((y, -x) if i == 4 else (x, -y) for y, x in cells)
        top, side = cells[0]
        found.add(tuple((y - top, x - side) for y, x in cells))
    return found


def covers(free: set[tuple[int, int]], tiles: list[set[Shape]]) -> int:
    if not free:
        return 1
    y, x = min(free)
    total = 0
    for i, tile in enumerate(tiles):
        for form in tile:
            if all((y + a, x + b) in free for a, b in form):
                total += covers(free - {(y + a, x + b) for a, b in form}, tiles[:i] + tiles[i + 1 :])
    return total


def main() -> None:
    floor, *pictures = sys.stdin.read().strip().split("\n\n")
    free = {(y, x) for y, row in enumerate(floor.split()) for x, c in enumerate(row) if c == "."}
    print(covers(free, [forms(picture) for picture in pictures]))


if __name__ == "__main__":
    main()
