"""Topples stacks of sacks after each delivery."""

import re
import sys


def main() -> None:
    floor, deliveries = sys.stdin.read().split("\n\n")
    stacks = [[int(c) for c in row] for row in floor.split()]
    width, height = len(stacks[0]), len(stacks)
    widest = 0
    for line in deliveries.splitlines():
        sacks, x, y = map(int, re.findall(r"\d+", line))
        stacks[y][x] += sacks
        shed = set()
        todo = [(x, y)]
        while todo:
            x, y = todo.pop()
            share = stacks[y][x] // 4
            if share == 0:
                continue
            stacks[y][x] -= 4 * share
            shed.add((x, y))
            for nx, ny in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
                if 0 <= nx < width and 0 <= ny < height:
                    stacks[ny][nx] += share
                    if stacks[ny][nx] >= 4:
                        todo.append((nx, ny))
        widest = max(widest, len(shed))
    print(widest)
    print(sum(map(sum, stacks)))


main()
