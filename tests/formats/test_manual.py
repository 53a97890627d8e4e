import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs/reading.md").read_text("utf-8")


@pytest.mark.parametrize("example", re.findall(r"(?s)```python\n(.*?)```", PAGE), ids=lambda code: code.split()[3])
def test_the_examples_hold(example):
    exec(example, {})
