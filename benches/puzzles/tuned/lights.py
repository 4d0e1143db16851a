import re
import sys


def main() -> None:
    lit = [[0] * 1000 for _ in range(1000)]
    brightness = [[0] * 1000 for _ in range(1000)]
    for order in sys.stdin:
        x0, y0, x1, y1 = map(int, re.findall(r"\d+", order))
        action = "toggle" if order.startswith("toggle") else order.split()[1]
        for y in range(y0, y1 + 1):
            lit_row, bright_row = lit[y], brightness[y]
            for x in range(x0, x1 + 1):
                if action == "on":
                    lit_row[x] = 1
                    bright_row[x] += 1
                elif action == "off":
                    lit_row[x] = 0
                    bright_row[x] = max(bright_row[x] - 1, 0)
                else:
                    lit_row[x] = 1 - lit_row[x]
                    bright_row[x] += 2
    print(sum(map(sum, lit)))
    print(sum(map(sum, brightness)))


main()
