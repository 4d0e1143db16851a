"""A sewing machine follows motifs that call one another."""

from __future__ import annotations

import sys
from collections import Counter


class Machine:
    def __init__(self, motifs: dict[str, list[str]]) -> None:
        self.motifs = motifs
        self.cloth: dict[tuple[int, int], str] = {}
        self.x, self.y = 0, 0
        self.dx, self.dy = 0, -1
        self.thread = "a"
        self.covered = 0

    def run(self, name: str) -> None:
        for order in self.motifs[name]:
            word, _, rest = order.partition(" ")
            if word == "left":
                self.dx, self.dy = self.dy, -self.dx
            elif word == "right":
                self.dx, self.dy = -self.dy, self.dx
            elif word == "thread":
                self.thread = rest
            elif word == "skip":
                n = int(rest)
                self.x += self.dx * n
                self.y += self.dy * n
            elif word == "sew":
                for _ in range(int(rest)):
                    self.x += self.dx
                    self.y += self.dy
                    p = (self.x, self.y)
                    if self.cloth.get(p, self.thread) != self.thread:
                        self.covered += 1
                    self.cloth[p] = self.thread
            else:
                for _ in range(int(rest[1:])):
                    self.run(word)


def main() -> None:
    motifs = {}
    for line in sys.stdin.read().splitlines():
        name, body = line.split(": ")
        motifs[name] = body.split(", ")
    machine = Machine(motifs)
    machine.run("main")
    xs = [x for x, _ in machine.cloth]
    ys = [y for _, y in machine.cloth]
    colours = Counter(machine.cloth.values())
    print(machine.x, machine.y)
    print(max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
    print(machine.covered)
    print(*(colours[c] for c in "abcde"))


if __name__ == "__main__":
    main()
