import pytest

from puzzlekit.formats.records import records
from puzzlekit_plugins.arithmetic.alphametic import Alphametic
from puzzlekit_plugins.arithmetic.fill_in import FillIn


@pytest.mark.parametrize(
    ("kind", "text", "meant"),
    [
        (FillIn, "口口×ロ＝ﾛ囗", "□□ × □ = □□"),
        (FillIn, "口2ー1ロ＝35", "□2 - 1□ = 35"),
        (FillIn, "口2 一 1口十口=35", "□2 - 1□ + □ = 35"),
        (FillIn, "数学一学=口0", "数学 - 学 = □0"),
        (FillIn, "一心一意×3=口口", "一心一意 × 3 = □□"),
        (FillIn, "一+一=口", "一 + 一 = □"),
        (FillIn, "　口口\n一　口\nーーー\n　口口", "  □□\n-  □\n----\n  □□"),
        (Alphametic, "ABーC=DE", "AB - C = DE"),
        (Alphametic, "口+口=回", "口 + 口 = 回"),
        (Alphametic, "一十+十一=二十一", "一十 + 十一 = 二十一"),
        (Alphametic, "コーヒー+ケーキ=セット", "コーヒー + ケーキ = セット"),
    ],
)
def test_a_letter_is_a_sign_only_where_it_was_typed_for_one(kind, text, meant):
    (record,) = records(text.splitlines(), kind.split)
    assert kind.read(text).write() == kind.read(record.text).write() == kind.read(meant).write() == meant
