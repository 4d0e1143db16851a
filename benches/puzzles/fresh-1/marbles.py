"""A tray is tilted north, west, south and east a billion times, and marbles roll until blocked; print the sum of their heights above the south rim."""

import sys


def roll(line: str, to_start: bool) -> str:
    return "#".join("".join(sorted(part, reverse=to_start)) for part in line.split("#"))


def spin(tray: tuple[str, ...]) -> tuple[str, ...]:
    for to_start in (True, True, False, False):
        tray = tuple(roll("".join(line), to_start) for line in zip(*tray))
    return tray


def main() -> None:
    tray = tuple(sys.stdin.read().split())
    seen: dict[tuple[str, ...], int] = {}
    while tray not in seen:
        seen[tray] = len(seen)
        tray = spin(tray)
    first = seen[tray]
    tray = list(seen)[first + (1_000_000_000 - first) % (len(seen) - first)]
    print(sum(row.count("O") * (len(tray) - y) for y, row in enumerate(tray)))


if __name__ == "__main__":
    main()
