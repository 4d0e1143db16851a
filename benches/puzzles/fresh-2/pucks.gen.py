"""Prints a walled rink with a red puck and three blue ones."""
import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    n = 16
    cells = ["."] * (n * n)
    for i, c in zip(rng.sample(range(n * n), 28), "Rbbb" + "#" * 24):
        cells[i] = c
    print("#" * (n + 2))
    for y in range(n):
        print("#" + "".join(cells[y * n : (y + 1) * n]) + "#")
    print("#" * (n + 2))


if __name__ == "__main__":
    main()
