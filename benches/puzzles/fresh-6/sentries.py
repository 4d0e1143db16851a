"""Counts the postings of one sentry a district with none in sight of another."""

import sys

Point = tuple[int, int]
COMPASS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def sight(town: dict[Point, str], p: Point) -> set[Point]:
    seen = set()
    for dx, dy in COMPASS:
        x, y = p[0] + dx, p[1] + dy
        while town.get((x, y), "#") != "#":
            seen.add((x, y))
            x, y = x + dx, y + dy
    return seen


def main() -> None:
    rows = sys.stdin.read().split()
    town = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
    letters = sorted(set(town.values()) - {"#"})
    districts = [[p for p in town if town[p] == c] for c in letters]
    sees = {p: sight(town, p) for p in town}

    def postings(posted: list[Point]) -> int:
        if len(posted) == len(districts):
            return 1
        return sum(
            postings([*posted, p])
            for p in districts[len(posted)]
            if not any(p in sees[q] for q in posted)
        )

    print(postings([]))


main()
