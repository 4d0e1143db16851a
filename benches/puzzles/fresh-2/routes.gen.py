"""Prints the route that digs a random maze."""
import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    Point = tuple[int, int]
    steps = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
    exits: dict[Point, list[tuple[str, Point]]] = {(0, 0): []}
    path = [(0, 0)]
    while path:
        x, y = path[-1]
        ways = [(c, (x + dx, y + dy)) for c, (dx, dy) in steps.items()]
        ways = [(c, q) for c, q in ways if q not in exits and max(abs(q[0]), abs(q[1])) <= 220]
        if ways:
            c, q = rng.choice(ways)
            exits[x, y].append((c, q))
            exits[q] = []
            path.append(q)
        else:
            path.pop()
    out = []
    todo: list[tuple[str, list[tuple[str, Point]]]] = [("", exits[0, 0])]
    while todo:
        text, onward = todo.pop()
        out.append(text)
        fork = len(onward) > 1
        if fork:
            out.append("(")
            todo.append((")", []))
        for i, (c, q) in enumerate(onward):
            todo.append((("|" if i < len(onward) - 1 else "") + c, exits[q]))
    print("".join(out))


if __name__ == "__main__":
    main()
