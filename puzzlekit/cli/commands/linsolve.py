"""The `linsolve` command."""

import json
import os
from typing import BinaryIO, cast

import click

from puzzlekit.cli import exits, flags
from puzzlekit.cli.help_format import Command
from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError, Undecided

EXAMPLES = [
    'echo "1 2 | 1; 3 4 | 3/2" | puzzlekit linsolve - --exact',
    'echo "1 1 0 | 1; 0 1 1 | 0" | puzzlekit linsolve - --mod 2',
    'echo "3 1 | 1 0; 5 2 | 0 1" | puzzlekit linsolve - --mod 26',
]


@click.command("linsolve", cls=Command, examples=EXAMPLES, short_help="Give the general solution of a linear system.")
@click.argument("name", metavar="FILE", type=click.Path(readable=False, allow_dash=True))
@click.option("--mod", "modulus", type=flags.Whole(), metavar="M", help="Solve in the integers mod M, prime or not.")
@click.option("--exact", is_flag=True, help="Solve in fractions, with no rounding.")
@flags.timeout("Give up after this long.")
@flags.as_json("Print one line of JSON for each right side.")
def command(name: str, modulus: int | None, exact: bool, timeout: float | None, as_json: bool) -> int:
    """Give every solution of Ax = b, or show why there is none.

    FILE is text, CSV or .npy, or - for standard input. Each row holds the coefficients of one equation and then its
    right side, so "1 2 | 1" is x + 2y = 1. Without --mod or --exact the system is solved in floating point.
    Several numbers after the | are several right sides, and each gets its own answer.
    """
    from puzzlekit.linalg import solve
    from puzzlekit.linalg.operands import valid_modulus
    from puzzlekit.linalg.text import writing
    from puzzlekit.linalg.text.reading import read_system

    if modulus is not None:
        valid_modulus(modulus)
        if exact:
            raise InputError("give --mod or --exact, not both; --mod is always exact")
    if "|" in name and not os.path.exists(name):
        raise InputError('linsolve reads a file; to type a system, pipe it: echo "1 2 | 3" | puzzlekit linsolve -')
    deadline, sides, answered, status = Deadline(timeout), 1, 0, exits.YES
    try:
        with click.open_file(name, "rb") as file:
            a, b = read_system(
                cast(BinaryIO, file), "integer" if modulus else "rational" if exact else "real", deadline
            )
        sides = b.shape[1] if b.ndim > 1 else 1
        for side in b.T if sides > 1 else [b]:
            solutions = solve(a, side, modulus, exact=exact, timeout=deadline.remaining)
            if as_json:
                click.echo(json.dumps(writing.as_json(solutions, deadline)))
            else:
                heading = ["\n" * bool(answered) + f"Right side {answered + 1} of {sides}"] if sides > 1 else []
                click.echo("\n".join([*heading, *writing.as_lines(solutions, side)]))
            answered, status = answered + 1, status if solutions.solvable else exits.NO
    except Undecided:
        keys = ["rank", "particular", "nullspace", "certificate"] + ["orders", "count"] * bool(modulus)
        unknown = json.dumps({"status": "unknown"} | dict.fromkeys(keys))
        click.echo("\n".join([unknown] * (sides - answered)) if as_json else "Undecided: time ran out.")
        return exits.UNDECIDED
    return status
