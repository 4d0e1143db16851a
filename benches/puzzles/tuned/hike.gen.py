"""A lattice of junctions, joined by winding trails with no dead ends."""
import random
import sys

Point = tuple[int, int]

COLUMNS, ROWS, PITCH = 6, 5, 12
DIRS = [(1, 0), (0, 1), (-1, 0), (0, -1)]

rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
w, h = COLUMNS * PITCH - 1, ROWS * PITCH - 1
forest = [["#"] * (2 * w + 1) for _ in range(2 * h + 1)]
half = PITCH // 2


def wander(start: Point, goal: Point, room: set[Point]) -> list[Point]:
    """A random self-avoiding way through the cells of `room`."""
    path, seen = [start], {start}
    while path[-1] != goal:
        x, y = path[-1]
        ways = [q for q in ((x + dx, y + dy) for dx, dy in DIRS) if q in room and q not in seen]
        if ways:
            path.append(rng.choice(ways))
            seen.add(path[-1])
        else:
            path.pop()
    return path


def carve(path: list[Point]) -> None:
    for (x0, y0), (x1, y1) in zip(path, path[1:]):
        for x, y in ((2 * x0, 2 * y0), (x0 + x1, y0 + y1), (2 * x1, 2 * y1)):
            forest[y + 1][x + 1] = "."


slopes = []
for j in range(ROWS):
    for i in range(COLUMNS):
        x, y = i * PITCH + half - 1, j * PITCH + half - 1
        for dx, dy, slope in ((1, 0, ">"), (0, 1, "v")):
            if i + dx == COLUMNS or j + dy == ROWS:
                continue
            # Each trail has a diamond to itself, with a junction just beyond either tip.
            mx, my = x + dx * half, y + dy * half
            room = {
                (mx + u, my + v)
                for u in range(-half, half + 1)
                for v in range(-half, half + 1)
                if abs(u) + abs(v) < half
            }
            ex, ey = x + dx * PITCH, y + dy * PITCH
            carve([(x, y)] + wander((x + dx, y + dy), (ex - dx, ey - dy), room) + [(ex, ey)])
            slopes += [(2 * x + 1 + dx, 2 * y + 1 + dy, slope), (2 * ex + 1 - dx, 2 * ey + 1 - dy, slope)]
carve(wander((0, 0), (half - 1, half - 1), {(x, y) for x in range(half) for y in range(half)}))
carve(wander((w - half, h - half), (w - 1, h - 1), {(w - 1 - x, h - 1 - y) for x in range(half) for y in range(half)}))
for x, y, slope in slopes:
    forest[y][x] = slope
forest[0][1] = forest[-1][-2] = "."
print("\n".join("".join(row) for row in forest))
