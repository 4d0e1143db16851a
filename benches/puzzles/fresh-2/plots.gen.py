"""Prints a field of profits and losses."""
import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    for _ in range(170):
        print(" ".join(str(rng.randint(-50, 50)) for _ in range(170)))


if __name__ == "__main__":
    main()
