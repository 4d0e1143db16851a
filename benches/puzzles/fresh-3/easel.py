"""Follows a painter's orders on a canvas."""

from __future__ import annotations

import re
import sys
from collections import Counter


def draw(canvas: list[list[str]], colour: str, x: int, y: int, bx: int, by: int) -> None:
    dx, dy = (bx > x) - (bx < x), (by > y) - (by < y)
    for i in range(max(abs(bx - x), abs(by - y)) + 1):
        canvas[y + i * dy][x + i * dx] = colour


def flood(canvas: list[list[str]], colour: str, x: int, y: int) -> None:
    height, width = len(canvas), len(canvas[0])
    old = canvas[y][x]
    if old == colour:
        return
    canvas[y][x] = colour
    todo = [(x, y)]
    while todo:
        x, y = todo.pop()
        for nx, ny in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
            if 0 <= nx < width and 0 <= ny < height and canvas[ny][nx] == old:
                canvas[ny][nx] = colour
                todo.append((nx, ny))


def follow(canvas: list[list[str]], order: str) -> None:
    verb, colour = order.split()[:2]
    numbers = [int(n) for n in re.findall(r"\d+", order)]
    if verb == "line":
        draw(canvas, colour, *numbers)
    elif verb == "block":
        ax, ay, bx, by = numbers
        for y in range(ay, by + 1):
            canvas[y][ax : bx + 1] = [colour] * (bx - ax + 1)
    elif verb == "frame":
        ax, ay, bx, by = numbers
        draw(canvas, colour, ax, ay, bx, ay)
        draw(canvas, colour, bx, ay, bx, by)
        draw(canvas, colour, bx, by, ax, by)
        draw(canvas, colour, ax, by, ax, ay)
    elif verb == "flood":
        flood(canvas, colour, *numbers)
    else:
        w, h, ax, ay, bx, by = numbers
        patch = [row[ax : ax + w] for row in canvas[ay : ay + h]]
        for y, row in enumerate(patch, by):
            canvas[y][bx : bx + w] = row[::-1] if verb == "mirror" else row


def main() -> None:
    size, *orders = sys.stdin.read().splitlines()
    width, height = map(int, re.findall(r"\d+", size))
    canvas = [["."] * width for _ in range(height)]
    for order in orders:
        follow(canvas, order)
    for colour, area in sorted(Counter(c for row in canvas for c in row).items()):
        print(colour, area)
    print(sum(row[x - 1] != row[x] for row in canvas for x in range(1, width)))


main()
