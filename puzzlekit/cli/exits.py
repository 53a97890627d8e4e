"""Exit statuses, and the one line that is said when a command fails."""

import errno
import os
import sys
import sysconfig
from pathlib import Path
from typing import IO

import click

from puzzlekit.errors import InternalFault, ModelError, PuzzlekitError, Undecided

YES, NO, BAD_INPUT, UNDECIDED, FAULT, INTERRUPTED = 0, 1, 2, 3, 4, 130
ON_WINDOWS = os.name == "nt"
_MEANT = {"--level": "--difficulty", "--size": "--n", "--solver": "--backend"}


def failed(error: BaseException) -> int:
    """Report an error and return its status. With PUZZLEKIT_DEBUG set, raise it again instead."""
    if os.environ.get("PUZZLEKIT_DEBUG"):
        raise error
    if is_closed_pipe(error):  # the reader has all that it wanted
        abandon(sys.stdout)
        return YES
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        error.show()
        return BAD_INPUT
    status, message = explained(error)
    try:
        sys.stdout.flush()
    except OSError:
        abandon(sys.stdout)
    note(f"puzzlekit: {message}")
    return status


def is_closed_pipe(error: BaseException) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument. It says that of a bad file name too."""
    invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (invalid and ON_WINDOWS)


def explained(error: BaseException) -> tuple[int, str]:
    match error:
        case KeyboardInterrupt() | click.Abort():
            return INTERRUPTED, "interrupted"
        case click.UsageError(ctx=click.Context() as ctx):
            return BAD_INPUT, _misuse(error, ctx)
        case click.ClickException():
            return BAD_INPUT, error.format_message()
        case Undecided():
            return UNDECIDED, str(error)
        case _ if _is_out_of_memory(error):
            return UNDECIDED, "memory ran out; try a smaller puzzle or another backend"
        case InternalFault():
            return FAULT, f"internal fault: {error}; please report this, with the command"
        case ModelError():
            return BAD_INPUT, f"{_authors_line(error.__cause__ or error)}{error}"
        case PuzzlekitError():
            return BAD_INPUT, str(error)
        case OSError():
            return BAD_INPUT, f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
    where = _authors_line(error) or "internal fault: "
    return FAULT, f"{where}{type(error).__name__}: {error}; set PUZZLEKIT_DEBUG=1 to see where"


def _is_out_of_memory(error: BaseException | None) -> bool:
    """A library that finds no room to load says so only in the system loader's words, under an error of its own."""
    if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM):
        return True
    if not isinstance(error, OSError | ImportError):
        return False
    return "failed to map segment" in str(error) or _is_out_of_memory(error.__cause__ or error.__context__)


def _misuse(error: click.UsageError, ctx: click.Context) -> str:
    """Click's complaint, worded like every other."""
    from difflib import get_close_matches

    named = f" {kind.name}" if (kind := ctx.meta.get("kind")) else ""
    see = f"see `{ctx.command_path}{named} --help`"
    known = [flag for param in ctx.command.get_params(ctx) for flag in param.opts]
    match error:
        case click.NoSuchOption(option_name=name) if (meant := _MEANT.get(name, f"-{name}")) in known:
            return f"there is no option {name}; did you mean {meant}?"
        case click.NoSuchOption(option_name=name) if not name.startswith("--") and "source" in known:
            return f"there is no option {name}; write it in full, or put -- before a puzzle that starts with a minus"
        case click.NoSuchOption(option_name=name):
            if close := get_close_matches(name, [flag for flag in known if flag.startswith("--")], n=1, cutoff=0.75):
                return f"there is no option {name}; did you mean {close[0]}?"
            if ctx.meta.get("left out") and not kind:
                return f"there is no option {name} here; a puzzle's own options need PUZZLE before the file"
            return f"there is no option {name} here; {see}"
        case click.MissingParameter(param=click.Parameter() as param):
            return f"{(param.metavar or param.human_readable_name).strip('[]')} is missing; {see}"
        case click.BadParameter(param=click.Option(opts=[*_, name], type=click.Choice())):
            return f"{name}: {error.message.rstrip('.')}"
        case click.BadParameter(param=click.Option(opts=[*_, name])):
            return f"{name} {error.message}"
    message = error.message.rstrip(".")
    if message.startswith("Got unexpected extra") and "source" in ctx.params:
        answer = "--answer before an answer, " * ("--answer" in known)
        return (
            f"there is more than one INPUT; put {answer}quotes round a puzzle with spaces, or several files in a folder"
        )
    return f"{message[0].lower()}{message[1:]}; {see}"


def note(text: str) -> None:
    """Write one line to standard error. It may quote a user's text, which must not steer the terminal."""
    line = "".join(each if each.isprintable() else " " if each.isspace() else "\ufffd" for each in text)
    try:
        print(line, file=sys.stderr, flush=True)
    except OSError:  # nobody reads the notes, which is no reason to stop the work
        abandon(sys.stderr)


def abandon(stream: IO[str]) -> None:
    """Otherwise Python tries again at exit to write what is left, and complains."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _authors_line(error: BaseException) -> str:
    """The last place in a plugin that the error came through."""
    from traceback import walk_tb

    found, library = "", sysconfig.get_path("stdlib")
    for frame, line in walk_tb(error.__traceback__):
        file, package = frame.f_code.co_filename, frame.f_globals.get("__name__", "").partition(".")[0]
        standard = file.startswith("<") or (file.startswith(library) and "site-packages" not in file)
        if not standard and package not in ("puzzlekit", "click", "numpy", "numba", "constraint", "__main__"):
            found = f"{Path(file).name}, line {line}: "
    return found
