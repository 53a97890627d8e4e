"""A whole puzzle on one line: a game ID of Simon Tatham's puzzles, or a puzz.link link."""

import re
from dataclasses import dataclass, field

from puzzlekit.cleaning.characters import plain, quoted
from puzzlekit.cleaning.lines import is_aside, is_title, setting
from puzzlekit.errors import InputError
from puzzlekit.formats.board import Shape, checked_shape

_PARAMS = r"[1-9][0-9]{0,9}(?:[A-Za-z][A-Za-z0-9]{0,40})?"
_ID = re.compile(rf"({_PARAMS}):([\w,./-]*)", re.ASCII)
# A bare 1#2 is a row of a board, so a seed counts only after a size or a difficulty, or when it is long.
_SEED = re.compile(rf"(?:[0-9]+x[0-9]+\w*|[0-9]+[a-z]*d[a-z]+)#\w+|{_PARAMS}#[0-9]{{9,}}")
_PAGE = re.compile(rf"(?:\w+://|www\.)([^\s#]*)#({_PARAMS}(?::|#|%3[Aa]|%23)\S*)")
_SIZE = re.compile(r"([0-9]+)(?:x([0-9]+))?(.*)")
_OPTION = re.compile(r"(d)([a-z])|(m)(d[0-9])|([A-Za-z])([0-9]*)")

_HOSTS = r"(?:www\.)?(?:puzz\.link|pzv\.jp|pzprxs\.vercel\.app|pzplus\.tck\.mn)"
_LINK = re.compile(rf"(?:(?:https?://)?{_HOSTS}/[\w.]*|https?://[^\s?#]+/p(?:\.html)?)\?(\S*)", re.IGNORECASE)
_OPTIONS = re.compile(r"(?:[\w.-]{1,40}=[^&]*&)*")  # such as type=editor& before the kind
_QUERY = re.compile(
    r"([\w-]{1,40}?)(?:_edit|_play)?/(?:v:([^/]*)/)?(?:([^/0-9][^/]*)?/)?([0-9]{1,30})/([0-9]{1,30})(?:/(.*))?"
)

_LABEL_OR_TIME = re.compile(r"\w+:(?:[0-5][0-9](?:[ap]m)?,?)?")
"""A sentence that starts with 3: or 9:30 has no game ID in it."""
_BOARD_FIRST = re.compile("[0-9.]{60}")  # as on each of the millions of lines of a collection
_EMBEDDED = re.compile(
    rf"(?<![\w./])(?:https?://|{_HOSTS})(?:[^\s\"'<>()\[\]`|,;#]*#[\w%:,./-]+|[^\s\"'<>()\[\]`|,;]*)"
)
# Among other words, a short 10:30am is no game ID.
_EMBEDDED_ID = re.compile(
    r"(?<![\w:/.#-])(?:[1-9][0-9]{0,2}x[0-9]\w{0,40}:|[1-9][0-9]?[a-z]{0,5}:(?=[\w,./]{12}))[\w,./]++(?!:)"
)


def _unwrapped(text: str) -> str:
    """Without the quotes, brackets and empty fields that mail and spreadsheets put round an address."""
    text = plain(text).strip()
    wrapped = text.startswith(('"', "'", "<", "`", "http")) or text.endswith((",,", ";"))
    return text.rstrip(",;\t").strip("\"'<>`") if wrapped else text


def addresses_in(line: str) -> list[str]:
    """The links and game IDs on a line, be it a sentence, an item of a list or a row of a table."""
    if _BOARD_FIRST.match(line):
        return []
    line = plain(line)
    first, *rest = line.split(maxsplit=1) or [""]
    is_address = is_link(first) or (is_game_id(first) and not (rest and _LABEL_OR_TIME.fullmatch(first)))
    if is_address and (not rest or rest[0].startswith("#") or is_title(rest[0])):
        return [first]
    if line.lstrip().startswith(("#", "//")) or is_aside(line):
        return []
    found = [word for word in _EMBEDDED.findall(line) if is_link(word) or _PAGE.fullmatch(word)]
    if not found and setting(line) in (None, "link", "game"):  # a part's value may look like an ID
        found = [word.removesuffix(".") for word in _EMBEDDED_ID.findall(line) if re.search("[A-Za-z/]", word)]
    return list(dict.fromkeys(found))  # Markdown may give a link as its own label


def is_game_id(text: str) -> bool:
    """Is the text meant as a game ID, even if a faulty one?"""
    return (":" in text or "#" in text) and any(form.fullmatch(_unwrapped(text)) for form in (_ID, _SEED, _PAGE))


def is_link(text: str) -> bool:
    """Is the text meant as a puzz.link link, even if a faulty one?"""
    return "?" in text and _LINK.fullmatch(_unwrapped(text)) is not None


def kind_in_link(text: str) -> str:
    """What the site calls the puzzle of a link, even if the rest of the link cannot be read."""
    query = _options_and_query(text)[1]
    if not (found := re.match(r"([\w-]{1,40}?)(?:_edit|_play)?(?:/|$)", query)):
        raise InputError(f"the link is cut short or damaged: {quoted(query)} is not KIND/WIDTH/HEIGHT/BODY")
    return found[1].lower()


def _options_and_query(text: str) -> tuple[str, str]:
    if not (link := _LINK.fullmatch(_unwrapped(text))):
        raise InputError(f"{quoted(text.strip())} is not a link such as https://puzz.link/p?KIND/5/5/BODY")
    options = _OPTIONS.match(link[1])
    assert options
    query = re.split("[&#]", link[1][options.end() :])[0]
    if "/" not in query:  # otherwise a % belongs to the body
        from urllib.parse import unquote

        query = unquote(query).removesuffix("=")
    if query.startswith("pzprv"):
        raise InputError("this link holds a saved game; open it and copy the puzzle's link from File > Export URL")
    return options[0], query


def _side(shape: Shape) -> int:
    if shape[0] != shape[1]:
        raise InputError(f"the board is {shape[0]}×{shape[1]}; a variant that is not square is not supported")
    return shape[0]


@dataclass(frozen=True)
class GameId:
    """`params:description`. `kind` is the game's name where a web link gave it."""

    params: str
    description: str
    kind: str | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return f"{self.params}:{self.description}"

    @classmethod
    def parse(cls, text: str) -> "GameId":
        text, kind = _unwrapped(text), None
        if page := _PAGE.fullmatch(text):
            from urllib.parse import unquote

            kind = page[1].rstrip("/").rpartition("/")[2].partition(".")[0][:30].lower() or None
            text = unquote(page[2])
        if found := _ID.fullmatch(text):
            return cls(found[1], found[2], kind)
        if re.match(rf"{_PARAMS}#", text):
            raise InputError(
                f"{quoted(text)} is a random seed, not a puzzle; open it in the game and copy the game ID from "
                "Game > Specific, or from the link 'by game ID' on the web page"
            )
        raise InputError(f"{quoted(text)} is not a game ID, which looks like 5x5:description")

    @property
    def shape(self) -> Shape:
        """Rows and columns, from `WxH` or `N`."""
        width, height, _ = self._split()
        return checked_shape(int(height or width), int(width))

    @property
    def n(self) -> int:
        """The size of a board that must be square."""
        return _side(self.shape)

    def options(self, known: str) -> dict[str, str]:
        """The letters after the size, each with its value or "". A letter that is not in `known` is refused."""
        pairs = [[part for part in found if part] for found in _OPTION.findall(self._split()[2])]
        options = {letter: "".join(value) for letter, *value in pairs}
        if unknown := [letter for letter in options if letter not in known]:
            raise InputError(f"the game ID has the parameter {unknown[0]}, so it is for another puzzle or variant")
        return options

    def fields(self, least: int, most: int | None = None) -> list[str]:
        """The description's comma-separated fields, with "" for optional ones that are absent."""
        fields, most = self.description.split(","), most or least
        if not least <= len(fields) <= most:
            fault = "cut short" if len(fields) < least else "too long"
            wanted = str(least) if least == most else f"{least} to {most}"
            raise InputError(f"the game ID is {fault}: it needs {wanted} comma-separated parts, not {len(fields)}")
        return fields + [""] * (most - len(fields))

    def _split(self) -> tuple[str, ...]:
        if not (found := _SIZE.fullmatch(self.params)):
            raise InputError(f"{quoted(self.params)} does not start with a size such as 5x5")
        return found.groups("")


@dataclass(frozen=True)
class Link:
    """`https://puzz.link/p?KIND/FLAGS/COLS/ROWS/BODY`, where flags are rare."""

    kind: str
    shape: Shape
    """Rows and columns, as everywhere else, though the link gives the columns first."""
    body: str
    flags: str = ""

    def __str__(self) -> str:
        path = "/".join(str(part) for part in (self.kind, self.flags, *self.shape[::-1], self.body) if part)
        # Chat programs drop punctuation from the end of a link, so the site closes such a one with a slash.
        return f"https://puzz.link/p?{path}{'' if path[-1].isalnum() else '/'}"

    @classmethod
    def parse(cls, text: str) -> "Link":
        """Read a link. One marked `v:` has rules that it does not state, and is refused."""
        options, query = _options_and_query(text)
        if re.search(r"(?i)(?:^|&)variant=(?!(?:false|0)?&)", options):
            raise InputError("the link is marked as a variant (variant=true), whose rules it does not state")
        if not (found := _QUERY.fullmatch(query.replace("/v%3A", "/v:").replace("%2B", "+"))):
            raise InputError(f"the link is cut short or damaged: {quoted(query)} is not KIND/WIDTH/HEIGHT/BODY")
        kind, variant, flags, cols, rows, body = found.groups()
        if variant is not None:
            raise InputError(
                f"the link is marked as a variant of {kind} ({quoted('v:' + variant)}), which is not supported"
            )
        return cls(kind.lower(), checked_shape(int(rows), int(cols)), (body or "").removesuffix("/"), flags or "")

    @property
    def n(self) -> int:
        """The size of a board that must be square."""
        return _side(self.shape)

    def check_flags(self, allowed: str = "", **variants: str) -> None:
        """Refuse a flag that is not allowed, by the name that `variants` gives it."""
        for flag in self.flags:
            if flag not in allowed:
                name = variants.get(flag, f"with the flag {flag!r}")
                raise InputError(f"the link is for a variant of {self.kind} that is not supported: {name}")
