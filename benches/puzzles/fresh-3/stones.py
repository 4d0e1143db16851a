"""Replays a game of Go and scores it."""

from __future__ import annotations

import sys

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def region(board: list[list[str]], x: int, y: int) -> set[tuple[int, int]]:
    value = board[y][x]
    found = {(x, y)}
    todo = [(x, y)]
    while todo:
        x, y = todo.pop()
        for dx, dy in STEPS:
            nx, ny = x + dx, y + dy
            if board[ny][nx] == value and (nx, ny) not in found:
                found.add((nx, ny))
                todo.append((nx, ny))
    return found


def breathes(board: list[list[str]], group: set[tuple[int, int]]) -> bool:
    return any(board[y + dy][x + dx] == "." for x, y in group for dx, dy in STEPS)


def areas(board: list[list[str]]) -> dict[str, int]:
    area = {side: sum(row.count(side) for row in board) for side in "BW"}
    left = {(x, y) for y, row in enumerate(board) for x, c in enumerate(row) if c == "."}
    while left:
        cells = region(board, *left.pop())
        left -= cells
        sides = {board[y + dy][x + dx] for x, y in cells for dx, dy in STEPS} & {"B", "W"}
        if len(sides) == 1:
            area[sides.pop()] += len(cells)
    return area


def main() -> None:
    first, *plays = sys.stdin.read().splitlines()
    size = int(first)
    # The last row and column are the edge, on both sides.
    board = [["."] * size + ["#"] for _ in range(size)] + [["#"] * (size + 1)]
    refused = 0
    captures = {"B": 0, "W": 0}
    for play in plays:
        side, column, row = play.split()
        x, y = int(column), int(row)
        if board[y][x] != ".":
            refused += 1
            continue
        board[y][x] = side
        enemy = "W" if side == "B" else "B"
        for dx, dy in STEPS:
            if board[y + dy][x + dx] != enemy:
                continue
            group = region(board, x + dx, y + dy)
            if not breathes(board, group):
                for gx, gy in group:
                    board[gy][gx] = "."
                captures[side] += len(group)
        if not breathes(board, region(board, x, y)):
            board[y][x] = "."
            refused += 1
    area = areas(board)
    print(refused)
    for side in "BW":
        print(side, captures[side], area[side])


main()
