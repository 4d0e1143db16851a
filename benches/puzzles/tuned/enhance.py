import sys

Image = list[list[int]]


def enhance(table: list[int], image: Image, background: int) -> tuple[Image, int]:
    w, h = len(image[0]), len(image)
    edge = [[background] * (w + 4)] * 2
    padded = edge + [[background] * 2 + row + [background] * 2 for row in image] + edge
    result = []
    for y in range(h + 2):
        row = []
        for x in range(w + 2):
            n = 0
            for dy in range(3):
                for dx in range(3):
                    n = 2 * n + padded[y + dy][x + dx]
            row.append(table[n])
        result.append(row)
    return result, table[511 * background]


def main() -> None:
    table, *image = [[int(c == "#") for c in line] for line in sys.stdin.read().split()]
    background = 0
    for step in range(1, 51):
        image, background = enhance(table, image, background)
        if step in (2, 50):
            print(sum(map(sum, image)))


main()
