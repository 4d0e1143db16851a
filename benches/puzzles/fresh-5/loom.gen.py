"""Prints an input for loom; the argument is a seed."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    w, h = 160, 120
    for _ in range(h):
        print("".join(rng.choices(".#", k=w)))
    print()
    for _ in range(50000):
        a, b = rng.randint(2, 40), rng.randint(2, 40)
        x, y = rng.randrange(w - 40), rng.randrange(h - 40)
        orders = [
            f"pull row {rng.randrange(h)} by {a}",
            f"pull column {rng.randrange(w)} by {a}",
            f"turn {a} at {x},{y}",
            f"mirror {a}x{b} at {x},{y}",
        ]
        print(rng.choice(orders))


main()
