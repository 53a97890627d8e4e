"""Find puzzles and backends among the installed plugins, importing no more of them than a name needs."""

import inspect
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from importlib import metadata, util
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, TypeAlias

import pluggy

from puzzlekit import hooks
from puzzlekit.backends.base import Backend
from puzzlekit.errors import InputError, ModelError, PuzzlekitError, Unsupported, nearest
from puzzlekit.puzzle.base import Puzzle

Role: TypeAlias = Literal["puzzle", "backend"]
BASES: dict[Role, type] = {"puzzle": Puzzle, "backend": Backend}
REPLACEABLE = "puzzlekit.replaceable"
"""The entry points of what was bundled after the first release. A user may already have a plugin of the same name."""


@dataclass(frozen=True)
class Entry:
    """A puzzle or backend that a plugin gave, or a plugin that failed, which has no role."""

    name: str
    role: Role | None
    point: metadata.EntryPoint
    cls: Any = None
    fault: str | None = None

    @property
    def source(self) -> str:
        return self.point.value

    @property
    def package(self) -> str:
        return self.point.dist.name if self.point.dist else self.source


def puzzle_class(name: str) -> type[Puzzle]:
    """The puzzle with a registered name, or the one in a Python file (`FILE.py:NAME` if it has several)."""
    path, _, chosen = name.rpartition(":") if ".py:" in name else (name, "", "")
    found: type[Puzzle] = _from_file(Path(path).resolve(), chosen) if path.endswith(".py") else _find("puzzle", name)
    return found


def puzzles() -> dict[str, type[Puzzle]]:
    """Every installed puzzle that works, by name."""
    return {entry.name: entry.cls for entry in entries() if entry.role == "puzzle" and not entry.fault}


def puzzle_named(name: str) -> type[Puzzle] | None:
    """The installed puzzle with exactly that name. It is never a file's, so the name may come from a user's input."""
    try:
        found: type[Puzzle] = _find("puzzle", name)
    except InputError:
        return None
    return found if found.name == name else None


def family(kind: type[Puzzle]) -> tuple[str, str]:
    """The name and the docstring of the folder within its package that holds a puzzle. Without one, both are empty."""
    folder = kind.__module__.rpartition(".")[0]
    about = paragraphs(sys.modules[folder])[0] if "." in folder and folder in sys.modules else ""
    return (folder.rpartition(".")[2].replace("_", " "), about) if about else ("", "")


def other_names(kind: type[Puzzle]) -> list[str]:
    return [name for name in kind.known_as if _letters(name) != _letters(kind.name)]


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def title(kind: type[Puzzle]) -> str:
    """The heading of a page: "Star Battle", and "KenKen" where the class spells its one word so."""
    for name in kind.known_as:
        if _letters(name) == _letters(kind.name):
            return name
    return kind.__name__ if kind.__name__.lower() == kind.name else kind.name.replace("-", " ").title()


def paragraphs(cls: type | ModuleType) -> list[str]:
    """What a plugin says of itself in its docstring, with each paragraph on one line."""
    return [" ".join(paragraph.split()) for paragraph in inspect.cleandoc(cls.__doc__ or "").split("\n\n")]


def summary(cls: type) -> str:
    """The first sentence of its docstring, without the full stop."""
    return paragraphs(cls)[0].partition(". ")[0].removesuffix(".")


def backend_class(name: str) -> type[Backend]:
    backend: type[Backend] = _find("backend", name)
    if why := backend.unavailable():
        raise Unsupported(f"the {name} backend is unavailable: {why}", why)
    return backend


@cache
def entries() -> tuple[Entry, ...]:
    """Everything installed, by name."""
    installed = _settled(_entry_points())
    bundled = [_unless_replaced(entry, installed) for entry in _settled(_entry_points(REPLACEABLE))]
    return tuple(sorted(installed + bundled, key=lambda entry: entry.name))


@cache
def _find(role: Role, name: str) -> Any:
    wanted = name.lower()
    for entry in _settled(point for point in _entry_points() if point.name == wanted):
        if (entry.role, entry.name) == (role, wanted) and not entry.fault:
            return entry.cls
    for point in (point for point in _entry_points(REPLACEABLE) if point.name == wanted):
        # Only a user's own plugins can replace it, so the other bundled ones need not be imported.
        theirs = _settled(each for each in _entry_points() if each.dist is not point.dist)
        for entry in (_unless_replaced(each, theirs) for each in _load(point)):
            if entry.role == role and not entry.fault:
                return entry.cls
    for entry in sorted(entries(), key=lambda entry: entry.fault is not None):
        if entry.name == wanted and entry.role in (role, None):
            if entry.fault:
                raise InputError(f"the plugin {name} from {entry.source} cannot be used: {entry.fault}")
            return entry.cls
    if role == "puzzle":
        return _by_other_name(name)
    known = {entry.name for entry in entries() if entry.role == role}
    raise InputError(f"there is no {role} called {name!r}; {nearest(name, known)}")


def _by_other_name(name: str) -> type[Puzzle]:
    """A space is as good as a hyphen. A puzzle's own name comes first, then players' and other programs' names."""
    kinds, known = puzzles().values(), puzzles()
    others = [(each, kind) for kind in kinds for each in kind.known_as]
    for kind in kinds:
        others += [(each, kind) for each in (*vars(kind).get("puzzlink", ()), vars(kind).get("tatham")) if each]
    for each, kind in others:
        known.setdefault(_hyphenated(each), kind)
    if _hyphenated(name) in known:
        return known[_hyphenated(name)]
    advice = nearest(name, known)
    advice = advice if advice.endswith("?") else "`puzzlekit list` shows them all"
    raise InputError(f"there is no puzzle called {name!r:.120}; {advice}")


def _hyphenated(name: str) -> str:
    return "-".join(name.lower().split())


@cache
def _entry_points(group: str = "puzzlekit") -> tuple[metadata.EntryPoint, ...]:
    return tuple(_all_entry_points().select(group=group))


_all_entry_points = cache(metadata.entry_points)  # reading them is the slow part of finding a plugin


def _unless_replaced(entry: Entry, installed: Iterable[Entry]) -> Entry:
    for rival in installed:
        if rival.name == entry.name and rival.role in (entry.role, None):
            return Entry(entry.name, entry.role, entry.point, fault=f"the one from {rival.package} takes its place")
    return entry


def _settled(points: Iterable[metadata.EntryPoint]) -> list[Entry]:
    """Load plugins. A name that two of them give goes to the one whose entry point has that name, else to neither."""
    claims: dict[tuple[Role | None, str], dict[object, tuple[Entry, bool]]] = {}
    for point in points:
        for entry in _load(point):
            rivals = claims.setdefault((entry.role, entry.name), {})
            if entry.cls not in rivals or point.name == entry.name:
                rivals[entry.cls or entry] = entry, point.name == entry.name
    settled = []
    for rivals in claims.values():
        named = [entry for entry, is_named in rivals.values() if is_named]
        for entry, _ in rivals.values():
            others = [rival.source for rival, _ in rivals.values() if rival is not entry]
            if others and entry.role and named != [entry]:
                clash = f"its name clashes with the {entry.role} from {' and '.join(others)}; uninstall or rename one"
                entry = Entry(entry.name, entry.role, entry.point, fault=clash)
            settled.append(entry)
    return settled


@cache
def _load(point: metadata.EntryPoint) -> list[Entry]:
    # One at a time: pluggy's own loader stops at the first plugin that raises, and does not say which it was.
    try:
        with redirect_stdout(sys.stderr):  # what a plugin prints as it loads must not get among the results
            return _offered(point)
    except (Exception, SystemExit) as error:
        return [Entry(point.name, None, point, fault=_one_line(error))]


@cache
def extensions(hook: str) -> tuple[Any, ...]:
    """All that other packages return from a hook of a puzzle's own, which is named `puzzlekit_KIND_WHAT`.

    A plugin that fails adds nothing, and `puzzlekit list` says why.
    """
    ours = {point.dist for point in _entry_points() if point.module.startswith("puzzlekit.")}
    theirs = {point.value: point for point in _entry_points() if point.dist not in ours}
    working = (point for point in theirs.values() if all(entry.role for entry in _load(point)))
    return tuple(each for point in working for each in _extending(_manager(point)).get(hook, ()))


@cache
def _manager(point: metadata.EntryPoint) -> pluggy.PluginManager:
    manager = pluggy.PluginManager("puzzlekit")
    manager.add_hookspecs(hooks)
    manager.register(point.load())
    return manager


def _extending(manager: pluggy.PluginManager) -> dict[str, list[Any]]:
    """What a plugin returns from each hook that starts with the name of an installed puzzle."""
    points = (*_entry_points(), *_entry_points(REPLACEABLE))
    starts = tuple(f"puzzlekit_{point.name.replace('-', '_')}_" for point in points)
    callers = {name: caller for name, caller in vars(manager.hook).items() if name.startswith(starts)}
    return {name: [each for listed in caller() for each in listed] for name, caller in callers.items()}


def _offered(point: metadata.EntryPoint) -> list[Entry]:
    manager, module = _manager(point), point.load()
    unspecified = {name for name, caller in vars(manager.hook).items() if not caller.has_spec()}
    extended = _extending(manager) if unspecified else {}
    if unspecified - extended.keys():
        manager.check_pending()  # the only way to hear of a misspelt hook
    found = []
    for role in BASES:
        for classes in getattr(manager.hook, f"puzzlekit_{role}s")():
            found += [_entry(cls, role, point) for cls in classes]
    if not found and isinstance(module, ModuleType):
        found = [_entry(cls, "puzzle", point) for cls in _puzzles_in(module).values()]
    if not found and not extended:
        hook = "no function puzzlekit_puzzles() or puzzlekit_backends() marked with @hookimpl"
        raise ModelError(f"it defines no puzzle, and has {hook}")
    return found


def _entry(cls: Any, role: Role, point: metadata.EntryPoint) -> Entry:
    """Raise here, against its own plugin, whatever would otherwise stop a command that looks at every plugin."""
    if not (isinstance(cls, type) and issubclass(cls, BASES[role])):
        raise ModelError(f"puzzlekit_{role}s() must return subclasses of {BASES[role].__name__}, not {cls!r}")
    name = getattr(cls, "name", None)
    if not isinstance(name, str) or name != name.lower():
        raise ModelError(f"{cls.__name__}.name must be text in lower case, not {name!r}")
    if issubclass(cls, Backend):
        cls.unavailable()
    return Entry(name, role, point, cls)


@cache
def _from_file(path: Path, chosen: str) -> type[Puzzle]:
    if not path.is_file():
        raise InputError(f"there is no plugin file {path}")
    spec = util.spec_from_file_location(hooks.FILE_MODULE + path.stem.replace(".", "_"), path)
    assert spec
    assert spec.loader
    module = sys.modules[spec.name] = util.module_from_spec(spec)  # where dataclasses and type hints look for it
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise ModelError(f"{path.name} failed to import: {_one_line(error)}") from error
    if not (puzzles := _puzzles_in(module)):
        raise ModelError(f"{path.name} defines no subclass of Puzzle")
    if chosen in puzzles or (not chosen and len(puzzles) == 1):
        return puzzles[chosen or next(iter(puzzles))]
    raise InputError(f"say which puzzle in the file to use, as {path.name}:NAME; {nearest(chosen, puzzles)}")


def _puzzles_in(module: ModuleType) -> dict[str, type[Puzzle]]:
    """The puzzles that a module defines itself, by name. A base class with no rules is left out if others are there."""
    classes = [each for each in vars(module).values() if isinstance(each, type) and issubclass(each, Puzzle)]
    own = [each for each in classes if each.__module__ == module.__name__]
    return {each.name: each for each in [each for each in own if each._has_rules()] or own}


def _one_line(error: BaseException) -> str:
    text = " ".join(str(error).split())
    return text if isinstance(error, PuzzlekitError) else f"{type(error).__name__}: {text}"
