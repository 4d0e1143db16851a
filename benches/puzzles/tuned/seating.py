import sys

COMPASS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def settle(room: list[str], far: bool, crowd: int) -> int:
    w, h = len(room[0]), len(room)
    seats = [(x, y) for y in range(h) for x in range(w) if room[y][x] == "L"]
    index = {p: i for i, p in enumerate(seats)}
    near: list[list[int]] = [[] for _ in seats]
    for i, (sx, sy) in enumerate(seats):
        for dx, dy in COMPASS:
            x, y = sx + dx, sy + dy
            while far and 0 <= x < w and 0 <= y < h and room[y][x] == ".":
                x, y = x + dx, y + dy
            if (x, y) in index:
                near[i].append(index[x, y])
    taken = [False] * len(seats)
    while True:
        after = []
        for is_taken, others in zip(taken, near):
            n = sum(taken[j] for j in others)
            after.append(n < crowd if is_taken else n == 0)
        if after == taken:
            return sum(taken)
        taken = after


def main() -> None:
    room = sys.stdin.read().split()
    print(settle(room, False, 4))
    print(settle(room, True, 5))


main()
