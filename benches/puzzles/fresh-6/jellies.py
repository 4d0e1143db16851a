"""Melts rows of three jellies, and tries eating each one that is left."""

import sys

Jar = list[list[str]]


def fall(jar: Jar) -> bool:
    moved = False
    for y in range(len(jar) - 2, -1, -1):
        upper, lower = jar[y], jar[y + 1]
        for x, jelly in enumerate(upper):
            if jelly != "." and lower[x] == ".":
                upper[x], lower[x] = ".", jelly
                moved = True
    return moved


def cascade(jar: Jar) -> int:
    width, height = len(jar[0]), len(jar)
    melted = 0
    while True:
        while fall(jar):
            pass
        gone: set[tuple[int, int]] = set()
        for y, row in enumerate(jar):
            for x, jelly in enumerate(row):
                if jelly == ".":
                    continue
                if x + 2 < width and jelly == row[x + 1] == row[x + 2]:
                    gone.update((x + i, y) for i in range(3))
                if y + 2 < height and jelly == jar[y + 1][x] == jar[y + 2][x]:
                    gone.update((x, y + i) for i in range(3))
        if not gone:
            return melted
        for x, y in gone:
            jar[y][x] = "."
        melted += len(gone)


def main() -> None:
    jar = [list(row) for row in sys.stdin.read().split()]
    cascade(jar)
    jellies = [
        (x, y) for y, row in enumerate(jar) for x, c in enumerate(row) if c != "."
    ]
    print(len(jellies))
    tries = []
    for x, y in jellies:
        copy = [row[:] for row in jar]
        copy[y][x] = "."
        tries.append(cascade(copy))
    print(max(tries))
    print(sum(tries))


main()
