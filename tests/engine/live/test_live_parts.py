"""The pacer, the queue of sound, and the finding of speech."""

import numpy as np
import pytest

from audio.samples import level_dbfs, silence
from engine.call.jobs import Lockstep
from engine.call.loop import TickResult
from engine.live.link import MAX_QUEUED_S, LinkEnded, Playout
from engine.live.pacing import paced
from engine.live.segmenter import SpeechSegmenter
from tests.engine.live.links import tone
from verifier.log.schema import Tick


def test_a_stall_makes_ticks_late_until_they_catch_up():
    now = [0.0]

    def tick_results():
        for t, cost_s in enumerate([5.0, 0.001, 0.0705, 0.001, 0.001, 0.001, 0.001]):
            now[0] += cost_s
            yield TickResult(Tick(t=t), silence(0), silence(0), None)

    def sleep(seconds):
        now[0] += seconds

    late = [ticked.tick.late_ms for ticked in paced(tick_results(), 20, lambda: now[0], sleep)]
    assert late == [0, 0, 70, 51, 32, 0, 0]
    assert now[0] == pytest.approx(5.0 + 7 * 0.02)


def test_sound_is_played_in_order_whatever_its_chunks():
    playout = Playout()
    for chunk in np.split(np.arange(1, 8, dtype=np.float32), [1, 1, 5]):
        playout.add(chunk)
    assert [playout.take(3).tolist() for _ in range(3)] == [[1, 2, 3], [4, 5, 6], [7, 0, 0]]
    assert (playout.played, playout.queued) == (7, 0)


def test_a_flood_of_sound_is_refused():
    with pytest.raises(LinkEnded, match="limit"):
        Playout().add(silence(MAX_QUEUED_S * 8000 + 1))


class Loud:
    def is_voice(self, frame):
        return level_dbfs(frame) > -50

    def transcribe(self, clip, draft=False):
        return ""


def found(*lengths_ms):
    """Silence and sound by turns."""
    finder = SpeechSegmenter(Loud(), Loud(), Lockstep(), pause_ms=600)
    parts = [tone(ms) if place % 2 else silence(ms * 8) for place, ms in enumerate(lengths_ms)]
    for frame in np.concatenate(parts).reshape(-1, 160):
        finder.hear(frame)
    finder.finish()
    return finder.utterances


def test_an_utterance_spans_its_voice_and_short_pauses_but_no_click():
    spoken = found(200, 40, 200, 400, 500, 100, 700, 200, 100)
    assert [each.span for each in spoken] == [range(22, 72), range(107, 117)]


def test_a_long_utterance_is_transcribed_in_clips_that_fit():
    (spoken,) = found(0, 9000, 400, 40_000, 0)
    assert spoken.span == range(2470)
    assert [(clip.start, clip.end) for clip in spoken.clips] == [(0, 450), (470, 1965), (1965, 2470)]
