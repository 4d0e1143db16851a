import heapq
import sys

State = tuple[int, int, int]

DIRS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def costs(maze: list[str], sources: list[State]) -> dict[State, int]:
    best: dict[State, int] = {}
    queue = [(0, x, y, d) for x, y, d in sources]
    while queue:
        cost, x, y, d = heapq.heappop(queue)
        if (x, y, d) in best:
            continue
        best[x, y, d] = cost
        dx, dy = DIRS[d]
        if maze[y + dy][x + dx] != "#":
            heapq.heappush(queue, (cost + 1, x + dx, y + dy, d))
        for turn in (-1, 1):
            heapq.heappush(queue, (cost + 1000, x, y, (d + turn) % 4))
    return best


def locate(maze: list[str], c: str) -> tuple[int, int]:
    return next((row.index(c), y) for y, row in enumerate(maze) if c in row)


def main() -> None:
    maze = sys.stdin.read().split()
    sx, sy = locate(maze, "S")
    ex, ey = locate(maze, "E")
    from_start = costs(maze, [(sx, sy, 0)])
    from_end = costs(maze, [(ex, ey, d) for d in range(4)])
    least = min(from_start[ex, ey, d] for d in range(4))
    print(least)
    tiles = {(x, y) for (x, y, d), cost in from_start.items() if cost + from_end[x, y, (d + 2) % 4] == least}
    print(len(tiles))


main()
