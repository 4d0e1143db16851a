"""Each cell of a field has a profit or loss; print the best total of any square plot, and of any rectangular plot."""
import sys


def prefix_sums(field: list[list[int]]) -> list[list[int]]:
    s = [[0] * (len(field[0]) + 1) for _ in range(len(field) + 1)]
    for y, row in enumerate(field):
        for x, v in enumerate(row):
            s[y + 1][x + 1] = v + s[y][x + 1] + s[y + 1][x] - s[y][x]
    return s


def main() -> None:
    field = [[int(v) for v in line.split()] for line in sys.stdin]
    h, w = len(field), len(field[0])
    s = prefix_sums(field)
    square = max(
        s[y + n][x + n] - s[y][x + n] - s[y + n][x] + s[y][x]
        for n in range(1, min(w, h) + 1)
        for y in range(h - n + 1)
        for x in range(w - n + 1)
    )
    best = square
    for top in range(h):
        for bottom in range(top + 1, h + 1):
            a, b = s[top], s[bottom]
            least = 0
            for x in range(1, w + 1):
                total = b[x] - a[x]
                best = max(best, total - least)
                least = min(least, total)
    print(square, best)


if __name__ == "__main__":
    main()
