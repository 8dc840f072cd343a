import pytest


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    """Each test has an empty current folder, and keeps its indexes beside that."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    for name in ["HOME", "XDG_CACHE_HOME"]:
        monkeypatch.setenv(name, str(tmp_path / "home"))
