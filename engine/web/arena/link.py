"""The browser's end of a call. Each way, a binary message is 20 ms of 16-bit samples at 8 kHz."""

import asyncio
import json
import queue
import threading
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from starlette.websockets import WebSocket, WebSocketDisconnect

from audio.samples import FRAME_MS, Samples, from_pcm16, level_dbfs, sample_count, silence, to_pcm16
from engine.live.link import LinkEnded, LinkOutput
from engine.llm.faults import Outage
from verifier.log.schema import EndReason

Frame = str | bytes

_MAX_QUEUED = 200  # messages; beyond these, TCP holds a flood back
# uvicorn raises RuntimeError once it has failed a connection itself, as for an oversized message.
_CLOSED = (WebSocketDisconnect, RuntimeError)


async def receive_frame(websocket: WebSocket) -> Frame | None:
    """A message of either type, or None once the connection has closed."""
    message = await websocket.receive()
    frame: Frame | None = message.get("bytes") if message.get("text") is None else message["text"]
    return frame


async def send_frame(websocket: WebSocket, frame: Frame) -> None:
    """Drops the message if the connection has closed, which `receive_frame` reports."""
    with suppress(*_CLOSED):
        await (websocket.send_bytes(frame) if isinstance(frame, bytes) else websocket.send_text(frame))


HANG_UP = "hang-up"
FRAME_BYTES = 2 * sample_count(FRAME_MS)
STALLED_TICKS = 2000 // FRAME_MS  # a browser that sends nothing is sent nothing, so no backlog forms
LOST_TICKS = 15_000 // FRAME_MS

TARGET_FRAMES = 60 // FRAME_MS  # the depth of the jitter buffer
MAX_FRAMES = 3000 // FRAME_MS  # a call loop that stalled catches up on the frames that came meanwhile
_WINDOW = 1000 // FRAME_MS
_QUIET_DBFS = -45


class BrowserSocket:
    """Bridges a WebSocket on the server's event loop to the call loop's thread, which must never wait.

    `pump` runs on the event loop, and the other methods on any thread.
    """

    def __init__(self, websocket: WebSocket) -> None:
        self._websocket, self._loop = websocket, asyncio.get_running_loop()
        self._incoming: queue.SimpleQueue[Frame | None] = queue.SimpleQueue()
        self._outgoing: asyncio.Queue[Frame | None] = asyncio.Queue()

    def send(self, message: Mapping[str, Any] | bytes) -> None:
        frame = message if isinstance(message, bytes) else json.dumps(message)
        self._loop.call_soon_threadsafe(self._outgoing.put_nowait, frame)

    def received(self) -> Iterator[Frame | None]:
        """The messages that have come so far. None follows the last message of a closed connection."""
        return (self._incoming.get() for _ in range(self._incoming.qsize()))

    def close(self) -> None:
        """Closes after the messages that are still to be sent."""
        self._loop.call_soon_threadsafe(self._outgoing.put_nowait, None)

    async def pump(self) -> None:
        """Carries messages both ways until `close`."""
        reading = asyncio.create_task(self._read())
        while (frame := await self._outgoing.get()) is not None:
            await send_frame(self._websocket, frame)
        reading.cancel()
        with suppress(*_CLOSED):
            await self._websocket.close()

    async def _read(self) -> None:
        while (frame := await receive_frame(self._websocket)) is not None:
            self._incoming.put(frame)
            while self._incoming.qsize() >= _MAX_QUEUED:
                await asyncio.sleep(FRAME_MS / 1000)
        self._incoming.put(None)


class ArenaStopped(Outage):
    pass


class BrowserLost(Outage):
    pass


class BrowserLink:
    def __init__(self, socket: BrowserSocket, stopping: threading.Event) -> None:
        self._socket, self._stopping = socket, stopping
        self._buffer = JitterBuffer()
        self._unheard = 0  # ticks since the last packet
        self._hung_up = False

    def open(self) -> None:
        self._socket.send({"type": "connected"})

    def exchange(self, heard: Samples) -> LinkOutput:
        if self._stopping.is_set():
            raise _dropped(ArenaStopped("the arena was stopped"))
        if not self._hung_up:
            self._receive()
        if self._unheard > LOST_TICKS:
            raise _dropped(BrowserLost("the browser stopped sending sound"))
        if self._unheard <= STALLED_TICKS:
            self._socket.send(to_pcm16(heard).astype("<i2").tobytes())
        said = self._buffer.take()
        if said is None and self._hung_up:  # only now, so that the last words are heard
            raise LinkEnded("caller_hung_up")
        return LinkOutput(silence(len(heard)) if said is None else said)

    def close(self) -> None:
        self._socket.close()

    def _receive(self) -> None:
        self._unheard += 1
        for frame in self._socket.received():
            if frame is None:
                raise _dropped(BrowserLost("the browser closed the connection"))
            if frame == HANG_UP:
                self._hung_up = True
                return
            self._take(frame)

    def _take(self, frame: Frame) -> None:
        if not (isinstance(frame, bytes) and len(frame) == FRAME_BYTES):
            problem = f"a message was neither {FRAME_BYTES} bytes of sound nor '{HANG_UP}'"
            raise _dropped(BrowserLost(problem), "junk_frames")
        self._buffer.add(from_pcm16(np.frombuffer(frame, "<i2")))
        self._unheard = 0


def _dropped(cause: Outage, reason: EndReason = "connection_lost") -> LinkEnded:
    """The agent is not at fault, so the call has no verdict."""
    return LinkEnded(reason, str(cause), cause)


class JitterBuffer:
    """For the person's audio. scripts/jitter.js is its counterpart for the agent's.

    Depth that stays unused for a whole second is excess delay, from a burst or from clock drift.
    The excess is removed by halving pauses. Where there is no pause, one frame a second is dropped.
    """

    def __init__(self) -> None:
        self._frames: deque[Samples] = deque(maxlen=MAX_FRAMES)
        self._filling = True
        self._depths: list[int] = []
        self._surplus = 0

    def __len__(self) -> int:
        return len(self._frames)

    def add(self, frame: Samples) -> None:
        self._frames.append(frame)

    def take(self) -> Samples | None:
        """None after an underrun, until the buffer has refilled to its target depth."""
        self._filling = len(self) < (TARGET_FRAMES if self._filling else 1)
        self._depths.append(len(self))
        if self._filling:
            self._depths, self._surplus = [], 0
            return None
        overdue = len(self._depths) == _WINDOW
        if (
            self._surplus > 0
            and len(self) > TARGET_FRAMES
            and (overdue or level_dbfs(self._frames[0]) < _QUIET_DBFS)
        ):
            self._frames.popleft()
            self._surplus -= 1
        if overdue:
            self._surplus, self._depths = min(*self._depths, len(self)) - TARGET_FRAMES, []
        return self._frames.popleft()
