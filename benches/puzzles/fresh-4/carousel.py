"""The fewest slides of rows and columns that turn one picture of beads into another."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Iterator


def slides(beads: str, width: int) -> Iterator[str]:
    for i in range(0, len(beads), width):
        before, row, after = beads[:i], beads[i : i + width], beads[i + width :]
        yield before + row[1:] + row[0] + after
        yield before + row[-1] + row[:-1] + after
    for x in range(width):
        column = beads[x::width]
        cells = list(beads)
        cells[x::width] = column[1:] + column[0]
        yield "".join(cells)
        cells[x::width] = column[-1] + column[:-1]
        yield "".join(cells)


def solve(start: str, goal: str, width: int) -> int:
    if start == goal:
        return 0
    moves = {start: 0}
    queue = deque([start])
    while queue:
        beads = queue.popleft()
        cost = moves[beads] + 1
        for slid in slides(beads, width):
            if slid not in moves:
                if slid == goal:
                    return cost
                moves[slid] = cost
                queue.append(slid)
    return 0


def main() -> None:
    beads, goal = (picture.split() for picture in sys.stdin.read().split("\n\n"))
    print(solve("".join(beads), "".join(goal), len(beads[0])))


if __name__ == "__main__":
    main()
