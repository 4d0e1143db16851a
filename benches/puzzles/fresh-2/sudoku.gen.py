"""Prints sudokus with 34 clues each."""
import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    parts = []
    for _ in range(40):
        rows, cols = ([3 * b + i for b in rng.sample(range(3), 3) for i in rng.sample(range(3), 3)] for _ in range(2))
        digits = rng.sample("123456789", 9)
        cells = [digits[(3 * (r % 3) + r // 3 + c) % 9] for r in rows for c in cols]
        for i in rng.sample(range(81), 47):
            cells[i] = "."
        parts.append("\n".join("".join(cells[i : i + 9]) for i in range(0, 81, 9)))
    print("\n\n".join(parts))


if __name__ == "__main__":
    main()
