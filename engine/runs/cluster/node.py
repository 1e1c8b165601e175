"""What runs on a node: it places calls in a folder of its own, and sends their files back."""

import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from engine.llm.recording import RECORDING_NAME
from engine.runs.build import code_digest
from engine.runs.cluster.cargo import Cargo
from engine.runs.crew import Outcome
from engine.runs.machine import hold_all_pools
from engine.runs.orders import Order, place, reply


class Node:
    def __init__(self, code: str) -> None:
        """Every release must keep this signature, so that any two can find out that they differ."""
        if code != code_digest():
            raise RuntimeError("its Tickline is another version than this one")

    def begin(self, cargo: Cargo, variables: dict[str, str]) -> None:
        """Keys come this way, since Ray stores a constructor's arguments and a runtime environment."""
        os.environ.update(variables)
        hold_all_pools()
        self._cargo, self._home = cargo, Path(tempfile.mkdtemp(prefix="tickline-"))
        cargo.unpack(self._home)
        os.chdir(self._home)

    def place(self, order: Order, recording: bytes | None) -> Outcome | BaseException:
        return reply(lambda: self._place(order, recording), order.settings)

    def leave(self) -> None:
        """Ray ends the process itself, once the command has let go of it."""
        shutil.rmtree(self._home, ignore_errors=True)

    def _place(self, order: Order, recording: bytes | None) -> Outcome:
        with tempfile.TemporaryDirectory(prefix=".", dir=self._home) as scratch:
            settings, folder = self._cargo.relocated(order.settings), Path(scratch, "call")
            if recording is not None:
                Path(scratch, RECORDING_NAME).write_bytes(recording)
                settings = settings.model_copy(update={"replay": scratch})
            outcome = place(replace(order, settings=settings).plan(), folder, given=order.settings)
            return replace(outcome, files={path.name: path.read_bytes() for path in folder.iterdir()})
