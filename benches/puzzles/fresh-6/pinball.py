"""Fires balls through a table of flaps that flip when they are hit."""

import sys


def main() -> None:
    picture, shots = sys.stdin.read().split("\n\n")
    table = [list(row) for row in picture.split()]
    width, height = len(table[0]), len(table)
    points = longest = 0
    for y in map(int, shots.split(",")):
        x, dx, dy = 0, 1, 0
        crossed = 0
        while 0 <= x < width and 0 <= y < height:
            cell = table[y][x]
            if cell == "/":
                table[y][x] = "\\"
                dx, dy = -dy, -dx
            elif cell == "\\":
                table[y][x] = "/"
                dx, dy = dy, dx
            elif cell == "O":
                dx, dy = -dx, -dy
            elif cell.isdigit():
                points += int(cell)
            x, y = x + dx, y + dy
            crossed += 1
        longest = max(longest, crossed)
    print(points)
    print(longest)


main()
