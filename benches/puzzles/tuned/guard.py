import sys


def route(lab: list[list[str]], x: int, y: int) -> set[tuple[int, int]]:
    w, h = len(lab[0]), len(lab)
    dx, dy = 0, -1
    seen = {(x, y)}
    while 0 <= x + dx < w and 0 <= y + dy < h:
        if lab[y + dy][x + dx] == "#":
            dx, dy = -dy, dx
        else:
            x, y = x + dx, y + dy
            seen.add((x, y))
    return seen


def loops(lab: list[list[str]], x: int, y: int) -> bool:
    w, h = len(lab[0]), len(lab)
    dx, dy = 0, -1
    turns: set[tuple[int, int, int, int]] = set()
    while 0 <= x + dx < w and 0 <= y + dy < h:
        if lab[y + dy][x + dx] == "#":
            if (x, y, dx, dy) in turns:
                return True
            turns.add((x, y, dx, dy))
            dx, dy = -dy, dx
        else:
            x, y = x + dx, y + dy
    return False


def main() -> None:
    lab = [list(row) for row in sys.stdin.read().split()]
    start = next((row.index("^"), y) for y, row in enumerate(lab) if "^" in row)
    visited = route(lab, *start)
    print(len(visited))
    traps = 0
    for x, y in visited - {start}:
        lab[y][x] = "#"
        traps += loops(lab, *start)
        lab[y][x] = "."
    print(traps)


main()
