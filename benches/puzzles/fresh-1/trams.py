"""Trams move in reading order and turn left, ahead, right at crossings; two that meet vanish; print the crashes and a checksum of the rest after the given ticks."""

import sys
from dataclasses import dataclass

HEADINGS = {"^": (0, -1), ">": (1, 0), "v": (0, 1), "<": (-1, 0)}


@dataclass
class Tram:
    x: int
    y: int
    dx: int
    dy: int
    turns: int = 0
    gone: bool = False


def main() -> None:
    ticks, *track = sys.stdin.read().split()
    at = {(x, y): Tram(x, y, *HEADINGS[c]) for y, row in enumerate(track) for x, c in enumerate(row) if c in HEADINGS}
    crashes = 0
    for _ in range(int(ticks)):
        for t in sorted(at.values(), key=lambda t: (t.y, t.x)):
            if t.gone:
                continue
            del at[t.x, t.y]
            t.x += t.dx
            t.y += t.dy
            if (t.x, t.y) in at:
                at.pop((t.x, t.y)).gone = True
                crashes += 1
                continue
            at[t.x, t.y] = t
            c = track[t.y][t.x]
            if c == "/":
                t.dx, t.dy = -t.dy, -t.dx
            elif c == "\\":
                t.dx, t.dy = t.dy, t.dx
            elif c == "+":
                if t.turns == 0:
                    t.dx, t.dy = t.dy, -t.dx
                elif t.turns == 2:
                    t.dx, t.dy = -t.dy, t.dx
                t.turns = (t.turns + 1) % 3
    print(crashes)
    print(sum(1000 * y + x for x, y in at))


if __name__ == "__main__":
    main()
