"""Reads tick logs, and refuses any that is truncated or damaged."""

import codecs
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from packs.inputs.errors import BadInput, validated
from verifier.log.migration import earlier_findings
from verifier.log.schema import FORMAT, VERSION, Closing, Header, Log, Tick

LOG_NAME = "ticks.jsonl"
MAX_LINE_BYTES = 16_000_000
MAX_LOG_BYTES = 256_000_000

_Records = Iterator[tuple[str, dict[str, Any]]]  # each line's location, for messages, and its object


def read_log(path: Path) -> Log:
    with json_lines(path) as records:
        header = _header(records, path)
        ticks: list[Tick] = []
        for where, record in records:
            if "end_reason" in record:
                closing = validated(Closing, record, where)
                if closing.ticks != len(ticks):
                    raise BadInput(f"{where}: the log should have {closing.ticks} ticks but has {len(ticks)}")
                if next(records, None):
                    raise BadInput(f"{where}: the log goes on after its closing line")
                return Log(header, ticks, closing, earlier_findings(header, path.parent))
            ticks.append(validated(Tick, record, where))
            if ticks[-1].t != len(ticks) - 1:
                raise BadInput(f"{where}: expected tick {len(ticks) - 1} but found tick {ticks[-1].t}")
    raise BadInput(f"{path} is cut off: it has no closing line after {len(ticks)} ticks")


def read_header(path: Path) -> Header:
    with json_lines(path) as records:
        return _header(records, path)


@contextmanager
def json_lines(path: Path) -> Iterator[_Records]:
    try:
        if path.stat().st_size > MAX_LOG_BYTES:
            raise BadInput(f"{path} is larger than the limit of {MAX_LOG_BYTES:,} bytes")
        with path.open("rb") as file:
            yield _records(file, path)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error


def _header(records: _Records, path: Path) -> Header:
    where, record = next(records, (str(path), None))
    if record is None:
        raise BadInput(f"{where} is cut off: it is empty")
    if record.get("format") != FORMAT:
        raise BadInput(f"{where}: not the header of a Tickline log")
    if record.get("version") not in range(1, VERSION + 1):
        raise BadInput(
            f"{where}: the log has version {record.get('version')}, and this release reads "
            f"versions 1 to {VERSION}; upgrade Tickline"
        )
    return validated(Header, record, where)


def _records(file: BinaryIO, path: Path) -> _Records:
    for number, line in enumerate(iter(partial(file.readline, MAX_LINE_BYTES + 1), b""), 1):
        where = f"{path}, line {number}"
        if len(line) > MAX_LINE_BYTES:
            raise BadInput(f"{where}: longer than the limit of {MAX_LINE_BYTES:,} bytes")
        if not line.strip():
            continue
        try:
            record = json.loads(line.removeprefix(codecs.BOM_UTF8).decode())
        except (ValueError, RecursionError) as error:
            unfinished = not line.endswith(b"\n") and not isinstance(error, RecursionError)
            cause = "the log is cut off in mid-line" if unfinished else "not a log's line of UTF-8 JSON"
            raise BadInput(f"{where}: {cause}") from error
        if not isinstance(record, dict):
            raise BadInput(f"{where}: not a JSON object")
        yield where, record
