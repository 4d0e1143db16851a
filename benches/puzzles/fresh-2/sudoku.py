"""Count the completions of each part-filled sudoku; print their total, and how many puzzles have just one."""
import sys

PEERS = [
    [
        (u, v)
        for v in range(9)
        for u in range(9)
        if (u, v) != (x, y) and (u == x or v == y or (u // 3, v // 3) == (x // 3, y // 3))
    ]
    for y in range(9)
    for x in range(9)
]
DIGITS = set("123456789")


def completions(g: list[list[str]]) -> int:
    best = None
    for y in range(9):
        for x in range(9):
            if g[y][x] == ".":
                free = DIGITS - {g[v][u] for u, v in PEERS[y * 9 + x]}
                if best is None or len(free) < len(best[2]):
                    best = (x, y, free)
    if best is None:
        return 1
    x, y, free = best
    total = 0
    for digit in free:
        g[y][x] = digit
        total += completions(g)
    g[y][x] = "."
    return total


def main() -> None:
    counts = [completions([list(row) for row in part.split()]) for part in sys.stdin.read().strip().split("\n\n")]
    print(sum(counts), counts.count(1))


if __name__ == "__main__":
    main()
