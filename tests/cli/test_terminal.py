from puzzlekit.cli.terminal import wrapped


def test_a_wide_character_takes_two_columns_and_the_indent_is_kept():
    assert wrapped("  - 数独 数独 数独", 14) == "  - 数独 数独\n    数独"


def test_a_word_is_never_cut():
    assert wrapped("exactly 1234567890.", 8) == "exactly\n1234567890."
