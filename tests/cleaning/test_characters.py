from puzzlekit.formats import plain_text


def test_plain_text_keeps_lines_powers_and_drawings():
    assert plain_text("\ufeff１\u00a0٣\u200b\r\n2²＋e\u0301\r═") == "1 3\n2²+é\n═"
