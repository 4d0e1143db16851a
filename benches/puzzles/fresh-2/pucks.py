"""Pucks slide until they hit a wall or a puck; print how many cells the red one (R) can stop on within 7 shoves, and the sum of the fewest shoves."""
import sys

Point = tuple[int, int]
LIMIT = 7


def slide(rink: list[str], p: Point, d: Point, pucks: tuple[Point, ...]) -> Point:
    while True:
        q = (p[0] + d[0], p[1] + d[1])
        if rink[q[1]][q[0]] == "#" or q in pucks:
            return p
        p = q


def main() -> None:
    rink = sys.stdin.read().split()
    red, blue = ([(x, y) for y, row in enumerate(rink) for x, c in enumerate(row) if c == k] for k in "Rb")
    start = (red[0], *sorted(blue))
    seen = {start}
    frontier = [start]
    fewest = {red[0]: 0}
    for shoves in range(1, LIMIT + 1):
        following = []
        for pucks in frontier:
            for i, p in enumerate(pucks):
                for d in ((0, -1), (1, 0), (0, 1), (-1, 0)):
                    moved = list(pucks)
                    moved[i] = slide(rink, p, d, pucks)
                    state = (moved[0], *sorted(moved[1:]))
                    if state not in seen:
                        seen.add(state)
                        following.append(state)
                        fewest.setdefault(state[0], shoves)
        frontier = following
    print(len(fewest), sum(fewest.values()))


if __name__ == "__main__":
    main()
