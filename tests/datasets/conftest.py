import pytest


@pytest.fixture(autouse=True)
def no_real_origin(monkeypatch, tmp_path):
    """A file that a test forgot is then an error, not a download: this scheme has no transport."""
    monkeypatch.setenv("CCA_DATA_MIRROR", "nowhere://origin")
    monkeypatch.setenv("CCA_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("CCA_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def publish(data_folder):
    def write(name, text):
        path = data_folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    return write
