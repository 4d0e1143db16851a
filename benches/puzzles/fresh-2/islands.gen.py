"""Prints a map of rough hills, a digit a cell."""
import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    n = 480
    hills = [[rng.randint(0, 9) for _ in range(n // 6)] for _ in range(n // 6)]
    for y in range(n):
        print("".join(str(min(9, max(0, hills[y // 6][x // 6] + rng.randint(-1, 1)))) for x in range(n)))


if __name__ == "__main__":
    main()
