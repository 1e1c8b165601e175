"""External parties for tests, and a way to run their calls without waiting for the clock."""

from contextlib import nullcontext
from dataclasses import replace

import numpy as np

from audio.samples import level_dbfs
from engine.call.jobs import Lockstep
from engine.live.link import LinkOutput, Playout
from engine.simulation import live
from engine.simulation.agents.live import TwilioAgent
from engine.simulation.simulate import simulate
from tests.helpers import fake_models, plan_for


class Parrot:
    """Says its first line at once, and each next one `wait` ticks after the other side's last sound."""

    def __init__(self, voice, lines, wait=25, then=None):
        self.sounds = [voice.speak(line.split(), 1.0, 0).samples for line in lines]
        self.playout, self.wait, self.then = Playout(), wait, then
        self.quiet, self.closed = wait - 1, 0

    def open(self):
        pass

    def exchange(self, heard):
        self.quiet = 0 if level_dbfs(heard) > -50 else self.quiet + 1
        if self.quiet == self.wait and self.sounds:
            self.playout.add(self.sounds.pop(0))
        elif self.quiet == self.wait and self.then:
            raise self.then
        return LinkOutput(self.playout.take(len(heard)), busy=bool(self.playout.queued))

    def close(self):
        self.closed += 1


def tone(ms, dbfs=-21):
    return (10 ** (dbfs / 20) * np.sin(2 * np.pi * 700 * np.arange(ms * 8) / 8000)).astype(np.float32)


def run_live_call(folder, monkeypatch, make_link, **settings):
    """`make_link` is given the fake voice."""
    plan = replace(plan_for(**settings), agent=TwilioAgent("twilio:fake"))
    models = fake_models(plan)
    link = make_link(models.agent_voice)
    monkeypatch.setattr(TwilioAgent, "link", lambda *_: link)
    in_lockstep(monkeypatch)
    return simulate(plan, models, folder), link


def hurry(monkeypatch, speed):
    paced = live.paced

    def hurried(tick_results, tick_ms):
        """No machine could keep up, so no tick counts as late."""
        for ticked in paced(tick_results, tick_ms / speed):
            yield replace(ticked, tick=ticked.tick.model_copy(update={"late_ms": 0}))

    monkeypatch.setattr(live, "paced", hurried)
    monkeypatch.setattr(live, "LOW_JITTER", nullcontext())  # its full collection is slow in a test process


class _Unthreaded(Lockstep):
    def __init__(self, *_):
        pass

    def shutdown(self, **_):
        pass


def in_lockstep(monkeypatch):
    """With no wall clock and no threads, a live call goes the same way on any machine."""
    monkeypatch.setattr(live, "LOW_JITTER", nullcontext())
    monkeypatch.setattr(live, "paced", lambda tick_results, tick_ms: tick_results)
    monkeypatch.setattr(live, "ThreadPoolExecutor", _Unthreaded)
