"""The compression of lz-string, in its base64 form, which f-puzzles uses for its links.

It is LZW on UTF-16 code units, with codes that grow by a bit whenever the dictionary doubles. A few kilobytes can
unpack to gigabytes, and neither lzstring nor py-lzstring on PyPI can stop at a limit, so it is written out here.
"""

from string import ascii_lowercase, ascii_uppercase, digits

from puzzlekit import InputError

_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "+/"
_BITS = {letter: f"{value:06b}" for value, letter in enumerate(_ALPHABET)} | {"-": "111111"}  # the form for addresses
_BYTE, _WIDE, _END = range(3)
"""The codes that bring a new character of 8 bits, one of 16 bits, and the end."""


def unpacked(packed: str, most: int) -> str:
    """The text, which may have at most so many characters."""
    if stray := next((letter for letter in packed if letter not in _BITS), None):
        raise InputError(f"the link is damaged: {stray!r} cannot be part of its data")
    bits, position = "".join(map(_BITS.__getitem__, packed)), 0

    def take(count: int) -> int:
        """A number is written with its lowest bit first."""
        nonlocal position
        if (position := position + count) > len(bits):
            raise InputError("the link is cut short; copy the whole of it")
        return int(bits[position - count : position][::-1], 2)

    words, pieces, length = ["", "", ""], list[str](), 0
    while (code := take(len(words).bit_length())) != _END:
        if code in (_BYTE, _WIDE):
            words.append(chr(take(8 if code == _BYTE else 16)))
            code = len(words) - 1
        if code > len(words) or (code == len(words) and not pieces):
            raise InputError("the link is damaged: its data cannot be unpacked")
        word = words[code] if code < len(words) else pieces[-1] + pieces[-1][0]
        if pieces:
            words.append(pieces[-1] + word[0])
        pieces.append(word)
        if (length := length + len(word)) > most:
            raise InputError(f"the link unpacks to more than the limit of {most:,} characters")
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def packed(text: str) -> str:
    raw = text.encode("utf-16-le")
    units = [chr(low | high << 8) for low, high in zip(raw[::2], raw[1::2], strict=True)]
    codes: dict[str, int] = {}
    unsent: set[str] = set()
    bits: list[str] = []
    known = 3  # the size of the reader's dictionary

    def put(number: int, count: int) -> None:
        bits.append(f"{number:0{count}b}"[::-1])

    def send(word: str) -> None:
        nonlocal known
        is_first, is_new = not bits, word in unsent
        put((_WIDE if ord(word) > 255 else _BYTE) if is_new else codes[word], known.bit_length())
        if is_new:
            put(ord(word), 16 if ord(word) > 255 else 8)
            unsent.remove(word)
        known += is_new + (not is_first)

    word = ""
    for unit in units:
        if unit not in codes:
            codes[unit] = len(codes) + 3
            unsent.add(unit)
        if word + unit in codes:
            word += unit
        else:
            send(word)
            codes[word + unit], word = len(codes) + 3, unit
    if word:
        send(word)
    put(_END, known.bit_length())
    stream = "".join(bits)
    stream += "0" * (6 - len(stream) % 6)
    letters = "".join(_ALPHABET[int(stream[at : at + 6], 2)] for at in range(0, len(stream), 6))
    return letters + "=" * (-len(letters) % 4)
