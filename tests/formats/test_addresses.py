import pytest

from puzzlekit.errors import InputError
from puzzlekit.formats import GameId, Link
from puzzlekit.formats.addresses import is_game_id, is_link

PAGE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/keen.html#"


@pytest.mark.parametrize(
    ("text", "game"),
    [(" 4de:a_7a,d2s2\r\n", None), ('"4de:a_7a,d2s2"', None), (PAGE + "4de%3Aa_7a%2Cd2s2", "keen")],
)
def test_game_ids(text, game):
    parsed = GameId.parse(text)
    assert is_game_id(text)
    assert (str(parsed), parsed.kind, parsed.fields(1, 3)) == ("4de:a_7a,d2s2", game, ["a_7a", "d2s2", ""])


@pytest.mark.parametrize("text", ["6dh#seed", "7x7#12", "4#123456789012345", PAGE + "4%23123"])
def test_a_seed_is_refused_with_the_way_to_the_id(text):
    assert is_game_id(text)
    with pytest.raises(InputError, match=r"random seed.*Specific"):
        GameId.parse(text)


@pytest.mark.parametrize("text", ["1#2", "mod: 3", "12:3=4", "1" * 81 + ":1", "https://example.org/p#top", "101/010"])
def test_other_text_is_no_address(text):
    assert not is_game_id(text)
    assert not is_link(text)


@pytest.mark.parametrize(
    ("params", "shape", "options"),
    [
        ("10x7i30m2Ld1", (7, 10), {"i": "30", "m": "2", "L": "", "d": "1"}),
        ("3x3xkmd2db", (3, 3), {"x": "", "k": "", "m": "d2", "d": "b"}),
        ("6dnm", (6, 6), {"d": "n", "m": ""}),
        ("9x", (9, 9), {"x": ""}),
    ],
)
def test_parameters(params, shape, options):
    game = GameId(params, "")
    assert (game.shape, game.options("imLdxk")) == (shape, options)


@pytest.mark.parametrize(
    "text",
    [
        "https://puzz.link/p?akari/3/2/h.i",
        "http://pzv.jp/p.html?akari_edit/3/2/h.i/",
        "<https://pzprxs.vercel.app/p?type=editor&akari/3/2/h.i>",
        "puzz.link/p?akari%2F3%2F2%2Fh.i",
        "https://puzz.link/p.html?akari_play/3/2/h.i&utm_source=x,,",
    ],
)
def test_links(text):
    assert is_link(text)
    assert Link.parse(text) == Link("akari", (2, 3), "h.i")


@pytest.mark.parametrize(
    "link", [Link("akari", (1, 2), "g."), Link("a", (2, 3), "1/0", "f"), Link("hitori", (1, 3), "%2f")]
)
def test_links_read_back(link):
    assert Link.parse(str(link)) == link
    assert not str(link).endswith(".")


@pytest.mark.parametrize(
    ("read", "says"),
    [
        (lambda: Link.parse("https://puzz.link/p?slither/v:/5/5/a"), "variant of slither"),
        (lambda: Link.parse("https://puzz.link/p?slither/f/5/5/a").check_flags(f="every point"), "every point"),
        (lambda: Link.parse("https://puzz.link/p?slither/5"), "cut short"),
        (lambda: Link.parse("https://puzz.link/p?slither/501/5/a"), "limit"),
        (lambda: Link.parse("https://puzz.link/p?type=editor&pzprv3/slither/2/2"), "saved game"),
        (lambda: GameId("9999x2", "").shape, "limit"),
        (lambda: GameId("5x5q", "").options("d"), "parameter q"),
        (lambda: GameId("5", "a").fields(2), "cut short"),
    ],
)
def test_refusals(read, says):
    with pytest.raises(InputError, match=says):
        read()
