"""Runs a loom's card of orders once, and then a trillion times by its cycles."""

import re
import sys


def weave(card: list[str], w: int, h: int) -> list[int]:
    g = [list(range(y * w, (y + 1) * w)) for y in range(h)]
    for order in card:
        numbers = map(int, re.findall(r"\d+", order))
        if order.startswith("pull row"):
            y, n = numbers
            g[y] = g[y][-n:] + g[y][:-n]
        elif order.startswith("pull column"):
            x, n = numbers
            column = [row[x] for row in g]
            for row, thread in zip(g, column[-n:] + column[:-n]):
                row[x] = thread
        elif order.startswith("turn"):
            n, x, y = numbers
            patch = [row[x : x + n] for row in g[y : y + n]]
            for row, turned in zip(g[y : y + n], zip(*reversed(patch))):
                row[x : x + n] = turned
        else:
            a, b, x, y = numbers
            for row in g[y : y + b]:
                row[x : x + a] = row[x : x + a][::-1]
    return [thread for row in g for thread in row]


def mark(threads: str, source: list[int], times: int) -> int:
    seen = [False] * len(source)
    total = 0
    for origin in range(len(source)):
        cycle = []
        i = origin
        while not seen[i]:
            seen[i] = True
            cycle.append(i)
            i = source[i]
        for k, place in enumerate(cycle):
            if threads[cycle[(k + times) % len(cycle)]] == "#":
                total += place
    return total


def main() -> None:
    picture, card = sys.stdin.read().split("\n\n")
    cloth = picture.split()
    source = weave(card.splitlines(), len(cloth[0]), len(cloth))
    print(mark("".join(cloth), source, 1))
    print(mark("".join(cloth), source, 10**12))


main()
