"""Prints a town of cars that head east or south."""
import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    for _ in range(135):
        print("".join(rng.choices(".>v", [56, 22, 22], k=140)))


if __name__ == "__main__":
    main()
