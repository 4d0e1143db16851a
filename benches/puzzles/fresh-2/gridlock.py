"""On a torus all > cars, then all v cars, move if the cell ahead is free; print the rounds with a move (at most 400) and a checksum."""
import sys


def drive(town: list[list[str]], car: str, dx: int, dy: int) -> bool:
    h, w = len(town), len(town[0])
    movers = [
        (x, y)
        for y, row in enumerate(town)
        for x, c in enumerate(row)
        if c == car and town[(y + dy) % h][(x + dx) % w] == "."
    ]
    for x, y in movers:
        town[y][x] = "."
        town[(y + dy) % h][(x + dx) % w] = car
    return bool(movers)


def main() -> None:
    town = [list(row) for row in sys.stdin.read().split()]
    rounds = 0
    while rounds < 400:
        across = drive(town, ">", 1, 0)
        down = drive(town, "v", 0, 1)
        if not across and not down:
            break
        rounds += 1
    print(rounds, sum(x * y for y, row in enumerate(town) for x, c in enumerate(row) if c != "."))


if __name__ == "__main__":
    main()
