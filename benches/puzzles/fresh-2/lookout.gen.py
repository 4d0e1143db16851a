"""Prints a sea with scattered buoys."""
import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    for _ in range(100):
        print("".join("#" if rng.random() < 0.17 else "." for _ in range(100)))


if __name__ == "__main__":
    main()
