"""Links and game IDs in the forms that other programs write."""

import shutil
import subprocess
from dataclasses import dataclass

import pytest

import puzzlekit
from puzzlekit import InputError, Puzzle, convert, load


@pytest.mark.parametrize(
    ("name", "theirs", "text"),
    [
        ("hitori", "https://puzz.link/p?hitori/2/2/@1%2", ". 1\n. 2"),
        ("slitherlink", "https://puzz.link/p?net=coop&key=a-b&variant=false&slither/2/2/gd", ".3\n.."),
        ("akari", "2x2r:a1b", ".1\n.."),
        ("sudoku", "2j:1c,b__", "1.\n..\nregions:\nAA\nBB"),
        ("sudoku", "3j:1h,f______", "1..\n...\n...\nregions:\nAAA\nBBB\nCCC"),
    ],
)
def test_what_other_programs_write_is_read(name, theirs, text):
    assert convert(load(name, theirs)) == text


def test_a_link_of_skyscrapers_holds_givens():
    link = "https://puzz.link/p?skyscrapers/3/3/g2pj1j"
    assert load("skyscrapers", link).givens == (((1, 1), 1),)
    assert convert(load("skyscrapers", link), "puzzlink") == link


def test_a_link_that_is_marked_as_a_variant_is_refused():
    with pytest.raises(InputError, match="variant=true"):
        load("slitherlink", "https://puzz.link/p?type=editor&variant=true&slither/2/2/gd")


def test_a_plugin_is_told_that_it_reads_no_link_of_its_own_kind():
    @dataclass(frozen=True)
    class Shikaku(Puzzle):
        pass

    @dataclass(frozen=True)
    class Akari(Puzzle):
        pass

    with pytest.raises(InputError, match="the plugin shikaku reads none"):
        load(Shikaku, "https://puzz.link/p?shikaku/2/2/4i")
    with pytest.raises(InputError, match="add 'lightup' to its puzzlink"):
        load(Akari, "https://puzz.link/p?lightup/2/2/j")


def test_a_killer_with_a_cage_of_one_cell_has_no_game_id():
    with pytest.raises(InputError, match="cage of one cell, such as that at r1c1"):
        convert(load("sudoku", "cages: ABBB/CCCC/DDDD/EEEE; sums: A=1 B=9 C=10 D=10 E=10"), "tatham")


def opens(puzzle, folder):
    """Whether Simon Tatham's program opens our ID, or None if we write none."""
    if not (program := shutil.which(f"sgt-{puzzle.tatham}", path="/usr/games")):
        pytest.skip("Simon Tatham's puzzles are not installed")
    try:
        line = convert(puzzle, "tatham") + "\n"
    except InputError:
        return None
    done = subprocess.run([program, "--save", "game"], input=line, text=True, cwd=folder, capture_output=True)
    return done.returncode == 0 or done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_solo_opens_every_generated_killer(seed, tmp_path):
    assert opens(puzzlekit.generate("sudoku", killer=True, n=[6, 9][seed % 2], seed=seed).puzzle, tmp_path) is True


@pytest.mark.parametrize(
    ("name", "cell"), [("akari", "."), ("binairo", "."), ("hitori", "1"), ("nonogram", "#"), ("slitherlink", ".")]
)
def test_a_game_opens_each_small_board_that_has_an_id(name, cell, tmp_path):
    sizes = (2, 4, 6) if name == "binairo" else (1, 2, 3)
    boards = [str([[cell] * cols] * rows) for rows in sizes for cols in sizes]
    assert {opens(load(name, board), tmp_path) for board in boards} - {None} == {True}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sudoku", "2jx:d,b__"),
        ("sudoku", "2jk:d,b__,b__,3a3a"),
        ("nonogram", "2x1:/1/5"),
        ("binairo", "6x16u:zzzv"),
        ("hashi", "4x4m2:3o"),
    ],
)
def test_no_id_is_written_that_its_game_refuses(name, text):
    with pytest.raises(InputError, match="convert to text or json"):
        convert(load(name, text), "tatham")
