"""All that the player shows of one call."""

from dataclasses import dataclass
from pathlib import Path

from engine.explain.diagnosis import Diagnosis, diagnose
from engine.player.markers import Marker, markers
from engine.player.script import Row, script
from verifier.log import Log
from verifier.reader import LOG_NAME, read_log
from verifier.transcript import transcript


@dataclass(frozen=True)
class Call:
    folder: Path
    log: Log
    rows: list[Row]
    markers: list[Marker]
    diagnosis: Diagnosis

    @property
    def duration_s(self) -> float:
        return self.log.seconds(len(self.log.ticks))


def read_call(folder: Path) -> Call:
    log = read_log(folder / LOG_NAME)
    lines, diagnosis = transcript(log), diagnose(log)
    return Call(folder, log, script(log, lines), markers(log, lines, diagnosis), diagnosis)
