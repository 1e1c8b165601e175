"""The replay command: serves a call or a run, or writes it to files."""

import threading
import webbrowser
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from engine.cli.terminal import note, say
from engine.player.bundle import ROOM_BYTES, bundle
from engine.player.call import Call, read_call
from engine.player.exports import audacity_labels, webvtt
from engine.player.listing import Listing, confined, read_listing
from engine.player.pages import call_page
from engine.player.server import Server
from engine.player.site import Site
from engine.player.sound import AUDIO_TYPES
from engine.runs.folder import RESULT_NAME
from engine.runs.manifest import RUN_NAME
from packs.errors import BadInput
from verifier.reader import LOG_NAME

_OWN_NAMES = (LOG_NAME, RESULT_NAME, RUN_NAME, *AUDIO_TYPES)
_FORMATS: dict[str, Callable[[Call], bytes]] = {
    "--html": lambda call: call_page(call, served=False),
    "--labels": lambda call: audacity_labels(call).encode(errors="replace"),
    "--vtt": lambda call: webvtt(call).encode(errors="replace"),
}


def serve(path: Path, port: int, open_browser: bool) -> None:
    with Server(Site(_folder(path)), port) as server, suppress(KeyboardInterrupt):
        say(f"The player is at {server.url} until you press Ctrl-C")
        if open_browser:  # in a thread, since some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()


def export(path: Path, files: Mapping[str, Path], overwrite: bool) -> None:
    """`files` is by option, as in --html."""
    folder = _folder(path)
    _check(files, overwrite)
    if (folder / LOG_NAME).exists():
        call = read_call(confined(folder, folder))
        contents = {file: _FORMATS[option](call) for option, file in files.items()}
    else:
        contents = _of_run(read_listing(folder), files)
    for file, content in contents.items():
        _write(file, content)
        say(f"Wrote {file} ({len(content) / 1000:,.0f} kB)")


def _folder(path: Path) -> Path:
    if path.is_file() and path.name not in _OWN_NAMES:
        raise BadInput(f"{path} is not a call's or a run's folder; tickline import makes one of a recording")
    return path.parent if path.is_file() else path


def _check(files: Mapping[str, Path], overwrite: bool) -> None:
    if len({file.resolve() for file in files.values()}) < len(files):
        raise BadInput(f"{' and '.join(files)} each need a file of their own")
    for option, file in files.items():
        if file.is_dir() or any(parent.is_file() for parent in file.parents):
            raise BadInput(f"{option} needs a file, but {file} is a folder or lies under a file")
        if file.name in _OWN_NAMES:
            raise BadInput(f"{option} cannot write {file}: a call or a run keeps its own file by that name")
        if file.is_file() and not overwrite:
            raise BadInput(f"{file} exists already; add --overwrite to replace it")


def _of_run(listing: Listing, files: Mapping[str, Path]) -> dict[Path, bytes]:
    if others := [option for option in files if option != "--html"]:
        example = "".join(f", such as {folder}" for folder in list(listing.folders.values())[:1])
        raise BadInput(f"{others[0]} is for one call, and this is a run; name a call's folder{example}")
    content, count = bundle(listing)
    if count < len(listing.folders):
        note(
            f"Only {count} of {len(listing.folders)} calls fit in {ROOM_BYTES // 10**6} MB, failures first. "
            "The rest are listed; to write one of them, name its folder."
        )
    return {files["--html"]: content}


def _write(file: Path, content: bytes) -> None:
    """Whole or not at all. What is no plain file, such as a pipe, is written to and never replaced."""
    if file.exists() and not file.is_file():
        file.write_bytes(content)
        return
    file = file.resolve()
    file.parent.mkdir(parents=True, exist_ok=True)
    part = file.with_name(f".{file.name}.part")
    try:
        part.write_bytes(content)
        part.replace(file)
    finally:
        part.unlink(missing_ok=True)
