"""Which sound card is used, on a made-up Pi whose mixer only writes down what it is asked to open."""

import shutil

import pytest

from cabinet.clock import SECOND
from cabinet.errors import CabinetError
from cabinet.view.sound.connection import SoundConnection
from cabinet.view.sound.outputs import list_outputs
from tests.system.scratch import put

CARDS = {
    "Headphones": "bcm2835_headpho - bcm2835 Headphones",
    "vc4hdmi": "vc4-hdmi - vc4-hdmi",
    "vc4hdmi0": "vc4-hdmi - vc4-hdmi-0",
    "vc4hdmi1": "vc4-hdmi - vc4-hdmi-1",
    "Device": "USB-Audio - USB Audio Device",
    "Webcam": "USB-Audio - C270 HD WEBCAM",
    "Controller": "USB-Audio - DualSense Wireless Controller",
    "sndrpihifiberry": "RPi-simple - snd_rpi_hifiberry_dac",
}
PI_4 = "Headphones vc4hdmi0 vc4hdmi1"
HDMI, USB, JACK = "sysdefault:CARD=vc4hdmi0", "plughw:CARD=Device,DEV=0", "plughw:CARD=Headphones,DEV=0"


class FakeMixer:
    def __init__(self):
        self.tried, self.refuses, self.underruns, self.is_playing = [], set(), 0, False

    def open(self, output, buffer_samples):
        self.tried.append(output.pcm)
        if output.pcm in self.refuses:
            raise CabinetError("Device or resource busy")
        self.is_playing, self.buffer_samples = True, buffer_samples

    def close(self):
        self.is_playing = False


class Pi:
    def __init__(self, root):
        self.root, self.mixer, self.now_us = root, FakeMixer(), 0
        self.connection = SoundConnection(self.mixer, lambda: list_outputs(root))

    def plug_in(self, cards, monitor_on=1):
        shutil.rmtree(self.root / "dev", ignore_errors=True)
        lines = []
        for number, card in enumerate(cards.split()):
            lines.append(f"{number:2} [{card:15}]: {CARDS[card]}\n{' ' * 22}A longer name\n")
            put(self.root, f"/dev/snd/pcmC{number}D0{'c' if card == 'Webcam' else 'p'}")
        put(self.root, "/proc/asound/cards", "".join(lines) or "--- no soundcards ---\n")
        for port in (1, 2):
            status = "connected\n" if port == monitor_on else "disconnected\n"
            put(self.root, f"/sys/class/drm/card1-HDMI-A-{port}/status", status)

    def run(self, seconds=3, wanted="auto", may_retry=True):
        """Gives the ALSA name of the output that is open afterward."""
        for _ in range(seconds):
            self.now_us += SECOND
            self.connection.note_underruns(self.now_us)
            if self.connection.should_reopen(wanted, self.now_us, may_retry=may_retry):
                self.connection.reopen(wanted, self.now_us)
        return self.connection.output and self.connection.output.pcm


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", "/home/ada")
    monkeypatch.delenv("AUDIODEV", raising=False)
    return Pi(tmp_path)


@pytest.mark.parametrize(
    ("cards", "monitor_on", "chosen"),
    [
        (PI_4, 1, HDMI),
        (PI_4, 2, "sysdefault:CARD=vc4hdmi1"),
        (PI_4, None, JACK),
        ("Headphones vc4hdmi", 1, "sysdefault:CARD=vc4hdmi"),
        (f"{PI_4} Device", 1, USB),
        (f"Webcam Controller {PI_4}", 1, HDMI),
        (f"{PI_4} sndrpihifiberry", None, "plughw:CARD=sndrpihifiberry,DEV=0"),
    ],
)
def test_with_no_setting_sound_goes_to_usb_or_else_the_connected_hdmi(pi, cards, monitor_on, chosen):
    pi.plug_in(cards, monitor_on)
    assert pi.run(60) == chosen
    assert (pi.mixer.tried, pi.connection.problem) == ([chosen], None)


def test_the_setting_chooses_at_once_and_a_missing_choice_is_a_notice_and_not_silence(pi):
    pi.plug_in(PI_4)
    pi.run()
    assert pi.run(1, "jack") == JACK
    assert pi.run(1, "usb") == HDMI
    assert pi.connection.problem == "Sound is going to HDMI, since USB is chosen but not connected."


def test_a_choice_made_in_raspi_config_is_used_and_hdmi_is_opened_by_name_if_that_fails(pi):
    pi.plug_in(PI_4)
    put(pi.root, "/home/ada/.asoundrc", "pcm.!default { type asym }")
    pi.mixer.refuses = {None}
    assert pi.run(60) == HDMI
    assert (pi.mixer.tried, pi.connection.problem) == ([None, HDMI], None)


def test_cards_are_followed_as_they_come_and_go(pi):
    pi.plug_in("")
    assert pi.run() is None
    assert pi.connection.problem == "There is no sound: no sound card was found."
    for cards, chosen in ((PI_4, HDMI), (f"{PI_4} Device", USB), (PI_4, HDMI)):
        pi.plug_in(cards)
        assert (pi.run(), pi.connection.problem) == (chosen, None)
    pi.mixer.is_playing = False  # pulled out and put back between two looks
    pi.run()
    assert pi.mixer.is_playing


def test_a_failure_is_shown_and_logged_once_and_tried_ever_less_often_until_it_works(pi, caplog):
    pi.plug_in(PI_4)
    pi.mixer.refuses = {HDMI}
    assert pi.run(600) == JACK
    assert "HDMI cannot be opened (Device or resource busy)" in pi.connection.problem
    assert [record.levelname for record in caplog.records] == ["WARNING"]
    assert 5 < pi.mixer.tried.count(HDMI) < 15
    pi.mixer.refuses = set()
    assert (pi.run(122), pi.connection.problem) == (HDMI, None)


def test_another_try_can_be_put_off_but_a_new_card_is_used_at_once(pi):
    pi.plug_in(PI_4)
    pi.mixer.refuses = {HDMI}
    assert pi.run(60, may_retry=False) == JACK
    assert pi.mixer.tried.count(HDMI) == 1
    pi.plug_in(f"{PI_4} Device")
    assert pi.run(may_retry=False) == USB


def test_the_buffer_grows_while_underruns_are_frequent_and_not_for_a_rare_one(pi):
    def buffer_after_underruns(count, seconds_apart):
        for _ in range(count):
            pi.mixer.underruns += 1
            pi.run(seconds_apart)
        return pi.mixer.buffer_samples

    pi.plug_in(PI_4)
    pi.run()
    assert buffer_after_underruns(6, 61) == 256
    assert buffer_after_underruns(3, 2) == 512
    assert buffer_after_underruns(46, 2) == 2048
    assert len(pi.mixer.tried) == 4
