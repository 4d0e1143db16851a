import re
import sys


def main() -> None:
    clay = set()
    for line in sys.stdin:
        a, lo, hi = map(int, re.findall(r"\d+", line))
        for b in range(lo, hi + 1):
            clay.add((a, b) if line[0] == "x" else (b, a))
    top = min(y for _, y in clay)
    bottom = max(y for _, y in clay)
    wet: set[tuple[int, int]]
    still: set[tuple[int, int]]
    wet, still = set(), set()

    def solid(x: int, y: int) -> bool:
        return (x, y) in clay or (x, y) in still

    def spread(x: int, y: int, dx: int) -> tuple[int, bool]:
        """The last cell that water reaches sideways, and whether a wall stops it there."""
        while solid(x, y + 1):
            if (x + dx, y) in clay:
                return x, True
            x += dx
        return x, False

    def fall(x: int, y: int) -> None:
        wet.add((x, y))
        while y < bottom and (x, y + 1) not in clay and (x, y + 1) not in wet:
            y += 1
            wet.add((x, y))
        while solid(x, y + 1) and (x, y) not in still:
            left, left_wall = spread(x, y, -1)
            right, right_wall = spread(x, y, 1)
            row = [(i, y) for i in range(left, right + 1)]
            wet.update(row)
            if left_wall and right_wall:
                still.update(row)
                y -= 1
                continue
            edges = [i for i, wall in ((left, left_wall), (right, right_wall)) if not wall]
            for i in edges:
                if (i, y + 1) not in wet:
                    fall(i, y)
            if not any(solid(i, y + 1) for i in edges):
                break

    sys.setrecursionlimit(20000)
    fall(500, 0)
    print(sum(1 for _, y in wet if y >= top))
    print(len(still))


main()
