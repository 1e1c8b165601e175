"""Plays the model's audio, and truncates each interrupted item to what the caller heard."""

from base64 import b64decode
from dataclasses import dataclass, field

from audio.samples import RATE, Samples
from engine.call.context import CallContext
from engine.live.link import LinkEnded, Playout, TranscribedSpan
from engine.live.realtime.codec import Codec
from engine.live.realtime.connection import Connection
from engine.llm.completion import MAX_REPLY_CHARS
from engine.llm.json_fields import Json, as_count, as_text
from engine.llm.messages import well_formed

Part = tuple[str, int]  # an item, and the index of its content


@dataclass
class _ItemAudio:
    response: str
    codec: Codec
    positions: list[range] = field(default_factory=list)  # positions in the playout
    whole: bool = False
    transcript: str | None = None
    ticks: range = range(0)  # in which it has been played

    def samples_before(self, position: int) -> int:
        return sum(len(range(each.start, min(each.stop, position))) for each in self.positions)


class ResponsePlayout:
    def __init__(self, context: CallContext, connection: Connection, codec: type[Codec]) -> None:
        self._context, self._connection, self._codec = context, connection, codec
        self._playout = Playout()
        self._items: dict[Part, _ItemAudio] = {}  # until played whole, or interrupted
        self._silenced: set[str] = set()  # responses
        self._truncated: set[Part] = set()

    @property
    def busy(self) -> bool:
        return self._playout.queued > 0

    def add(self, delta: Json) -> None:
        part, response, data = _part(delta), as_text(delta.get("response_id")), _payload(delta)
        if not (part[0] and response):
            raise LinkEnded("junk_frames", "an audio delta without its item_id or response_id")
        if response in self._silenced:
            self._truncate(part, 0)  # or the server would count a new item as heard
            return
        if part not in self._items:
            self._items[part] = _ItemAudio(response, self._codec())
        audio, start = self._items[part], self._playout.end
        samples = audio.codec.decode(data)
        audio.positions.append(range(start, start + len(samples)))
        self._playout.add(samples)

    def complete(self, done: Json) -> None:
        """An item that is played to its end is never truncated, as that would delete its transcript."""
        if audio := self._items.get(_part(done)):
            audio.whole = True

    def transcribed(self, done: Json) -> None:
        if audio := self._items.get(_part(done)):
            audio.transcript = well_formed(as_text(done.get("transcript"))[:MAX_REPLY_CHARS]).strip()

    def take(self, size: int) -> Samples:
        start, samples = self._playout.played, self._playout.take(size)
        for audio in self._items.values():
            if audio.positions[0].start < self._playout.played and start < audio.positions[-1].stop:
                now = self._context.clock.now
                audio.ticks = range(audio.ticks.start if audio.ticks else now, now + 1)
        return samples

    def transcribed_spans(self) -> tuple[TranscribedSpan, ...]:
        """The items that have been played to their end, each given once."""
        ended = [
            part
            for part, audio in self._items.items()
            if audio.whole
            and audio.transcript is not None
            and audio.positions[-1].stop <= self._playout.played
        ]
        return tuple(
            TranscribedSpan(audio.ticks, audio.transcript or "") for audio in map(self._items.pop, ended)
        )

    def interrupt(self, unfinished: str | None) -> bool:
        """Whether any audio was cut. `unfinished` is the response that may still send more."""
        played = self._playout.played
        cut = {
            part: audio
            for part, audio in self._items.items()
            if audio.positions[-1].stop > played or (audio.response == unfinished and not audio.whole)
        }
        for part, audio in cut.items():
            self._truncate(part, audio.samples_before(played))
        self._playout.clear()
        self._items.clear()
        if unfinished:
            self._silenced.add(unfinished)
        return bool(cut)

    def _truncate(self, part: Part, samples: int) -> None:
        if part not in self._truncated:
            self._truncated.add(part)
            (item, index), ms = part, samples * 1000 // RATE  # rounded down, so never beyond its end
            self._connection.send(
                "conversation.item.truncate", item_id=item, content_index=index, audio_end_ms=ms
            )
            self._context.log_wire("truncate", f"{well_formed(item[:100])} at {ms} ms")


def _part(event: Json) -> Part:
    return as_text(event.get("item_id")), as_count(event.get("content_index")) or 0


def _payload(delta: Json) -> bytes:
    try:
        return b64decode(delta["delta"], validate=True)
    except (KeyError, TypeError, ValueError):
        raise LinkEnded("junk_frames", "an audio delta that is not base64") from None
