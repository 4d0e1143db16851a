"""Prints a walled cave with two armies."""
import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    n = 38
    cave = [["#" if rng.random() < 0.2 else "." for _ in range(n)] for _ in range(n)]
    for i, cell in enumerate(rng.sample(range(n * n), 44)):
        cave[cell // n][cell % n] = "AB"[i % 2]
    print("#" * (n + 2))
    for row in cave:
        print("#" + "".join(row) + "#")
    print("#" * (n + 2))


if __name__ == "__main__":
    main()
