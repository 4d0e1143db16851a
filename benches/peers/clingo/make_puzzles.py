"""Writes the puzzles in `benches/data/logic`, with a line `--` between two.

It needs clingo, and the generators of Debian's `sgt-puzzles` on the PATH.
"""

import random
import re
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from shading import Point, two_solutions

FOLDER = Path(__file__).parents[2] / "data" / "logic"
PUZZLES = 10


def described_by(generator: str, parameters: str, seed: int) -> str:
    command = [generator, "--generate", "1", f"{parameters}#{seed}"]
    return subprocess.check_output(command, text=True).strip().split(":")[1]


def nonogram(side: int, seed: int) -> str:
    clues = described_by("sgt-pattern", f"{side}x{side}", seed).replace(".", " ").split("/")
    lines = [f"{clue or 0}\n" for clue in clues]
    return "".join(lines[side:]) + "\n" + "".join(lines[:side])


def slitherlink(side: int, seed: int) -> str:
    # A letter is a run of cells with no clue.
    described = described_by("sgt-loopy", f"{side}x{side}t0dh", seed)
    cells = re.sub("[a-z]", lambda letter: "." * (ord(letter[0]) - ord("a") + 1), described)
    return "".join(cells[at : at + side] + "\n" for at in range(0, side * side, side))


def neighbours(cell: Point) -> set[Point]:
    x, y = cell
    return {(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)}


def pieces(cells: set[Point]) -> Iterator[set[Point]]:
    while cells:
        piece, edge = set[Point](), {min(cells)}
        while edge:
            piece |= edge
            edge = {near for cell in edge for near in neighbours(cell)} & cells - piece
        yield piece
        cells = cells - piece


def makes_a_pool(sea: set[Point], cell: Point) -> bool:
    x, y = cell
    return any({(a, y), (x, b), (a, b)} <= sea for a in (x - 1, x + 1) for b in (y - 1, y + 1))


def random_sea(rng: random.Random, cells: set[Point]) -> set[Point]:
    """Eats into the land until each island is small enough for a size drawn for it."""
    sea = {rng.choice(sorted(cells))}
    most = {cell: rng.randint(2, 9) for cell in sorted(cells)}
    while True:
        large = [land for land in pieces(cells - sea) if len(land) > most[min(land)]]
        coast = [cell for land in large for cell in sorted(land) if neighbours(cell) & sea]
        coast = [cell for cell in coast if not makes_a_pool(sea, cell)]
        if not coast:
            break
        sea.add(rng.choice(coast))
    # That leaves too many islands of one cell.
    for cell in rng.sample(sorted(sea), len(sea)):
        beside = [len(land) for land in pieces(cells - sea) if land & neighbours(cell)]
        if beside == [1] and len(list(pieces(sea - {cell}))) == 1:
            sea.remove(cell)
    return sea


def nurikabe(side: int, seed: int) -> str:
    """Moves clues within their islands, to cells that a second solution floods, until none does."""
    rng = random.Random(seed)
    cells = {(x, y) for x in range(side) for y in range(side)}
    while True:
        sea = random_sea(rng, cells)
        islands = list(pieces(cells - sea))
        sizes = [len(island) for island in islands]
        if max(sizes) > 9 or sizes.count(1) * 3 > len(sizes):
            continue
        places = [rng.choice(sorted(island)) for island in islands]
        for _ in range(25):
            clues = dict(zip(places, sizes, strict=True))
            rows = ("".join(str(clues.get((x, y), 0)) for x in range(side)) for y in range(side))
            puzzle = "\n".join(rows) + "\n"
            others = [other for other in two_solutions("nurikabe", puzzle)[0] if other != sea]
            if not others:
                return puzzle
            cell = rng.choice(sorted(others[0] - sea))
            places = [cell if cell in it else at for at, it in zip(places, islands, strict=True)]


def write(make: Callable[[int, int], str], side: int) -> None:
    puzzles = [make(side, seed) for seed in range(1, PUZZLES + 1)]
    (FOLDER / f"{make.__name__}.txt").write_text("--\n".join(puzzles))


write(nonogram, 25)
write(slitherlink, 20)
write(nurikabe, 10)
