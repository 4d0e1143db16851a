"""Shapes drop in turn down a chute nine wide, pushed sideways by a gust before each fall; print the pile's height and its covered gaps."""

import sys

WIDTH = 9


def main() -> None:
    head, *pictures = sys.stdin.read().strip().split("\n\n")
    count, gusts = head.split()
    shapes = [
        [(x, y) for y, row in enumerate(reversed(picture.split())) for x, c in enumerate(row) if c == "#"]
        for picture in pictures
    ]
    pile: set[tuple[int, int]] = set()

    def fits(shape: list[tuple[int, int]], x: int, y: int) -> bool:
        return y >= 0 and all(0 <= x + a < WIDTH and (x + a, y + b) not in pile for a, b in shape)

    height = time = 0
    for i in range(int(count)):
        shape = shapes[i % len(shapes)]
        x, y = 3, height + 3
        while True:
            dx = 1 if gusts[time % len(gusts)] == ">" else -1
            time += 1
            if fits(shape, x + dx, y):
                x += dx
            if not fits(shape, x, y - 1):
                break
            y -= 1
        for a, b in shape:
            pile.add((x + a, y + b))
            height = max(height, y + b + 1)
    print(height)
    print(sum(y > 0 and (x, y - 1) not in pile for x, y in pile))


if __name__ == "__main__":
    main()
