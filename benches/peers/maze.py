"""Prints the least cost of a walk from S to E, where a step onto a digit costs that much."""

import heapq
import sys


def main() -> None:
    rows = sys.stdin.read().splitlines()
    width = len(rows[0]) + 1
    wall = "#" * width
    cells = wall + "#".join(rows) + "#" + wall
    tolls = [int(cell) if cell.isdigit() else -1 if cell == "#" else 1 for cell in cells]
    start, goal = cells.index("S"), cells.index("E")
    best = [sys.maxsize] * len(cells)
    best[start] = 0
    queue = [(0, start)]
    while queue:
        paid, here = heapq.heappop(queue)
        if here == goal:
            print(paid)
            return
        if paid > best[here]:
            continue
        for there in (here - width, here + 1, here + width, here - 1):
            toll = tolls[there]
            if toll >= 0 and paid + toll < best[there]:
                best[there] = paid + toll
                heapq.heappush(queue, (paid + toll, there))
    print("no solution")


main()
