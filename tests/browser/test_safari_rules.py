"""Safari lets sound and a wake lock begin only inside a gesture. Here Chromium is held to the same."""

import pytest

from tests.browser.test_voice import PLAYING, join, sit_down, until

RULES = """
const inGesture = () => event?.isTrusted && ["click", "touchend", "keydown"].includes(event.type);

window.contexts = [];
window.AudioContext = class extends AudioContext {
  constructor() {
    super();
    contexts.push(this);
    if (!inGesture()) this.suspend();
  }
  resume() { return inGesture() ? super.resume() : new Promise(() => {}) }
};
window.notes = [];
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { notes.push(this.context.state); start.call(this, at) };

const media = HTMLMediaElement.prototype;
const { load } = media;
media.load = function () { this.allowed ||= inGesture(); load.call(this) };
const { set } = Object.getOwnPropertyDescriptor(media, "autoplay");
Object.defineProperty(media, "autoplay", { set(wish) { set.call(this, wish && Boolean(this.allowed)) } });

window.locks = new Set();
let granted = false;
navigator.wakeLock.request = async () => {
  granted ||= inGesture();
  if (!granted) throw new DOMException("Permission was denied", "NotAllowedError");
  const lock = { release() { locks.delete(lock); lock.onrelease?.() } };
  locks.add(lock);
  return lock;
};
"""
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def safari(visit):
    person = visit("Safari")
    person.page.add_init_script(RULES)
    person.page.reload()
    return person


def holds_locks(person, count):
    until(person, "locks.size", lambda held: held == count)


def test_a_found_match_is_heard_and_the_screen_stays_on_from_the_search_to_the_result(safari, visit):
    other = visit("Other")
    safari.choose("Tiles")
    safari.button("Ranked").click()
    safari.sees("Finding an opponent")
    safari.page.keyboard.press("a")
    holds_locks(safari, 1)
    for hidden in (True, False):
        safari.page.evaluate(HIDE, hidden)
        holds_locks(safari, int(not hidden))

    other.choose("Tiles")
    other.button("Ranked").click()
    other.sit()
    safari.sit()
    until(safari, "notes", lambda notes: set(notes) == {"running"})
    holds_locks(safari, 1)

    # As a phone call does.
    safari.page.evaluate("contexts[0].suspend(); locks.forEach((lock) => lock.release())")
    safari.page.keyboard.press("a")
    until(safari, "contexts[0].state", lambda state: state == "running")
    holds_locks(safari, 1)

    other.api(f"/matches/{other.match_id}/leave", {})
    safari.sees("Victory")
    holds_locks(safari, 0)


def test_a_voice_that_arrives_later_is_heard_by_one_who_only_listens(safari, visit):
    speaker = visit("Speaker")
    sit_down(safari, speaker)
    safari.button("Voice chat and players").click()
    safari.button("Only listen").click()
    join(speaker)
    until(safari, PLAYING, lambda count: count == 1)
    speaker.api(f"/matches/{speaker.match_id}/leave", {})
