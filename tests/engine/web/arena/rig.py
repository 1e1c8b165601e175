"""An arena on fake speech models, and a visitor who speaks its protocol without a browser."""

import json
import threading
from contextlib import contextmanager, suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from audio.samples import from_pcm16, sample_count, silence, to_pcm16
from engine.simulation.models import Models
from engine.web.arena.startup import ArenaOptions, serve_arena
from engine.web.arena.store import QUESTIONS
from tests.fakes import Whistle

NAMES = ("Zebra <b>one</b>", "Quokka")
SECRETS = ("Zebra", "Quokka", "tests.arena", "python:", "silence_ms", "rules", "Kaboom")
ALL_YES = {slot: dict.fromkeys(QUESTIONS, "yes") for slot in "ab"}
FRAME = sample_count(20)
PATIENCE_S = 60
ANY_LATENESS = ("live.max_late_ms=600000", "live.max_mean_late_ms=600000")  # a busy machine is no failure


def echo(chat):
    return "Heard you." if chat.messages else "Hello."


def talker(chat):
    return " ".join(["On and on."] * 40)


def broken(chat):
    raise RuntimeError("Kaboom in Zebra")


def contestants(folder, agents=("echo", "echo"), names=NAMES):
    entries = {
        name: {
            "agent": agent if ":" in agent else f"python:tests.engine.web.arena.rig:{agent}",
            "settings": {"endpoint.silence_ms": 400 + 20 * at},
        }
        for at, (name, agent) in enumerate(zip(names, agents, strict=True))
    }
    path = folder / "contestants.yaml"
    path.write_text(json.dumps({"version": 1, "contestants": entries}))
    return path


@contextmanager
def serving(folder, agents=("echo", "echo"), names=NAMES, voice=None, **options):
    """The server, with its voice and folder as attributes."""
    voice = voice or Whistle()
    options = {
        "scenarios": ["dental/move"],
        "assignments": ["vad.screen=false", "limits.dead_air_s=200", *ANY_LATENESS],
    } | options
    options = ArenaOptions(folder / "arena", contestants=contestants(folder, agents, names), **options)
    with serve_arena(options, lambda _: Models(None, voice, voice)) as server:
        server.voice, server.out = voice, options.out
        yield server


def get(server, path="", **headers):
    try:
        with build_opener(ProxyHandler({})).open(Request(server.url + path, headers=headers)) as response:
            return response.status, response.read().decode()
    except HTTPError as error:
        return error.code, error.read().decode()


class Visitor:
    """Keeps all that it is sent."""

    def __init__(self, server, round=""):
        self.server, self.round, self.received = server, round, []

    def connect(self, path, **options):
        options = {"origin": self.server.url.rstrip("/"), "proxy": None, "max_queue": None} | options
        return connect(self.server.url.replace("http", "ws") + path, **options)

    def send(self, message):
        with self.connect("desk") as socket:
            socket.send(message)
            self.received.append(socket.recv(PATIENCE_S))
        return json.loads(self.received[-1])

    def ask(self, do, **more):
        view = self.send(json.dumps({"do": do, "round": self.round} | more))
        self.round = view.get("round", self.round)
        return view

    def override(self, call, eligible, note=""):
        return self.send(json.dumps({"do": "override", "call": call, "eligible": eligible, "note": note}))

    def settled(self):
        """The view, once the call is stored."""
        for _ in range(PATIENCE_S * 50):
            if (view := self.ask("look")).get("line") != "own":
                return view
            threading.Event().wait(0.02)
        raise AssertionError("the call was never stored")

    @contextmanager
    def line(self, slot):
        with self.connect("line") as line:
            line.send(json.dumps({"round": self.round, "slot": slot}))
            with suppress(ConnectionClosed):  # as when the call fails before it connects
                self.received.append(line.recv(PATIENCE_S))
            yield line

    def talk(self, line, words="", ticks=0):
        """Sends a frame for each that comes, so it keeps to the call's own clock. Gives what it heard."""
        sound = self.server.voice.speak(words.split(), 1.0, 0).samples if words else silence(0)
        heard = []
        for frame in np.concatenate([silence(10 * FRAME), sound, silence(ticks * FRAME)]).reshape(-1, FRAME):
            line.send(to_pcm16(frame).tobytes())
            heard.append(from_pcm16(np.frombuffer(line.recv(PATIENCE_S), np.int16)))
        return np.concatenate(heard)

    def await_sound(self, line):
        """If none comes, the call ends in dead air and this raises."""
        while not self.talk(line).any():
            pass

    def call(self, slot, words="Hi there", ticks=10):
        with self.line(slot) as line:
            try:
                self.talk(line, words, ticks)
                line.send("hang-up")
                for _ in line:
                    pass
            except ConnectionClosed:
                pass
        return self.settled()

    def play(self, choice="a", comment="", **call):
        self.ask("begin")
        for slot in "ab":
            self.call(slot, **call)
        self.ask("vote", choice=choice)
        return self.ask("answer", answers=ALL_YES, comment=comment)
