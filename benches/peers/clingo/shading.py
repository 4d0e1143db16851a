"""Solves the puzzle on standard input with clingo, by the encoding GENRE.lp.

Prints the seconds that grounding and solving took, with uniqueness proved, and then the shaded
cells in reading order, as `x,y`.
"""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import clingo

Point = tuple[int, int]


def nonogram(puzzle: str) -> Iterator[str]:
    rows, columns = (part.splitlines() for part in puzzle.split("\n\n"))
    yield f"size({len(columns)}, {len(rows)})."
    for kind, lines, length in (("row", rows, len(columns)), ("column", columns, len(rows))):
        for at, line in enumerate(lines):
            runs = [run for run in map(int, line.split()) if run > 0]
            earliest, slack = 0, length - sum(runs) - len(runs) + 1
            for index, run in enumerate(runs):
                yield f"run({kind}({at}), {index}, {run}, {earliest}, {earliest + slack})."
                earliest += run + 1


def digits(puzzle: str) -> dict[Point, int]:
    rows = enumerate(puzzle.splitlines())
    return {(x, y): int(c) for y, row in rows for x, c in enumerate(row) if c.isdigit()}


def size(puzzle: str) -> str:
    rows = puzzle.splitlines()
    return f"size({len(rows[0])}, {len(rows)})."


def slitherlink(puzzle: str) -> Iterator[str]:
    clues = {(2 * x + 1, 2 * y + 1): n for (x, y), n in digits(puzzle).items()}
    yield size(puzzle)
    yield f"highest{max(clues, key=clues.__getitem__)}."
    yield from (f"clue({x}, {y}, {n})." for (x, y), n in clues.items())


def nurikabe(puzzle: str) -> Iterator[str]:
    yield size(puzzle)
    yield from (f"clue({x}, {y}, {n})." for (x, y), n in digits(puzzle).items() if n > 0)


FACTS: dict[str, Callable[[str], Iterator[str]]] = {
    "nonogram": nonogram,
    "slitherlink": slitherlink,
    "nurikabe": nurikabe,
}


def two_solutions(genre: str, puzzle: str) -> tuple[list[set[Point]], float]:
    """Up to two sets of shaded cells, and the seconds that clingo took to find them."""
    program = Path(__file__).with_name(f"{genre}.lp").read_text() + "".join(FACTS[genre](puzzle))
    control = clingo.Control(["--models=2"])
    models = []
    started = time.perf_counter()
    control.add("base", [], program)
    control.ground([("base", [])])
    control.solve(on_model=lambda model: models.append(model.symbols(shown=True)))
    seconds = time.perf_counter() - started
    cells = [{(s.arguments[0].number, s.arguments[1].number) for s in model} for model in models]
    return cells, seconds


def main() -> None:
    solutions, seconds = two_solutions(sys.argv[1], sys.stdin.read())
    if len(solutions) != 1:
        sys.exit("the puzzle has no solution, or several")
    print(seconds)
    print(*(f"{x},{y}" for y, x in sorted((y, x) for x, y in solutions[0])))


if __name__ == "__main__":
    main()
