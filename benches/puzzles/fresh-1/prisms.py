"""A beam enters a hall of mirrors and splitters from the edge; print the cells lit from the top left, and the most from any entry."""

import sys


def lit(hall: list[str], start: tuple[int, int, int, int]) -> int:
    w, h = len(hall[0]), len(hall)
    seen: set[tuple[int, int, int, int]] = set()
    beams = [start]
    while beams:
        beam = beams.pop()
        x, y, dx, dy = beam
        if not (0 <= x < w and 0 <= y < h) or beam in seen:
            continue
        seen.add(beam)
        c = hall[y][x]
        if c == "/":
            outs = [(-dy, -dx)]
        elif c == "\\":
            outs = [(dy, dx)]
        elif c == "|" and dx:
            outs = [(0, -1), (0, 1)]
        elif c == "-" and dy:
            outs = [(-1, 0), (1, 0)]
        else:
            outs = [(dx, dy)]
        for dx, dy in outs:
            beams.append((x + dx, y + dy, dx, dy))
    return len({(x, y) for x, y, _, _ in seen})


def main() -> None:
    hall = sys.stdin.read().split()
    w, h = len(hall[0]), len(hall)
    starts = [s for y in range(h) for s in ((0, y, 1, 0), (w - 1, y, -1, 0))]
    starts += [s for x in range(w) for s in ((x, 0, 0, 1), (x, h - 1, 0, -1))]
    print(lit(hall, (0, 0, 1, 0)))
    print(max(lit(hall, s) for s in starts))


if __name__ == "__main__":
    main()
