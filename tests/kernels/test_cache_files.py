import os
import tempfile
from pathlib import Path

import pytest

from puzzlekit.kernels.cache_files import spare_folder

pytestmark = pytest.mark.skipif(os.name != "posix", reason="owners and modes are those of POSIX")


@pytest.fixture
def spare(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return Path(spare_folder())


def test_the_spare_folder_is_the_same_each_time(spare, tmp_path):
    assert list(tmp_path.iterdir()) == [spare] == [Path(spare_folder())]


def test_a_folder_that_others_can_write_is_refused(spare):
    spare.chmod(0o777)
    assert spare_folder() is None


def test_a_link_is_refused(spare):
    spare.symlink_to(spare.rename(spare.with_name("elsewhere")))
    assert spare_folder() is None


def test_another_users_folder_is_refused(spare, monkeypatch):
    stranger = os.getuid() + 1
    spare.rename(spare.with_name(f"puzzlekit-{stranger}"))
    monkeypatch.setattr(os, "getuid", lambda: stranger)
    assert spare_folder() is None
