import pytest


@pytest.fixture
def corpus(tmp_path, monkeypatch, example_paper):
    """Makes `papers/` in the working folder. The papers differ in text, so that none can stand in for another."""
    monkeypatch.chdir(tmp_path)

    def make(count, broken=()):
        text = example_paper.read_text(encoding="utf-8")
        (tmp_path / "papers").mkdir()
        for number in range(count):
            content = text[:300] if number in broken else text.replace("snail", f"snail{number}")
            (tmp_path / "papers" / f"{number:02}.xml").write_text(content, encoding="utf-8")
        return sorted((tmp_path / "papers").iterdir())

    return make
