import pytest

from packs.scaffold.writer import scaffold
from tests.batches import working_in


@pytest.fixture
def bikes(tmp_path):
    """The starter pack, in the working folder."""
    scaffold("bikes", tmp_path / "bikes")
    with working_in(tmp_path):
        yield tmp_path / "bikes"
