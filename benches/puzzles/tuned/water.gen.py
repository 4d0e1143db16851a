"""Cups of clay, some with a closed box or a smaller cup inside, scattered down a shaft."""
import random
import sys

WIDTH, DEPTH = 240, 8000

rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
taken: set[tuple[int, int]] = set()
veins: list[str] = []


def cup(x0: int, x1: int, left_top: int, right_top: int, floor: int) -> None:
    veins.append(f"x={x0}, y={left_top}..{floor}")
    veins.append(f"x={x1}, y={right_top}..{floor}")
    veins.append(f"y={floor}, x={x0}..{x1}")


def place(x: int, y: int, w: int, h: int) -> None:
    area = [(i, j) for i in range(x - 2, x + w + 3) for j in range(y - 1, y + h + 2)]
    if any(p in taken for p in area):
        return
    taken.update(area)
    drop = rng.choice([0, 0, 1, 2]) if h > 4 else 0
    cup(x, x + w, *rng.sample([y, y + drop], 2), y + h)  # type: ignore[call-arg]
    if w >= 12 and h >= 10 and rng.random() < 0.7:
        iw, ih = rng.randint(2, w - 8), rng.randint(2, h - 7)
        ix, iy = rng.randint(x + 3, x + w - 3 - iw), rng.randint(y + 4, y + h - 3 - ih)
        cup(ix, ix + iw, iy, iy, iy + ih)
        if rng.random() < 0.6:
            veins.append(f"y={iy}, x={ix}..{ix + iw}")


place(490, 5, 20, 12)
for _ in range(DEPTH * WIDTH // 250):
    w, h = rng.randint(3, 28), rng.randint(3, 26)
    place(rng.randint(500 - WIDTH // 2, 500 + WIDTH // 2 - w), rng.randint(6, DEPTH - h), w, h)
rng.shuffle(veins)
print("\n".join(veins))
