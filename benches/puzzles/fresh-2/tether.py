"""A tug drags a chain of 11 barges, each keeping next to the one before; print how many cells the first and last visit."""
import sys

STEPS = {"U": (0, -1), "R": (1, 0), "D": (0, 1), "L": (-1, 0)}


def sign(n: int) -> int:
    return (n > 0) - (n < 0)


def main() -> None:
    chain = [(0, 0)] * 12
    front, rear = {(0, 0)}, {(0, 0)}
    for line in sys.stdin:
        letter, n = line.split()
        sx, sy = STEPS[letter]
        for _ in range(int(n)):
            chain[0] = (chain[0][0] + sx, chain[0][1] + sy)
            for i in range(1, len(chain)):
                x, y = chain[i]
                dx, dy = chain[i - 1][0] - x, chain[i - 1][1] - y
                if max(abs(dx), abs(dy)) <= 1:
                    break
                chain[i] = (x + sign(dx), y + sign(dy))
            front.add(chain[1])
            rear.add(chain[-1])
    print(len(front), len(rear))


if __name__ == "__main__":
    main()
