"""Tilts a platform a billion times round. Prints the load on the north edge."""

import sys

SPINS = 1_000_000_000


def spun(rows: tuple[str, ...]) -> tuple[str, ...]:
    for _ in range(4):
        # Each column, read upwards, is a row of the platform turned clockwise.
        turned = ("".join(column) for column in zip(*reversed(rows), strict=True))
        rows = tuple(
            "#".join("".join(sorted(part)) for part in row.split("#")) for row in turned
        )
    return rows


def main() -> None:
    rows = tuple(sys.stdin.read().split())
    seen: dict[tuple[str, ...], int] = {}
    while rows not in seen:
        seen[rows] = len(seen)
        rows = spun(rows)
    first = seen[rows]
    rows = list(seen)[first + (SPINS - first) % (len(seen) - first)]
    print(sum(row.count("O") * (len(rows) - y) for y, row in enumerate(rows)))


main()
