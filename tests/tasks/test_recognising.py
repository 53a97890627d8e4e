"""A link or a JSON record is enough: the kind need not be given."""

import json
from pathlib import Path

import pytest

import puzzlekit
from puzzlekit import InputError, convert, load, load_all, registry
from puzzlekit.tasks.recognising import kind_of
from puzzlekit_plugins.lines.slitherlink import Slitherlink

LOOP = "https://puzz.link/p?slither/3/3/8dgc"


@pytest.mark.parametrize("link", [LOOP, f"<{LOOP}>", LOOP.removeprefix("https://"), LOOP.replace("?", "?type=editor&")])
def test_a_link_is_enough(link):
    assert load(link) == load("slitherlink", LOOP)


def test_json_and_the_web_links_of_game_ids_name_their_kind(tmp_path):
    akari = load("akari")
    saved = tmp_path / "saved.json"
    saved.write_text(convert(akari, "json"))
    printed = puzzlekit.Generated(akari, puzzlekit.solve(akari).solution, "easy", 1).to_json()
    link = f"https://example.org/js/lightup.html#{convert(akari, 'tatham')}"
    assert [load(each) for each in (saved, saved.read_text(), printed, link)] == [akari] * 4


def test_a_text_may_mix_kinds_titles_and_lists():
    queens = load("queens")
    text = f"My favourites\n\nloops:\n1. [first]({LOOP})\n{json.dumps(json.loads(convert(queens, 'json')), indent=1)}"
    assert list(load_all(text)) == [load(LOOP), queens]


@pytest.mark.parametrize("rest", ["/5/5/abc", "/v:odd/5/5/", "_edit/5/5", ""])
def test_a_kind_that_no_plugin_reads_is_named(rest):
    with pytest.raises(InputError, match=r"for wagiri, a kind that no installed puzzle reads.*puzzlekit new wagiri"):
        load(f"https://puzz.link/p?wagiri{rest}")


def test_a_typed_board_is_never_guessed_at():
    with pytest.raises(InputError, match=r"line 2: .* does not say which kind"):
        list(load_all(f"{LOOP}\n123.\n3412\n2143\n4321"))


def test_a_record_cannot_name_a_file_to_run(tmp_path):
    (plugin := tmp_path / "plugin.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    with pytest.raises(InputError, match="no plugin of that name"):
        load({"format": "puzzlekit", "version": 1, "puzzle": str(plugin), "data": {}})
    assert list(tmp_path.iterdir()) == [plugin]


def test_a_subclass_does_not_take_its_parents_links():
    class Another(Slitherlink):
        pass

    assert kind_of(LOOP, {"another": Another, "slitherlink": Slitherlink}) is Slitherlink
    assert Another.known_as == ()


def test_a_plugin_may_recognise_the_links_of_another_site():
    class Elsewhere(Slitherlink):
        @classmethod
        def recognises(cls, text):
            return "example.org" in text

    assert kind_of("https://example.org/?load=abc", {"slitherlink": Slitherlink, "elsewhere": Elsewhere}) is Elsewhere


@pytest.mark.parametrize(
    ("other", "name"),
    [("Kuromasu", "kurodoko"), ("gokigen-naname", "slant"), ("pearl", "masyu"), ("Star Battle", "star-battle")],
)
def test_other_names_find_a_kind(other, name):
    assert load(other) == load(name)


def test_no_name_stands_for_two_kinds():
    for kind in registry.puzzles().values():
        for name in filter(None, (*kind.known_as, *kind.puzzlink, kind.tatham)):
            assert registry.puzzle_class(name) is kind, name


def test_the_module_paths_of_the_first_release_still_import():
    from puzzlekit_plugins.sudoku import Sudoku

    from puzzlekit_plugins import lights_out

    assert (Sudoku, lights_out.LightsOut) == (type(load("sudoku")), type(load("lights-out")))


def test_a_plugin_file_is_not_taken_for_a_source():
    with pytest.raises(InputError, match="no plugin file"):
        load(Path("missing.py"))
