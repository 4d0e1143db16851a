"""Prints the least sum of digits on a way from corner to corner."""

import heapq
import sys


def main() -> None:
    cave = [[int(digit) for digit in row] for row in sys.stdin.read().split()]
    height, width = len(cave), len(cave[0])
    best = {(0, 0): 0}
    queue = [(0, 0, 0)]
    while queue:
        risk, x, y = heapq.heappop(queue)
        if (x, y) == (width - 1, height - 1):
            print(risk)
            return
        if best[x, y] < risk:
            continue
        for nx, ny in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
            if 0 <= nx < width and 0 <= ny < height:
                total = risk + cave[ny][nx]
                if total < best.get((nx, ny), total + 1):
                    best[nx, ny] = total
                    heapq.heappush(queue, (total, nx, ny))


main()
