"""Prints an input for easel. The argument is a seed."""

from __future__ import annotations

import random
import sys


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    verbs = ["line", "block", "frame", "copy", "mirror", "flood"]
    width, height = 300, 200
    print(f"canvas {width}x{height}")
    for _ in range(15_000):
        verb = rng.choices(verbs, [30, 20, 20, 14, 14, 2])[0]
        colour = rng.choice("rgbykw")
        w, h = rng.randint(2, 40), rng.randint(2, 40)
        x, y = rng.randint(0, width - w), rng.randint(0, height - h)
        if verb == "line":
            n = min(w, h) - 1
            ax, ay, bx, by = rng.choice(
                [
                    (x, y, x + w - 1, y),
                    (x, y + h - 1, x, y),
                    (x, y, x + n, y + n),
                    (x + n, y, x, y + n),
                ]
            )
            print(f"line {colour} from {ax},{ay} to {bx},{by}")
        elif verb in ("block", "frame"):
            print(f"{verb} {colour} from {x},{y} to {x + w - 1},{y + h - 1}")
        elif verb == "flood":
            print(f"flood {colour} at {x},{y}")
        else:
            bx, by = rng.randint(0, width - w), rng.randint(0, height - h)
            print(f"{verb} {w}x{h} from {x},{y} to {bx},{by}")


main()
