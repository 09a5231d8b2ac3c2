import json
import shutil
import subprocess
import tracemalloc
from pathlib import Path

import pytest

from cabinet.cli.decode import _decisions
from cabinet.cli.main import run
from cabinet.settings import Settings

RECORDED = Path(__file__).parents[1] / "fixtures" / "traces" / "race-v1.vcd"
HEAD = "$timescale 1 us $end\n$var wire 1 ! GPIO17 $end\n$enddefinitions $end\n"
TAP = HEAD + "#0 1!\n#120000 0!\n#188000 1!\n"
EVENTS = [
    {"t_us": 120_000, "at_us": 120_550, "pin": 17, "button": "p1.hand1", "event": "press"},
    {"t_us": 188_000, "at_us": 198_000, "pin": 17, "button": "p1.hand1", "event": "release"},
]


def declaring(*variables):
    return TAP.replace(
        "$enddefinitions", "".join(f"$var {each} $end\n" for each in variables) + "$enddefinitions"
    )


@pytest.fixture
def decode(tmp_path, capsys):
    def decode(content, *arguments, status=0):
        path = tmp_path / "trace.vcd"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        assert run(["decode", str(path), *arguments]) == status
        out, err = capsys.readouterr()
        return err if status else [json.loads(row) for row in out.splitlines()]

    return decode


def test_the_first_release_s_trace_decodes_as_it_always_did(decode):
    expected = RECORDED.with_suffix(".jsonl").read_text().splitlines()

    assert [json.dumps(event) for event in decode(RECORDED.read_bytes())] == expected


SAME_TAP = {
    "plain": TAP,
    "crlf": TAP.replace("\n", "\r\n"),
    "cr": TAP.replace("\n", "\r"),
    "one line": TAP.replace("\n", "\t").strip(),
    "byte-order mark": TAP.encode("utf-8-sig"),
    "utf-16": TAP.encode("utf-16"),
    "latin-1 comment": b"$comment M\xfcller #5 0! $end\n" + TAP.encode(),
    "milliseconds": HEAD.replace("1 us", "1ms") + "#0 1! #120 0! #188 1!",
    "odd timescale": HEAD.replace("1 us", "\n250\nus\n") + "#0 1! #480 0! #752 1!",
    "picoseconds": HEAD.replace("1 us", "100 ps") + "#0 1! #1200000417 0! #1880000833 1!",
    "lower case": TAP.replace("GPIO17", "gpio17 [0]"),
    "unknown and floating": HEAD + "$dumpvars x! $end #120000 0! #188000 Z!",
    "no level at the start": HEAD + "#0 #120000 0! #188000 1!",
    "one-bit vectors": HEAD + "#0 b1 ! #120000 b0 ! #188000 b1 !",
    "$dumpvars with no $end": HEAD + "#0\n$dumpvars\n1!\n#120000\n0!\n#188000\n1!\n",
    "$dumpvars around the first time": HEAD + "$dumpvars #0 1! $end #120000 0! #188000 1!",
    "a pause with no $end": TAP.replace("#188000", "#130000 $dumpoff x! #170000 $dumpon 0! #188000"),
    "a bare GPIO number": TAP.replace("GPIO17", "17"),
    "a bare number beside a GPIO name": declaring("wire 1 % 27") + "#190000 0% #290000 1%",
    "repeated levels": TAP.replace("#188000", "#150000 $dumpall 0! $end #188000"),
    "a pause": TAP.replace("#188000", "#130000 $dumpoff x! $end #170000 $dumpon 0! $end #188000"),
    "other signals": declaring("wire 8 # bus [7:0]", "real 64 $ volts", "wire 1 : GPIO2")
    + "b101 # r3.3 $ 0:",
    "an alias": declaring("wire 1 ! GPIO17"),
    "sigrok's stray lines": f"META samplerate: 1000000\n{TAP}A0: -10.0000 V DC\nFRAME-END\n#190000\n",
    "a word across two chunks": " " * (65_536 - TAP.index("20000")) + TAP,
}


@pytest.mark.parametrize("form", SAME_TAP)
def test_every_way_of_writing_a_tap_gives_the_same_events(decode, form):
    assert decode(SAME_TAP[form]) == EVENTS


def numbered(count, writer, changes):
    """A trace whose signals are named 0, 1, 2 and so on. Signal 4 has the code E, and 17 has R."""
    signals = "".join(f"$var wire 1 {chr(ord('A') + n)} {n} $end\n" for n in range(count))
    return f"$version {writer} $end $timescale 1 us $end\n{signals}$enddefinitions $end\n{changes}"


def test_a_line_to_which_pig2vcd_gives_no_first_level_is_held_so_its_bouncing_release_is_no_press(decode):
    trace = numbered(32, "pig2vcd V1", "#9 1R #5000 1E #5100 0E #6500 1E #120000 0R #188000 1R")

    assert decode(trace) == EVENTS


def test_a_few_low_bare_numbers_are_gpio_numbers_too(decode):
    assert decode(TAP.replace("GPIO17", "5")) == decode(TAP.replace("GPIO17", "GPIO5")) != []


@pytest.mark.parametrize(("count", "writer"), [(16, "Logic"), (32, "libsigrok 0.5.2")])
def test_an_analyzers_numbered_channels_are_not_taken_for_gpio_numbers(decode, count, writer):
    trace = numbered(count, writer, "#0 1A 1E #120000 0A 0E #188000 1A 1E")

    assert "--map 0=GPIO17" in decode(trace, status=2)
    assert decode(trace, "--map", "0=GPIO17") == EVENTS


def test_with_a_map_the_other_numbered_signals_are_ignored(decode):
    trace = numbered(32, "piscope V1", "#0 1A 1E #120000 0A 0E #188000 1A 1E")

    assert decode(trace, "--map", "0=GPIO17") == EVENTS


def test_the_lines_keep_their_last_levels_after_the_trace(decode):
    assert decode(HEAD + "#0 1! #120000 0!") == EVENTS[:1]


@pytest.mark.parametrize("start", ["#0", "#5000"])
def test_a_line_that_starts_low_is_no_press_and_is_stuck_if_it_stays_so(decode, start):
    assert [event["event"] for event in decode(f"{HEAD}{start} 0! #61000000")] == ["stuck"]


def test_the_pin_map_and_timings_come_from_the_settings(decode):
    press, _ = decode(TAP.replace("17", "8"), "--set", "pins.start=8", "--set", "input.confirm_us=1000")

    assert (press["button"], press["at_us"]) == ("start", 121_000)


@pytest.mark.parametrize("pair", ["Ch 0=GPIO17", "ch 0 = 17", "Ch 0=p1.hand1"])
def test_an_analyzers_channel_can_be_mapped(decode, pair):
    assert decode(TAP.replace("GPIO17", "Ch 0"), "--map", pair) == EVENTS


def test_a_mapped_signal_no_longer_stands_for_its_own_name(decode):
    assert {event["pin"] for event in decode(TAP, "--map", "GPIO17=GPIO27")} == {27}


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ("D0", "such as --map D0=GPIO17"),
        ("D0=²", "such as --map D0=GPIO17"),
        ("D0=GPIO2", "no button is on GPIO2"),
        ("D9=GPIO17", "Signals found: D0"),
        ("D0=17,D1=17", "mapped already"),
    ],
)
def test_a_bad_map_is_refused(decode, pairs, message):
    assert message in decode(TAP.replace("GPIO17", "D0"), "--map", pairs, status=2)


BROKEN = {
    "empty": ("", "line 1: this is not a VCD file"),
    "csv": ("time,D0\n0,1\n", "not a VCD file"),
    "no spaces": ("x" * 1_200_000, "not a VCD file"),
    "a picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR $x", "it is not text"),
    "sigrok session": (b"PK\x03\x04\x14", "sigrok-cli -i"),
    "cut in a declaration": (TAP[:35], "line 2: the file is cut off"),
    "cut after the header": (HEAD, "line 3: the file is cut off"),
    "cut in the first levels": (HEAD + "$dumpvars\n1!", "line 5: the file is cut off"),
    "cut in a time": (TAP + "#19", "line 7: time goes back"),
    "cut in a level": (TAP + "#190000 0", 'line 7: "0" is neither'),
    "cut in a vector": (TAP + "b1", "line 7: the file is cut off"),
    "zeros after a power cut": (TAP + "\0" * 500, "line 7"),
    "an endless time": (TAP + "#" + "9" * 5_000, "line 7"),
    "an undeclared signal": (TAP + "\n\n0?", "line 9"),
    "a real number on a pin": (TAP + "r0.5 !", "line 7"),
    "no timescale": (TAP[TAP.index("$var") :], "no timescale"),
    "a bad timescale": (TAP.replace("1 us", "0 us"), 'line 1: "0 us" is not a timescale'),
    "a missing $end": (TAP.replace("GPIO17 $end", "GPIO17"), "has no $end"),
    "no known signal": (TAP.replace("GPIO17", "D0"), "Signals found: D0"),
    "a bus": (TAP.replace("wire 1", "wire 8"), "GPIO17 (8 bits)"),
    "two signals for a pin": (declaring("wire 1 % gpio17"), "two signals for GPIO17"),
    "a terminal code": (TAP.replace("GPIO17", "\x1b[2J"), "\\x1b[2J"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_file_gets_a_short_message_that_says_where(decode, fault):
    content, expected = BROKEN[fault]

    message = decode(content, status=2)

    assert expected in message
    assert len(message) < 500


def test_the_events_before_the_damage_are_still_printed(tmp_path, capsys):
    (tmp_path / "cut.vcd").write_text(TAP + "#19")

    assert run(["decode", str(tmp_path / "cut.vcd")]) == 2
    assert json.loads(capsys.readouterr().out) == EVENTS[0]


def test_a_missing_file_is_named(tmp_path, capsys):
    assert run(["decode", str(tmp_path / "gone.vcd")]) == 2
    assert "gone.vcd" in capsys.readouterr().err


def test_memory_does_not_grow_with_the_file_even_if_it_is_one_line(tmp_path):
    def peak(taps):
        path = tmp_path / "long.vcd"
        body = (f"#{tap}00000 0! {' ' * 200} #{tap}50000 1! " for tap in range(1, taps + 1))
        path.write_text(HEAD + "#0 1! " + "".join(body))
        tracemalloc.start()
        try:
            assert sum(1 for _ in _decisions(path, Settings(), {})) == 2 * taps
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(3_000) < 1.1 * peak(1_000)


@pytest.mark.skipif(not shutil.which("sigrok-cli"), reason="sigrok-cli is not installed")
def test_a_capture_written_by_sigrok_is_read(decode, tmp_path):
    (tmp_path / "samples").write_bytes(b"\3" * 120 + b"\2" * 68 + b"\3" * 50)
    convert = ["sigrok-cli", "-I", "binary:numchannels=2:samplerate=1000", "-i", "samples", "-O", "vcd"]
    capture = subprocess.run(convert, cwd=tmp_path, check=True, capture_output=True, timeout=60).stdout

    assert decode(capture, "--map", "0=GPIO17", "--map", "1=GPIO27") == EVENTS
