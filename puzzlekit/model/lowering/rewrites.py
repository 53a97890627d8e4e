"""Say a structured constraint with simpler ones, for a backend that does not take it as it is."""

import numpy as np

from puzzlekit.linalg.matrices import Sparse, Stencil, listed
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering import families
from puzzlekit.model.lowering.affine import Affine, end_to_end, total
from puzzlekit.model.lowering.builder import Builder, filled
from puzzlekit.model.places import side_by_side
from puzzlekit.model.structures import Machine


def congruence(builder: Builder, system: families.Congruence) -> None:
    """Each equation's remainder is 0."""
    unknowns, members = (np.array(each, dtype=np.int64) for each in (system.variables, system.members))
    builder.require(residues(builder, system.matrix, unknowns, system.target, system.modulus), "==", members)


def equations(builder: Builder, matrix: Sparse | Stencil, unknowns: Ints, modulus: int) -> Affine:
    """The left side of each equation, with its coefficients reduced."""
    entries = listed(matrix)
    order = np.argsort(entries.rows, kind="stable")
    rows, lengths = entries.rows[order], np.bincount(entries.rows, minlength=entries.shape[0])
    places = rows, np.arange(len(rows)) - (np.cumsum(lengths) - lengths)[rows]
    shape = entries.shape[0], int(lengths.max(initial=0))
    variables, coefficients = np.full(shape, -1), np.zeros(shape, np.int64)
    variables[places], coefficients[places] = unknowns[entries.cols[order]], entries.values[order]
    reach = builder.form(unknowns).reach * modulus * shape[1]
    return Affine(variables, coefficients % modulus, np.zeros(shape[0], np.int64), 0).widened(reach)


def residues(builder: Builder, matrix: Sparse | Stencil, unknowns: Ints, target: Ints, modulus: int) -> Affine:
    """(matrix × unknowns - target) mod modulus."""
    sums = equations(builder, matrix, unknowns, modulus) - Affine.of_constants(target.astype(np.int64), modulus)
    return builder.operate("%", sums, filled(modulus, len(sums)))


def automaton(builder: Builder, family: families.Automaton) -> None:
    """The state after each value is looked up from the one before."""
    builder.require(acceptance(builder, family.variables, family.machine) + -1, "==", family.members)


def acceptance(builder: Builder, rows: Ints, machine: Machine) -> Affine:
    """1 for each row of variables that the machine accepts, else 0."""
    count, stuck, width = len(rows), len(machine.following), len(machine.symbols) + 1
    # One more state is a dead end, and column 0 is for any value that is no symbol.
    following = np.full((stuck + 1, width), stuck)
    following[:-1, 1:] = np.where(machine.following < 0, stuck, machine.following)
    options, state = builder.constants(following.ravel()), filled(0, count)
    for column in rows.T:
        read = [builder.reify(builder.form(column) + -symbol, "==") for symbol in machine.symbols]
        steps = [each.times(np.full(count, number), width) for number, each in enumerate(read, 1)]
        state = builder.element(options, total([state.times(np.full(count, width), width), *steps]))
    return builder.element(builder.constants(np.append(machine.accepting, False).astype(np.int64)), state)


def all_different(builder: Builder, family: families.AllDifferent) -> None:
    """Each pair differs."""
    first, second = np.triu_indices(family.variables.shape[1], 1)
    rows, pairs = np.nonzero(family.variables[:, second] >= 0)
    reach = int(abs(family.offsets).max(initial=1))

    def side(columns: Ints) -> Affine:
        offsets = Affine.of_constants(family.offsets[rows, columns[pairs]], reach)
        return total([builder.form(family.variables[rows, columns[pairs]]), offsets])

    builder.require(side(first) - side(second), "!=", family.members[rows])


def loop(builder: Builder, family: families.Loop) -> None:
    """A loop is the border between an inside and an outside that are each in one piece, and neither is empty.

    That also keeps it from touching itself: were the four faces round a corner a checkerboard, a path joining the two
    inside would cut the two outside apart. Saying so for each corner as well helps the search.
    """
    rows, cols = family.grid
    for edges, member in zip(family.variables, family.members.tolist(), strict=True):
        across, down = edges[: (rows + 1) * cols].reshape(rows + 1, cols), edges[(rows + 1) * cols :]
        down = down.reshape(rows, cols + 1)
        outside, always = builder.constants(np.arange(2))
        faces = np.full((rows + 2, cols + 2), outside)
        for col in range(cols):  # a face is inside if an odd number of lines lie to its left
            crossed = builder.reify(builder.form(faces[1:-1, col]) - builder.form(down[:, col]), "!=")
            faces[1:-1, col + 1] = builder.variables(crossed)
        lines = builder.form(np.append(across, down[:, -1]))
        before, after = np.append(faces[:-1, 1:-1], faces[1:-1, -2]), np.append(faces[1:, 1:-1], faces[1:-1, -1])
        parted = builder.reify(builder.form(before) - builder.form(after), "!=")
        builder.require(parted - lines, "==", np.full(len(lines), member))

        inside = builder.form(faces[1:-1, 1:-1].ravel())
        builder.require(-inside.summed(1, len(inside)) + 1, "<=", np.array([member]))
        nw, ne, sw, se = (builder.form(faces[r : r + rows + 1, c : c + cols + 1].ravel()) for r, c in np.ndindex(2, 2))
        twist = total([nw, se, -ne, -sw])
        builder.require(end_to_end([twist, -twist]) + -1, "<=", np.full(2 * len(twist), member))

        for nodes, pairs in [
            (faces[1:-1, 1:-1].ravel(), side_by_side(rows, cols)),
            (builder.variables(-builder.form(faces.ravel()) + 1), side_by_side(rows + 2, cols + 2)),
        ]:
            variables = np.append(nodes, np.full(len(pairs), always))[None]
            builder.constraints.append(families.Connected(variables, np.array([member]), pairs))
