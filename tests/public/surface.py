"""Everything that a program may rely on, a line for each. `python -m tests.public.surface` rewrites the lists."""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path

import click

from puzzlekit import codes, registry
from puzzlekit.backends.options import OpenChoices
from puzzlekit.cli import puzzlekit as commands
from puzzlekit.generating.proposals import generating_options
from puzzlekit.puzzle.options import fields, options_of
from puzzlekit.tasks.comparing import Entry
from puzzlekit.tasks.standings import Standing
from puzzlekit_plugins.numbers.sudoku import variants

MODULES = (
    "",
    ".answers",
    ".backends",
    ".codes",
    ".fields",
    ".formats",
    ".formats.puzzlink",
    ".formats.tatham",
    ".limits",
    ".linalg",
    ".render",
    ".testing",
)
MADE_BY_USERS = (
    "Cell Chance Deadline Explanation Fact GameId Grade Grid InputError Legend Link Mark Model MovingRooms Record "
    "Scene Slot Sparse Stencil Step"
)
"""The other classes are handed out or subclassed, and their constructors are not public."""
HANDED_OUT = [["answers", "Lines"], ["fields", "Clues"]]
RULE_MEMBERS = "allows cell_counts cells colour distinct draw frame holds key lengths n name number_counts numbers "
RULE_MEMBERS += "rule says sign text width"
"""What is promised of the classes from which rules of sudoku are made. Their other members serve the bundled rules."""
DECLARED_CODES = (codes.PuzzLink, codes.Tatham)


def python():
    for module in (import_module(f"puzzlekit{name}") for name in MODULES):
        for name in sorted(module.__all__):
            yield from _described(f"{module.__name__}.{name}", getattr(module, name))
    yield from _described("puzzlekit.Comparison.results[0]", Entry)
    yield from _described("puzzlekit.Standings.results[0]", Standing)
    for name in variants.__all__:
        whole, *members = _described(f"{variants.__name__}.{name}", getattr(variants, name))
        yield whole
        yield from (line for line in members if line.partition("(")[0].rpartition(".")[2] in RULE_MEMBERS.split())


def flags():
    context = click.Context(commands, **commands.context_settings)
    yield from (" ".join(["puzzlekit", *param.opts]) for param in commands.get_params(context))
    for name in commands.list_commands(context):
        for param in commands.get_command(context, name).params:
            words = [*param.opts, *param.secondary_opts] if isinstance(param, click.Option) else [param.metavar]
            yield " ".join(["puzzlekit", name, *filter(None, words), *_choices(getattr(param.type, "choices", ()))])


def plugins():
    for entry in registry.entries():
        if entry.package != "puzzlekit-framework":
            continue
        if entry.role == "backend":
            yield f"backend {entry.name}"
            for key, spec in entry.cls.options.items():
                # Open choices are whatever this machine has installed, so they are no promise.
                is_fixed = isinstance(spec, tuple) and not isinstance(spec, OpenChoices)
                yield " ".join([f"backend {entry.name}:{key}", *_choices(spec if is_fixed else ())])
            continue
        yield from (f"{entry.name} stores {field.name}" for field in fields(entry.cls))
        for verb, options in (("loads", options_of(entry.cls)), ("generates", generating_options(entry.cls))):
            for name, option in options.items():
                yield " ".join([entry.name, verb, f"with {name}: {option.type.__name__}", *_choices(option.choices)])


LISTS = {Path(__file__).with_name(f"{lines.__name__}.txt"): lines for lines in (python, flags, plugins)}


def extended(listed, found):
    """The listed signatures that still hold, since the function has only gained a default, or options at its end."""
    return {line for line in listed for other in found if other.replace("=None", "", 1) == line} | {
        line
        for line in listed
        for longer in found
        if longer.startswith(f"{line[:-1]}, ") and re.fullmatch(r"(, (\*|\w+=[^=]+?))+\)", longer[len(line) - 1 :])
    }


def _choices(choices):
    return ["|".join(map(str, choices))] if choices else []


def _described(name, thing):
    if not inspect.isclass(thing):
        yield name + (_parameters(thing) if inspect.isfunction(thing) else "")
        return
    is_declared = thing.__module__.split(".")[1] in ("answers", "codes", "fields")
    made = thing.__name__ in MADE_BY_USERS.split() or (is_declared and name.split(".")[-2:] not in HANDED_OUT)
    yield name + (_parameters(thing.__init__ if issubclass(thing, DECLARED_CODES) else thing) if made else "")
    ours = [each for each in thing.__mro__ if each.__module__.startswith("puzzlekit")]
    members = {member for each in ours for member in (*vars(each), *inspect.get_annotations(each))}
    members |= {member for each in ours for member in _assigned(each)}
    for member in sorted(each for each in members if not each.startswith("_")):
        value = getattr(thing, member, None)
        yield f"{name}.{member}" + (_parameters(value) if inspect.isfunction(value) or inspect.ismethod(value) else "")


def _assigned(cls):
    """The attributes that its methods set."""
    nodes = ast.walk(ast.parse(inspect.getsource(cls)))
    stored = (node for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store))
    return {node.attr for node in stored if getattr(node.value, "id", None) == "self"}


def _parameters(function):
    """Names, kinds and plain defaults, without the types."""
    listed = [
        each.replace(annotation=each.empty, default=each.default if _is_plain(each) else ...)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self" and not each.name.startswith("_")
    ]
    return str(inspect.Signature(listed)).replace("Ellipsis", "...")


def _is_plain(parameter):
    return parameter.default is parameter.empty or isinstance(parameter.default, int | float | str | tuple | None)


if __name__ == "__main__":
    for path, lines in LISTS.items():
        found, listed = list(lines()), path.read_text(encoding="utf-8").splitlines()
        earlier = sorted(extended(set(listed).difference(found), found))
        path.write_text("".join(f"{line}\n" for line in found + earlier), encoding="utf-8")
