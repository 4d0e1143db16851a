"""Two pickers go down an orchard from its top corners, straight or diagonally, avoiding 0s; print the most fruit they gather, a shared tree counting once."""

import sys

NONE = -(10**9)


def main() -> None:
    orchard = [[int(c) for c in row] for row in sys.stdin.read().split()]
    w = len(orchard[0])
    best = [[NONE] * w for _ in range(w)]
    best[0][w - 1] = orchard[0][0] + orchard[0][w - 1]
    near = [range(max(0, x - 1), min(w, x + 2)) for x in range(w)]
    for row in orchard[1:]:
        below = [[NONE] * w for _ in range(w)]
        for a in range(w):
            for b in range(w):
                if row[a] and row[b]:
                    fruit = row[a] if a == b else row[a] + row[b]
                    below[a][b] = fruit + max(best[i][j] for i in near[a] for j in near[b])
        best = below
    print(max(max(line) for line in best))


if __name__ == "__main__":
    main()
