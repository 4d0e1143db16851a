"""Burns and regrows a forest, hour by hour."""

import sys

AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
AGEING = {"*": "+", "+": ".", ",": "T", "#": "#"}


def next_cell(forest: list[list[str]], x: int, y: int) -> str:
    cell = forest[y][x]
    if cell in AGEING:
        return AGEING[cell]
    near = [forest[y + dy][x + dx] for dx, dy in AROUND]
    if cell == "T":
        return "*" if forest[y][x - 1] == "*" or near.count("*") >= 2 else "T"
    return "," if "*" not in near and 2 <= near.count("T") <= 4 else "."


def main() -> None:
    rows = sys.stdin.read().split()
    edge = "#" * len(rows[0])
    forest = [list(f"#{row}#") for row in [edge, *rows, edge]]
    fires = 0
    for _ in range(120):
        forest = [
            [next_cell(forest, x, y) for x in range(len(row))]
            for y, row in enumerate(forest)
        ]
        fires += sum(row.count("*") for row in forest)
    print(fires)
    print(sum(row.count("T") for row in forest))


main()
