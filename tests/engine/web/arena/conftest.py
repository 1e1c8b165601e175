import queue
from contextlib import suppress

import pytest

from engine.web.arena import routes
from engine.web.arena.link import BrowserSocket
from tests.engine.live.links import hurry


class InStep(BrowserSocket):
    """Each tick waits for the visitor's frame, so that a busy machine tears no holes in its speech."""

    def received(self):
        with suppress(queue.Empty):
            yield self._incoming.get(timeout=1)


@pytest.fixture
def hurried(monkeypatch):
    """For calls made by a `Visitor`."""
    hurry(monkeypatch, 10)
    monkeypatch.setattr(routes, "BrowserSocket", InStep)
