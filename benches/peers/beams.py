"""Prints the most cells that a beam from the west can light among mirrors."""

import sys


def onward(cell: str, dx: int, dy: int) -> list[tuple[int, int]]:
    if cell == "/":
        return [(-dy, -dx)]
    if cell == "\\":
        return [(dy, dx)]
    if cell == "|" and dx:
        return [(0, -1), (0, 1)]
    if cell == "-" and dy:
        return [(1, 0), (-1, 0)]
    return [(dx, dy)]


def lit(room: list[str], row: int) -> int:
    height, width = len(room), len(room[0])
    seen = set()
    beams = [(0, row, 1, 0)]
    while beams:
        beam = beams.pop()
        x, y, dx, dy = beam
        if 0 <= x < width and 0 <= y < height and beam not in seen:
            seen.add(beam)
            for nx, ny in onward(room[y][x], dx, dy):
                beams.append((x + nx, y + ny, nx, ny))
    return len({(x, y) for x, y, _, _ in seen})


def main() -> None:
    room = sys.stdin.read().split()
    print(max(lit(room, row) for row in range(len(room))))


main()
