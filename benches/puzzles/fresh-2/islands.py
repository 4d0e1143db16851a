"""The sea rises over a height map; for each level 0 to 8 print the number of islands and the area of the largest."""
import sys


def areas(heights: list[list[int]], level: int) -> list[int]:
    h, w = len(heights), len(heights[0])
    dry = [[v > level for v in row] for row in heights]
    found = []
    for y0 in range(h):
        for x0 in range(w):
            if not dry[y0][x0]:
                continue
            dry[y0][x0] = False
            stack = [(x0, y0)]
            area = 0
            while stack:
                x, y = stack.pop()
                area += 1
                for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                    if 0 <= a < w and 0 <= b < h and dry[b][a]:
                        dry[b][a] = False
                        stack.append((a, b))
            found.append(area)
    return found


def main() -> None:
    heights = [[int(c) for c in row] for row in sys.stdin.read().split()]
    for level in range(9):
        found = areas(heights, level)
        print(level, len(found), max(found, default=0))


if __name__ == "__main__":
    main()
