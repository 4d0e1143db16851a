"""Prints an input for trams: `python3 trams.gen.py [SEED]`."""

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    n = 400
    track = [["."] * n for _ in range(n)]
    for _ in range(4000):
        x0, y0 = rng.randrange(n - 40), rng.randrange(n - 40)
        x1, y1 = x0 + rng.randrange(5, 40), y0 + rng.randrange(5, 40)
        loop = {(x, y): "-" for x in range(x0, x1) for y in (y0, y1)}
        loop |= {(x, y): "|" for x in (x0, x1) for y in range(y0, y1)}
        loop |= {(x0, y0): "/", (x1, y1): "/", (x1, y0): "\\", (x0, y1): "\\"}
        if all(track[y][x] == "." or track[y][x] + c in ("-|", "|-") for (x, y), c in loop.items()):
            for (x, y), c in loop.items():
                track[y][x] = c if track[y][x] == "." else "+"
    for x, y in rng.sample([(x, y) for y in range(n) for x in range(n) if track[y][x] in "-|"], 600):
        track[y][x] = rng.choice("<>" if track[y][x] == "-" else "^v")
    print(80_000)
    for row in track:
        print("".join(row))


if __name__ == "__main__":
    main()
