"""Prints an input for chute: `python3 chute.gen.py [SEED]`."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    print(50_000)
    print("".join(rng.choices("<>", k=10_007)))
    shapes = ["###/.#.", "##./.##", "#./#./##", "#/#/#/#", "#.#/###", "##/##", "####"]
    rng.shuffle(shapes)
    for shape in shapes:
        print()
        print(shape.replace("/", "\n"))


if __name__ == "__main__":
    main()
