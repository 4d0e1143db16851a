import sys

Point = tuple[int, int]


def main() -> None:
    forest = sys.stdin.read().split()
    trails = {(x, y) for y, row in enumerate(forest) for x, c in enumerate(row) if c != "#"}
    entrance, exit_ = (1, 0), (len(forest[0]) - 2, len(forest) - 1)

    def neighbours(p: Point) -> list[Point]:
        x, y = p
        return [q for q in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)) if q in trails]

    junctions = {entrance, exit_} | {p for p in trails if len(neighbours(p)) > 2}

    def follow(previous: Point, p: Point) -> tuple[Point, int]:
        steps = 1
        while p not in junctions:
            previous, p = p, next(q for q in neighbours(p) if q != previous)
            steps += 1
        return p, steps

    links = {p: [follow(p, q) for q in neighbours(p)] for p in junctions}
    visited: set[Point] = set()

    def longest(p: Point) -> int:
        if p == exit_:
            return 0
        visited.add(p)
        best = -1
        for q, steps in links[p]:
            if q not in visited:
                rest = longest(q)
                if rest >= 0:
                    best = max(best, steps + rest)
        visited.remove(p)
        return best

    print(longest(entrance))


main()
