import sys

Point = tuple[int, int]


def main() -> None:
    winds = [row[1:-1] for row in sys.stdin.read().split()[1:-1]]
    w, h = len(winds[0]), len(winds)
    entrance, exit_ = (0, -1), (w - 1, h)

    def is_calm(x: int, y: int, t: int) -> bool:
        if not (0 <= x < w and 0 <= y < h):
            return (x, y) == entrance or (x, y) == exit_
        return (
            winds[y][(x - t) % w] != ">"
            and winds[y][(x + t) % w] != "<"
            and winds[(y - t) % h][x] != "v"
            and winds[(y + t) % h][x] != "^"
        )

    def travel(start: Point, goal: Point, t: int) -> int:
        places = {start}
        while goal not in places:
            t += 1
            near = {
                (x + dx, y + dy)
                for x, y in places
                for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))
            }
            places = {(x, y) for x, y in near if is_calm(x, y, t)}
        return t

    there = travel(entrance, exit_, 0)
    print(there)
    print(travel(entrance, exit_, travel(exit_, entrance, there)))


main()
