"""Numbers and symbols are scattered on a page; print the sum of numbers that touch a symbol, and the sum of products at each * that touches just two."""

import re
import sys
from collections import defaultdict


def main() -> None:
    page = sys.stdin.read().split()
    w, h = len(page[0]), len(page)
    total = 0
    stars: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for row, line in enumerate(page):
        for m in re.finditer(r"\d+", line):
            n = int(m.group())
            symbols = [
                (x, y)
                for y in range(max(0, row - 1), min(h, row + 2))
                for x in range(max(0, m.start() - 1), min(w, m.end() + 1))
                if page[y][x] in "*#$%&@"
            ]
            if symbols:
                total += n
            for x, y in symbols:
                if page[y][x] == "*":
                    stars[x, y].append(n)
    print(total)
    print(sum(ns[0] * ns[1] for ns in stars.values() if len(ns) == 2))


if __name__ == "__main__":
    main()
