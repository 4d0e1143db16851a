"""Prints an input for sampler. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    below: list[str] = []
    for family in ["knot", "leaf", "petal", "rose", "spray"]:
        names = [f"{family}{i}" for i in range(12)]
        for name in names:
            orders = [f"sew {rng.randint(1, 7)}" for _ in range(3)]
            orders += rng.choices(["left", "right"], k=rng.randint(2, 4))
            orders += [f"skip {rng.randint(1, 4)}", f"thread {rng.choice('abcde')}"]
            if below:
                orders += [f"{rng.choice(below)} x{rng.randint(1, 3)}" for _ in range(3)]
            rng.shuffle(orders)
            print(f"{name}: {', '.join(orders)}")
        below = names
    print("main: " + ", ".join(f"{rng.choice(below)} x{rng.randint(1, 3)}" for _ in range(30)))


if __name__ == "__main__":
    main()
