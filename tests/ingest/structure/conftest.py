import pytest

from citewell.ingest.parse import parse_file


@pytest.fixture
def parse(tmp_path):
    """Saves text or bytes under a name and parses that file."""

    def parse(content, name="document.txt", kind=None):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return parse_file(path, kind=kind)

    return parse


@pytest.fixture
def texts(parse):
    return lambda *args, **options: [passage.text for passage in parse(*args, **options).passages]


@pytest.fixture
def sections(parse):
    return lambda *args, **options: [passage.section for passage in parse(*args, **options).passages]
