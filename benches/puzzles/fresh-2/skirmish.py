"""Armies A and B take turns in reading order to step towards and strike the nearest foe; print the rounds and health left."""
import sys
from collections import deque
from dataclasses import dataclass

Point = tuple[int, int]


@dataclass
class Unit:
    pos: Point
    side: str
    hp: int = 60


def near(p: Point) -> list[Point]:
    y, x = p
    return [(y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)]


def distances(cave: list[list[str]], start: Point) -> dict[Point, int]:
    dist = {start: 0}
    queue = deque([start])
    while queue:
        p = queue.popleft()
        for q in near(p):
            if cave[q[0]][q[1]] == "." and q not in dist:
                dist[q] = dist[p] + 1
                queue.append(q)
    return dist


def advance(cave: list[list[str]], unit: Unit, foes: list[Unit]) -> bool:
    dist = distances(cave, unit.pos)
    goals = [(dist[q], q) for f in foes for q in near(f.pos) if q in dist]
    if not goals:
        return False
    home = distances(cave, min(goals)[1])
    step = min((home[q], q) for q in near(unit.pos) if q in home)[1]
    cave[unit.pos[0]][unit.pos[1]] = "."
    cave[step[0]][step[1]] = unit.side
    unit.pos = step
    return True


def fight(cave: list[list[str]], units: list[Unit]) -> bool:
    acted = False
    for unit in sorted(units, key=lambda u: u.pos):
        if unit.hp <= 0:
            continue
        foes = [f for f in units if f.hp > 0 and f.side != unit.side]
        reach = near(unit.pos)
        if not any(f.pos in reach for f in foes) and advance(cave, unit, foes):
            acted = True
            reach = near(unit.pos)
        close = [f for f in foes if f.pos in reach]
        if close:
            acted = True
            foe = min(close, key=lambda f: (f.hp, f.pos))
            foe.hp -= 3
            if foe.hp <= 0:
                cave[foe.pos[0]][foe.pos[1]] = "."
    return acted


def main() -> None:
    cave = [list(row) for row in sys.stdin.read().split()]
    units = [Unit((y, x), c) for y, row in enumerate(cave) for x, c in enumerate(row) if c in "AB"]
    rounds = 0
    while fight(cave, units):
        rounds += 1
    print(rounds, sum(u.hp for u in units if u.hp > 0))


if __name__ == "__main__":
    main()
