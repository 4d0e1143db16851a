"""Each region of one crop is fenced; print the sum of area times perimeter, and the sum of area times number of straight sides."""

import sys

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def region(field: list[str], start: tuple[int, int]) -> set[tuple[int, int]]:
    w, h = len(field[0]), len(field)
    crop = field[start[1]][start[0]]
    cells = {start}
    todo = [start]
    while todo:
        x, y = todo.pop()
        for dx, dy in STEPS:
            nx, ny = x + dx, y + dy
            if 0 <= nx < w and 0 <= ny < h and field[ny][nx] == crop and (nx, ny) not in cells:
                cells.add((nx, ny))
                todo.append((nx, ny))
    return cells


def main() -> None:
    field = sys.stdin.read().split()
    done: set[tuple[int, int]] = set()
    by_length = by_sides = 0
    for row, line in enumerate(field):
        for col in range(len(line)):
            if (col, row) in done:
                continue
            cells = region(field, (col, row))
            done |= cells
            fences = {(x, y, dx, dy) for x, y in cells for dx, dy in STEPS if (x + dx, y + dy) not in cells}
            by_length += len(cells) * len(fences)
            by_sides += len(cells) * sum((x - dy, y + dx, dx, dy) not in fences for x, y, dx, dy in fences)
    print(by_length)
    print(by_sides)


if __name__ == "__main__":
    main()
