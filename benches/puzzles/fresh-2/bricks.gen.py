"""Prints straight bricks in the air over a 10 x 10 floor."""
import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    lines = []
    z = 1
    for _ in range(5000):
        size = [0, 0, 0]
        size[rng.choice([0, 0, 1, 1, 2])] = rng.randint(1, 4)
        x, y = rng.randrange(10 - size[0]), rng.randrange(10 - size[1])
        lines.append(f"{x},{y},{z}~{x + size[0]},{y + size[1]},{z + size[2]}")
        z += size[2] + rng.randint(1, 2)
    rng.shuffle(lines)
    print("\n".join(lines))


if __name__ == "__main__":
    main()
