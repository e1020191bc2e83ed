import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from cca_toolkit._datasets import DATASETS, fetch_dataset, is_available, load_dataset
from cca_toolkit._datasets.origins import Origin, fetch_file, pinned_origins
from cca_toolkit._errors import InputError

CONTENT = b"Soil dries.\n"
ORIGIN = Origin(
    name="soil/train.txt",
    repository="ames/soil",
    commit="c0ffee",
    path="raw data/train.txt",
    sha256=hashlib.sha256(CONTENT).hexdigest(),
)


@pytest.fixture
def serve(monkeypatch, tmp_path):
    """Puts a file on a loopback mirror, and returns its path there."""
    root = tmp_path / "mirror"
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=root))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("CCA_DATA_MIRROR", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def put(origin, content):
        path = root / origin.repository / origin.commit / origin.path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    yield put
    server.shutdown()
    server.server_close()


def test_a_download_is_cached(serve, data_folder, tmp_path):
    served = serve(ORIGIN, CONTENT)
    path = fetch_file(ORIGIN)
    assert (path, path.read_bytes()) == (tmp_path / "cache/data/soil/train.txt", CONTENT)
    served.unlink()
    assert fetch_file(ORIGIN) == path


def test_a_damaged_copy_in_the_cache_is_replaced(serve, data_folder):
    serve(ORIGIN, CONTENT)
    fetch_file(ORIGIN).write_bytes(CONTENT[:4])
    assert fetch_file(ORIGIN).read_bytes() == CONTENT


def test_the_users_folder_comes_before_the_cache(serve, publish):
    serve(ORIGIN, CONTENT)
    fetch_file(ORIGIN)
    publish(ORIGIN.name, "My own copy.")
    assert fetch_file(ORIGIN).read_text() == "My own copy."


@pytest.mark.parametrize(("content", "cause"), [(b"Other text.", "does not match its hash"), (None, "HTTP 404")])
def test_a_failed_download_is_one_line_and_leaves_no_file(serve, data_folder, tmp_path, content, cause):
    if content:
        serve(ORIGIN, content)
    with pytest.raises(InputError, match=rf"\A[^\n]*{cause}[^\n]*CCA_DATA/soil/train.txt.\Z"):
        fetch_file(ORIGIN)
    assert [path for path in (tmp_path / "cache").rglob("*") if path.is_file()] == []


def test_a_cache_that_cannot_be_written_is_named(serve, data_folder, tmp_path):
    serve(ORIGIN, CONTENT)
    (tmp_path / "cache").write_text("a file, not a folder")
    with pytest.raises(InputError, match="Set CCA_CACHE"):
        fetch_file(ORIGIN)


def test_the_address_without_a_mirror_is_the_pinned_commit(monkeypatch):
    monkeypatch.delenv("CCA_DATA_MIRROR")
    assert ORIGIN.url == "https://raw.githubusercontent.com/ames/soil/c0ffee/raw%20data/train.txt"


def test_exactly_the_files_of_the_catalog_are_pinned():
    assert {file for info in DATASETS.values() for files in info.files.values() for file in files} == set(
        pinned_origins()
    )


def test_a_dataset_is_available_once_all_its_files_are(publish):
    publish("acl-arc-paragraph/train.tsv", "x")
    assert not is_available("acl-arc-paragraph")
    publish("acl-arc-paragraph/test.tsv", "x")
    assert is_available("acl-arc-paragraph")


def test_the_pinned_hashes_are_those_of_the_real_files(real_data):
    for name, origin in pinned_origins().items():
        assert hashlib.sha256((real_data / name).read_bytes()).hexdigest() == origin.sha256, name


def test_a_real_dataset_is_fetched_by_name(real_data, serve, data_folder):
    for (name,) in DATASETS["acl-arc"].files.values():
        serve(pinned_origins()[name], (real_data / name).read_bytes())
    assert not is_available("acl-arc")
    assert [path.name for path in fetch_dataset("acl-arc")] == ["train.jsonl", "dev.jsonl", "test.jsonl"]
    assert is_available("acl-arc")
    assert len(load_dataset("acl-arc", "test")) == 139
