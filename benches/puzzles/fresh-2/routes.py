"""Nested (a|b) side trips in a text of NESW dig a burrow; print its rooms, the farthest's distance, and how many are 100 or more away."""
import sys
from collections import defaultdict, deque

Point = tuple[int, int]
STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


def dig(route: str) -> dict[Point, set[Point]]:
    doors: dict[Point, set[Point]] = defaultdict(set)
    forks = []
    p = (0, 0)
    for c in route:
        if c == "(":
            forks.append(p)
        elif c == "|":
            p = forks[-1]
        elif c == ")":
            p = forks.pop()
        else:
            dx, dy = STEPS[c]
            q = (p[0] + dx, p[1] + dy)
            doors[p].add(q)
            doors[q].add(p)
            p = q
    return doors


def main() -> None:
    doors = dig(sys.stdin.read().strip())
    dist = {(0, 0): 0}
    queue = deque([(0, 0)])
    while queue:
        p = queue.popleft()
        for q in doors[p]:
            if q not in dist:
                dist[q] = dist[p] + 1
                queue.append(q)
    print(len(dist), max(dist.values()), sum(d >= 100 for d in dist.values()))


if __name__ == "__main__":
    main()
