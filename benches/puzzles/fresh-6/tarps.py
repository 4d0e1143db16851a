"""Measures the ground under overlapping tarps, on compressed coordinates."""

import re
import sys


def main() -> None:
    jobs = [
        (line.split()[0], [int(n) for n in re.findall(r"\d+", line)])
        for line in sys.stdin
    ]
    xs = sorted({x for _, corners in jobs for x in corners[::2]})
    ys = sorted({y for _, corners in jobs for y in corners[1::2]})
    column = {x: i for i, x in enumerate(xs)}
    row = {y: i for i, y in enumerate(ys)}
    width, height = len(xs) - 1, len(ys) - 1
    layers = [[0] * width for _ in range(height)]
    for verb, (ax, ay, bx, by) in jobs:
        for y in range(row[ay], row[by]):
            for x in range(column[ax], column[bx]):
                layers[y][x] = layers[y][x] + 1 if verb == "spread" else 0
    covered = thick = outline = 0
    for y in range(height):
        for x in range(width):
            if layers[y][x] == 0:
                continue
            w, h = xs[x + 1] - xs[x], ys[y + 1] - ys[y]
            covered += w * h
            if layers[y][x] >= 3:
                thick += w * h
            for nx, ny in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
                if not (0 <= nx < width and 0 <= ny < height and layers[ny][nx]):
                    outline += w if nx == x else h
    print(covered)
    print(thick)
    print(outline)


main()
