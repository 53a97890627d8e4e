import pytest

from puzzlekit.numerals import spoken_count


@pytest.mark.parametrize(
    ("count", "spoken"),
    [
        (10**21 - 1, "999,999,999,999,999,999,999"),
        (2**70, "2^70"),
        (6**60, "about 4.89×10^46"),
        (10**30 - 1, "about 1.00×10^30"),
        (3**100_000, "about 1.33×10^47712"),
    ],
    ids=range(5),
)
def test_a_count_is_given_in_full_as_a_power_of_two_or_rounded(count, spoken):
    assert spoken_count(count) == spoken
