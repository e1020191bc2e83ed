import pytest

from cca_toolkit._papers import citations_of, read_paper


@pytest.fixture
def read(tmp_path):
    """Reads text or bytes as a paper, from a file whose name does not give the format away."""

    def read(content):
        path = tmp_path / "paper"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_paper(path, "paper")

    return read


@pytest.fixture
def cite(read):
    return lambda content: citations_of(read(content))


@pytest.fixture
def links(cite):
    """Each segment with the ids of its references."""
    return lambda content: [(c.segment, [reference.id for reference in c.references]) for c in cite(content)]
