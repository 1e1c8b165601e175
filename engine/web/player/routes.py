"""The player's routes. A URL names a call that is known, and never a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from engine.server import LOOPBACK, Server, application, listen
from engine.web.player.audio import AUDIO_TYPES, find_audio, tile
from engine.web.player.call import read_call
from engine.web.player.listing import confined, read_listing
from engine.web.player.pages import call_page, page, run_view
from packs.inputs.errors import BadInput
from verifier.log.reader import LOG_NAME


def serve_player(root: Path, port: int = 0) -> Server:
    """Serves a call's or a run's folder on loopback."""
    player = _Player(root)
    routes = [Route("/", player.page), Route("/audio", player.audio), Route("/tile", player.tile)]
    return Server(application(routes), listen(LOOPBACK, port, "choose another --port"), "no-cache")


class _Player:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._listing = None if (root / LOG_NAME).exists() else read_listing(root)
        self._folders = self._listing.folders if self._listing else {".": root}
        if not self._listing:  # so that a damaged call is refused before the browser opens
            call_page(read_call(confined(root, root)), served=True)

    def page(self, request: Request) -> Response:
        listing, call_path = self._listing, request.query_params.get("call")
        if listing and call_path is None:
            return HTMLResponse(page(listing.name, run_view(listing, listing.intact), served=True))
        with self._folder(request) as folder:
            return HTMLResponse(call_page(read_call(folder), True, call_path if listing else None))

    def audio(self, request: Request) -> Response:
        with self._folder(request) as folder:
            if audio := find_audio(folder):
                return FileResponse(audio.path, media_type=AUDIO_TYPES[audio.path.name])
        raise HTTPException(HTTPStatus.NOT_FOUND)

    def tile(self, request: Request) -> Response:
        with self._folder(request) as folder:
            audio, number = find_audio(folder), request.query_params.get("number", "")
            if audio and number in map(str, range(audio.blocks)):
                return Response(tile(audio, int(number)), media_type="image/jpeg")
        raise HTTPException(HTTPStatus.NOT_FOUND)

    @contextmanager
    def _folder(self, request: Request) -> Iterator[Path]:
        """The requested call's folder. Damage that is found in it goes into the run's list."""
        call_path = request.query_params.get("call", ".")
        if call_path not in self._folders:
            raise HTTPException(HTTPStatus.NOT_FOUND)
        try:
            yield confined(self._folders[call_path], self._root)
        except BadInput as error:
            if self._listing:
                self._listing.mark_damaged(call_path, self._folders[call_path], str(error))
            problem = f"This call cannot be shown: {error}"
            raise HTTPException(HTTPStatus.UNPROCESSABLE_ENTITY, problem) from error
