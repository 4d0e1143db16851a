import sys

DIRS = {"^": (0, -1), ">": (1, 0), "v": (0, 1), "<": (-1, 0)}


def push(board: list[list[str]], x: int, y: int, dx: int, dy: int) -> bool:
    """Clears (x, y) by shifting boxes, unless a wall stops one."""
    moving: dict[tuple[int, int], str] = {}
    front = [(x, y)]
    while front:
        x, y = front.pop()
        c = board[y][x]
        if c == "#":
            return False
        if c != "." and (x, y) not in moving:
            moving[x, y] = c
            front.append((x + dx, y + dy))
            if c != "O":
                front.append((x + 1 if c == "[" else x - 1, y))
    for x, y in moving:
        board[y][x] = "."
    for (x, y), c in moving.items():
        board[y + dy][x + dx] = c
    return True


def run(plan: str, arrows: str) -> int:
    board = [list(row) for row in plan.split()]
    x, y = next((row.index("@"), y) for y, row in enumerate(board) if "@" in row)
    board[y][x] = "."
    for arrow in arrows:
        dx, dy = DIRS[arrow]
        if board[y + dy][x + dx] == "." or push(board, x + dx, y + dy, dx, dy):
            x, y = x + dx, y + dy
    return sum(100 * y + x for y, row in enumerate(board) for x, c in enumerate(row) if c in "O[")


def main() -> None:
    plan, arrows = sys.stdin.read().split("\n\n")
    arrows = "".join(arrows.split())
    print(run(plan, arrows))
    print(run(plan.replace("#", "##").replace(".", "..").replace("O", "[]").replace("@", "@."), arrows))


main()
