"""The `linsolve` command."""

import json
from typing import BinaryIO

import click

from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError, Undecided


@click.command("linsolve", short_help="Give the general solution of a linear system.")
@click.argument("file", type=click.File("rb"))
@click.option("--mod", "modulus", type=int, metavar="M", help="Solve in the integers mod M, prime or not.")
@click.option("--exact", is_flag=True, help="Solve in fractions, with no rounding.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--timeout", type=float, metavar="SECONDS", help="Give up after this long.")
@click.pass_context
def command(
    ctx: click.Context, file: BinaryIO, modulus: int | None, exact: bool, as_json: bool, timeout: float | None
) -> None:
    """Give every solution of Ax = b, or show why there is none.

    FILE is text, CSV or .npy, or - for standard input. Each row holds the coefficients of one equation and then its
    right side. Without --mod or --exact the system is solved in floating point.

    \b
    Example, for x + 2y = 1 and 3x + 4y = 3/2:
      echo "1 2 | 1; 3 4 | 3/2" | puzzlekit linsolve - --exact
    """
    from puzzlekit.linalg import solve
    from puzzlekit.linalg.operands import valid_modulus
    from puzzlekit.linalg.text import writing
    from puzzlekit.linalg.text.reading import read_system

    if modulus is not None:
        valid_modulus(modulus)
        if exact:
            raise InputError("give --mod or --exact, not both; --mod is always exact")
    deadline = Deadline(timeout)
    try:
        a, b = read_system(file, "integer" if modulus else "rational" if exact else "real", deadline)
        solutions = solve(a, b, modulus, exact=exact, timeout=deadline.remaining)
        text = (
            json.dumps(writing.as_json(solutions, deadline)) if as_json else "\n".join(writing.as_lines(solutions, b))
        )
        status = 0 if solutions.solvable else 1
    except Undecided:
        unknown = dict.fromkeys(
            ["rank", "particular", "nullspace", "certificate"] + ["orders", "count"] * bool(modulus)
        )
        text = json.dumps({"status": "unknown"} | unknown) if as_json else "Undecided: time ran out."
        status = 3
    click.echo(text)
    ctx.exit(status)
