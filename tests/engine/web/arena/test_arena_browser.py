"""The pages in a browser, whose microphone is a WAV file."""

import json
import shutil
import threading
from contextlib import ExitStack, contextmanager

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from audio.samples import RATE, amplified, from_pcm16, resample, silence
from engine.llm.spending import CapReached
from engine.web.arena import pages
from engine.web.arena.rounds import Rounds
from tests.browser import INSECURE_HOST, both_browsers
from tests.engine.live.links import hurry
from tests.engine.web.arena.rig import NAMES, PATIENCE_S, SECRETS, Visitor, serving
from tests.fakes import Whistle
from verifier.log.reader import read_log
from verifier.log.schema import Heard

SAID = "Move my visit"
REPLY = "Heard you."
NARROW = {"width": 420, "height": 640}
UNREACHABLE = ("WebSocket connection", "establish a connection", "was interrupted")
# What the page sends to its speaker, as the loudest pitch from moment to moment.
LISTEN = """
window.pitches = new Set();
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (target) {
  if (target instanceof AudioDestinationNode) {
    const ear = new AnalyserNode(this.context, { fftSize: 8192, smoothingTimeConstant: 0 });
    const power = new Float32Array(ear.frequencyBinCount);
    connect.call(this, ear);
    setInterval(() => {
      ear.getFloatFrequencyData(power);
      const loudest = Math.max(...power);
      const hz = (power.indexOf(loudest) * this.context.sampleRate) / ear.fftSize;
      if (loudest > -50) pitches.add(Math.round(hz / 10) * 10);
    }, 30);
  }
  return connect.call(this, target);
};
null;
"""
UNPLUG = """() => {
  navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotFoundError"));
}"""


class Sturdy(Whistle):
    """The browser's noise suppression and gain control bend a whistle's level, but not its pitch."""

    def transcribe(self, clip, draft=False):
        power = np.abs(np.fft.rfft(clip, 40 * RATE)) ** 2
        bands = [power[(hz - 3) * 40 : (hz + 3) * 40].sum() for hz in map(self.pitch, self.vocabulary)]
        return " ".join(
            word for word, band in zip(self.vocabulary, bands, strict=True) if band > power.sum() / 50
        )

    def pitch(self, word):
        return 500 + 100 * self.vocabulary.index(word)

    def _tone(self, index, phase):
        return super()._tone(10 * index, phase)


@pytest.fixture(scope="module")
def voice():
    return Sturdy()


@pytest.fixture(scope="module")
def microphone(tmp_path_factory, voice):
    wav = tmp_path_factory.mktemp("microphone") / "microphone.wav"
    sound = np.concatenate(
        [silence(RATE), amplified(voice.speak(SAID.split(), 1.0, 0).samples, 6), silence(RATE)]
    )
    soundfile.write(wav, resample(sound, RATE, 16_000), 16_000, "PCM_16")
    return wav


@pytest.fixture
def real_time(monkeypatch):
    """For calls made by a browser, whose microphone cannot be hurried."""
    hurry(monkeypatch, 1)


@contextmanager
def tab(browser, url, microphone=None, expected=()):
    """Keeps all that came to it."""
    with browser.tab(microphone, expected) as page:
        page.frames_in, page.responses = [], []
        page.on("response", lambda response: page.responses.append(response))
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda frame: page.frames_in.append(frame))
        )
        page.goto(url)
        yield page


def press(page, name):
    """By keyboard alone."""
    button = page.get_by_role("button", name=name)
    expect(button).to_be_enabled()
    for _ in range(30):
        if button.evaluate("button => button === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"{name} cannot be reached")


def click(page, name):
    """Cheaper, for a button that another test has reached by keyboard."""
    page.get_by_role("button", name=name).click()


@both_browsers
def test_a_whole_round(tmp_path, browser, microphone, voice, monkeypatch, real_time):
    shown = []

    def agent(chat):
        shown.extend(message.content for message in chat.messages if message.role == "user")
        return REPLY if SAID in " ".join(shown) else ""

    monkeypatch.setattr("tests.engine.web.arena.rig.echo", agent)
    voice.speak(REPLY.split(), 1.0, 0)
    with serving(tmp_path, voice=voice) as server, tab(browser, server.url, microphone) as page:
        page.evaluate(LISTEN)
        press(page, "Draw a scenario")
        expect(page.locator("#card")).to_contain_text("BD 5946 27")
        for slot in "AB":
            shown.clear()
            page.evaluate("pitches.clear()")
            press(page, f"Call agent {slot}")
            for meter in ("your", "their"):
                page.wait_for_function(f"() => document.querySelector('#{meter}-level').value > 0.4")
            page.wait_for_function(
                "all => all.every(hz => pitches.has(hz))", arg=[*map(voice.pitch, REPLY.split())]
            )
            press(page, "Hang up") if slot == "A" else page.keyboard.press("Escape")
        press(page, "Agent B, the second")
        expect(page.locator("#questions")).to_be_visible()
        for _ in range(10):
            page.keyboard.press("Tab")
            page.keyboard.press("Space")
        page.fill("#comment", "<img src=x onerror=alert(1)>")

        texts = [page.content(), page.evaluate("JSON.stringify([localStorage, sessionStorage])")]
        if browser.name == "chromium":  # Firefox's driver shows no frames
            texts += [frame for frame in page.frames_in if isinstance(frame, str)]
            texts += [f"{each.url} {each.all_headers()} {each.text()}" for each in page.responses]
            sound = [frame for frame in page.frames_in if isinstance(frame, bytes)]
            assert {len(frame) for frame in sound} == {320}
            last = from_pcm16(np.frombuffer(b"".join(sound), np.int16))[-10 * RATE :]
            assert voice.transcribe(last) == REPLY
        assert [secret for secret in SECRETS for text in texts if secret in text] == []

        press(page, "Show the names")
        expect(page.locator("#verdict")).to_have_text("You picked agent B")
        names = page.locator(".names p").all_inner_texts()
        assert sorted(names) == sorted(NAMES)
        page.get_by_role("link", name="See the board").click()
        expect(page.locator("#preference tr").nth(1)).to_contain_text(names[1])
        expect(page.locator("#diagnostics tr").nth(1)).to_contain_text("1 of 1")

        page.get_by_role("link", name="Calls").click()
        expect(page.locator("blockquote")).to_have_text("<img src=x onerror=alert(1)>")
        first = page.locator("#call-0001-a-1")
        first.get_by_role("textbox").fill("<i>looked</i>")
        first.get_by_role("button").click()
        expect(first).to_contain_text("Overridden: <i>looked</i>")
        first.get_by_role("button", name="Undo").click()
        expect(first.get_by_role("textbox")).to_be_visible()

    for slot in "ab":
        log = read_log(server.out / f"calls/0001-{slot}-1/ticks.jsonl")
        assert SAID in " ".join(heard.text for heard in log.events(Heard) if heard.type == "final")
        assert log.closing.end_reason == "caller_hung_up"


@both_browsers
def test_without_a_microphone_it_says_why_even_in_a_narrow_window(tmp_path, browser):
    with serving(tmp_path, allowed_hosts=[INSECURE_HOST]) as server:
        with tab(browser, server.url) as page:
            page.set_viewport_size(NARROW)
            click(page, "Draw a scenario")
            page.click("#dial")
            expect(page.get_by_role("alert")).to_contain_text("The microphone is blocked. Allow it")
            assert page.evaluate("scrollY") > 100
            for part in (page.get_by_role("alert"), page.locator("#dial")):
                expect(part).to_be_in_viewport(ratio=0.99)
            page.evaluate(UNPLUG)
            click(page, "Call agent A")
            expect(page.get_by_role("alert")).to_contain_text("No microphone was found")
            assert not (server.out / "calls").exists()
        with tab(browser, server.url.replace("127.0.0.1", INSECURE_HOST)) as page:
            expect(page.get_by_role("alert")).to_contain_text("only to a page on localhost or HTTPS")


@both_browsers
def test_a_reload_a_second_tab_and_a_restart_each_leave_a_way_on(tmp_path, browser, microphone, real_time):
    with ExitStack() as running:
        server = running.enter_context(serving(tmp_path))
        with tab(browser, server.url, microphone, UNREACHABLE) as page:
            click(page, "Draw a scenario")
            click(page, "Call agent A")
            expect(page.get_by_role("status")).to_have_text("On the call")
            other = page.context.new_page()
            other.goto(server.url)
            expect(other.get_by_role("status")).to_contain_text("under way in another tab")
            expect(other.locator("#dial")).to_be_disabled()
            other.close()
            page.reload()
            expect(page.get_by_role("alert")).to_contain_text("cut off")

            click(page, "Call agent A")
            expect(page.get_by_role("status")).to_have_text("On the call")
            running.close()
            expect(page.locator("#offline")).to_be_visible()
            with serving(tmp_path, agents=("broken", "broken")):  # with no --port
                expect(page.locator("#offline")).to_be_hidden()
                expect(page.get_by_role("alert")).to_contain_text("The arena was stopped during that call")
                click(page, "Call agent A")
                expect(page.get_by_role("alert")).to_contain_text("could not take that call")
                page.once("dialog", lambda dialog: dialog.accept())
                press(page, "Skip this round")
                expect(page.locator("#verdict")).to_have_text("This round ended without a vote")
                press(page, "Another round")
                expect(page.get_by_role("status")).to_contain_text("Read the card")
                page.get_by_role("link", name="Calls").click()
                expect(page.locator("#call-0001-a-2")).to_contain_text("the arena was stopped")
                expect(page.locator("#call-0001-a-2")).not_to_contain_text("browser")


def resume(page, visitor):
    page.evaluate("round => localStorage['tickline-round'] = round", visitor.round)
    page.reload()


@both_browsers
def test_a_reload_keeps_the_answers_and_the_comment_for_their_round_alone(tmp_path, browser, hurried):
    with serving(tmp_path) as server, tab(browser, server.url) as page:
        first, second = Visitor(server), Visitor(server)
        for visitor in (first, second):
            visitor.ask("begin")
            visitor.call("a", ticks=0)
            visitor.call("b", ticks=0)
            visitor.ask("vote", choice="a")
        resume(page, first)
        for at, answer in ((0, "Yes"), (3, "Can't say")):
            page.locator("fieldset").nth(at).get_by_label(answer).check()
        page.fill("#comment", 'B said "<no>"')
        page.reload()
        expect(page.locator("#comment")).to_have_value('B said "<no>"')
        assert page.evaluate("[...document.querySelectorAll(':checked')].map(each => each.value)") == [
            "yes",
            "unsure",
        ]
        resume(page, second)
        expect(page.locator("#comment")).to_be_visible()
        expect(page.locator("#comment")).to_have_value("")
        expect(page.locator(":checked")).to_have_count(0)


@both_browsers
def test_a_call_lost_to_a_kill_is_named_and_so_is_the_cap(tmp_path, browser, monkeypatch, hurried):
    def refuse(*_):
        raise CapReached("nothing is left")

    with serving(tmp_path) as server:
        visitor = Visitor(server)
        visitor.ask("begin")
        with visitor.line("a") as line:
            visitor.talk(line)
            shutil.copytree(server.out, tmp_path / "killed/arena")  # as a kill would leave it
    with serving(tmp_path / "killed") as visitor.server, tab(browser, visitor.server.url) as page:
        resume(page, visitor)
        expect(page.get_by_role("alert")).to_contain_text("The arena was stopped during that call")
        monkeypatch.setattr("engine.web.arena.rounds.simulate", refuse)
        visitor.call("a")
        expect(page.get_by_role("alert")).to_contain_text("reached its spending cap")
        expect(page.locator("#dial")).to_be_disabled()
        visitor.ask("skip")
        page.get_by_role("link", name="Calls").click()
        expect(page.locator("#call-0001-a-1")).to_contain_text("killed during the call")


def test_a_new_round_that_is_slow_to_come_is_not_lost_to_the_pages_polling(tmp_path, page, monkeypatch):
    asked, released, viewed = threading.Event(), threading.Event(), []
    begin, view = Rounds.begin, Rounds.view

    def slow_begin(rounds, token):
        asked.set()
        released.wait(PATIENCE_S)
        monkeypatch.setattr(Rounds, "view", lambda *given: viewed.append(given[1]) or view(*given))
        return begin(rounds, token)

    with serving(tmp_path) as server:
        page.clock.install()
        page.goto(server.url)
        click(page, "Draw a scenario")
        expect(page.locator("#card")).to_be_visible()
        first = page.evaluate("localStorage['tickline-round']")
        monkeypatch.setattr(Rounds, "begin", slow_begin)
        click(page, "Skip this round")  # which ends one round and begins another
        assert asked.wait(PATIENCE_S)
        page.clock.run_for(3000)  # polls fall due meanwhile
        released.set()
        for _ in range(1000):  # until a poll has followed the new round
            if len(viewed) > 1:
                break
            page.clock.run_for(1000)
        assert viewed[0] == viewed[1] != first
        expect(page.get_by_role("status")).to_contain_text("Read the card")
        assert page.evaluate("localStorage['tickline-round']") == viewed[0]
        page.goto("data:,")  # or the page would report the server's end as an error


@pytest.fixture
def worklet(page):
    """Runs code beside the worklet's own."""
    source = pages.worklet_script()
    stand_ins = "class AudioWorkletProcessor {}; const registerProcessor = () => {};"
    return lambda code: page.evaluate(f"() => {{ {stand_ins}\n{source}\n{code} }}")


def test_resampling_keeps_the_band_and_folds_nothing_into_it(worklet):
    def resampled(hz, source, target):
        return json.loads(
            worklet(f"""const resampler = new Resampler({source}, {target}), made = [];
            for (let i = 0; made.length < {target} + 1000; i++) {{
              resampler.push(Math.sin((2 * Math.PI * {hz} * i) / {source}));
              while (resampler.isReady) made.push(resampler.pull());
            }}
            return JSON.stringify(made.slice(1000, 1000 + {target}));""")
        )

    for hz, source, target in [
        (300, 48_000, RATE),
        (3200, 44_100, RATE),
        (3200, RATE, 44_100),
        (5000, 48_000, RATE),
    ]:
        levels = np.abs(np.fft.rfft(resampled(hz, source, target))) * 2 / target
        if hz < RATE / 2:
            assert levels[hz] == pytest.approx(1, abs=0.01)
            levels[hz] = 0
        assert levels.max() < 0.001


def test_the_pages_buffer_is_bounded_and_sheds_delay(worklet):
    deepest, last = worklet("""const buffer = new JitterBuffer(), depths = [];
        for (let tick = 0; tick < 3000; tick++) {
          const frame = Int16Array.of(tick % 100 < 70 ? 9000 : 0);
          for (let i = tick ? 1 + (tick % 100 === 0) : 500; i; i--) buffer.add(frame);
          buffer.take();
          depths.push(buffer.frames.length);
        }
        return [Math.max(...depths), Math.max(...depths.slice(500))];""")
    assert deepest <= 25
    assert last <= 5
