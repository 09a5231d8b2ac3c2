"""Draws the longest-undecided of a trace's staged races, and what the real filter made of it.

.venv/bin/python docs/pictures/draw_filter.py tests/fixtures/traces/race-v1.vcd docs/pictures/filter.svg
"""

import math
import sys
from pathlib import Path

from cabinet.clock import MS, SECOND
from cabinet.inputs.edges import Edge
from cabinet.inputs.filter import Decision, SwitchFilter
from cabinet.panel import Change
from cabinet.settings import Settings
from firmware_sim._vcd_reader import read_trace
from firmware_sim._vcd_tokens import Tokens

WIDTH, HEIGHT, LEFT, RIGHT, LANE = 920, 440, 130, 890, 170
GROUND, GRID, CREAM, MIST, GREEN = "#0b1f26", "#21404a", "#fcf8ec", "#a4ccc6", "#70eca0"
SEATS = ("#ffb230", "#4aa8ff")
SETTINGS = Settings()


def longest_race(path: Path) -> tuple[list[Edge], list[Decision]]:
    buttons = SETTINGS.pins.buttons()
    with path.open("rb") as file:
        trace = read_trace(Tokens(file, str(path)), buttons, {})
        edges = list(trace.edges)
    switches = SwitchFilter(buttons, SETTINGS.input, trace.levels, trace.start_us)
    for edge in edges:
        switches.feed(edge)
    decisions = switches.advance(edges[-1].t_us + SECOND)
    presses = [decision for decision in decisions if decision.signal.change is Change.PRESS]
    races = [presses[index : index + 2] for index in range(0, len(presses), 2)]
    return edges, max(races, key=lambda race: race[0].at_us - race[0].dated_us)


def text(words: str, x: float, y: float, color: str, anchor: str = "start", size: int = 14) -> str:
    return (
        f'<text x="{x:.1f}" y="{y}" fill="{color}" font-size="{size}" text-anchor="{anchor}">{words}</text>'
    )


def stroke(path: str, color: str, more: str = "") -> str:
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="1.5" {more}/>'


def draw(edges: list[Edge], race: list[Decision]) -> str:
    zero_us, confirm_us = race[0].dated_us, SETTINGS.input.confirm_us
    last_ms = math.ceil((race[1].at_us - zero_us) / MS) + 4

    def x(t_us: int) -> float:
        return round(LEFT + (t_us - zero_us + MS / 2) * (RIGHT - LEFT) / ((last_ms + 0.5) * MS), 1)

    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" rx="12" fill="{GROUND}"/>']
    gap_ms = (race[1].dated_us - zero_us) / MS
    parts.append(
        text(f"The earlier finger, by {gap_ms:g} ms, wins on the worse switch", 24, 36, CREAM, size=19)
    )
    for ms in range(last_ms + 1):
        at = x(zero_us + ms * MS)
        parts += stroke(f"M{at} 58V402", GRID), text(f"{ms} ms", at, 424, MIST, "middle", 13)
    for place, press in enumerate(race):
        button, pin = press.signal.button, press.signal.pin
        assert button is not None
        color, top = SEATS[button.seat or 0], 92 + place * LANE
        own = [e for e in edges if e.pin == pin and press.dated_us <= e.t_us < zero_us + last_ms * MS]
        ends = [edge.t_us for edge in own[1:]] + [math.inf]
        solid_us = next(
            e.t_us for e, end in zip(own, ends, strict=True) if e.closed and end - e.t_us >= confirm_us
        )
        start, solid, sure, told = map(x, (press.dated_us, solid_us, solid_us + confirm_us, press.at_us))
        raw = "".join(f"H{x(edge.t_us)}V{top + 40 * edge.closed}" for edge in own)
        parts += [
            text(str(button), 24, top - 8, color, size=16),
            text("raw", 24, top + 26, MIST),
            text("filtered", 24, top + 96, MIST),
            f'<path d="M{solid} {top}H{sure}v40H{solid}z" fill="{color}" opacity=".3"/>',
            stroke(f"M{LEFT} {top}{raw}H{RIGHT}", color),
            text(f"closed for {confirm_us / MS:g} ms: real", solid, top - 10, color),
            stroke(f"M{start} {top + 40}V{top + 76}", GREEN, 'stroke-dasharray="3 3"'),
            stroke(f"M{LEFT} {top + 76}H{told}V{top + 106}H{RIGHT}", GREEN),
            f'<circle cx="{start}" cy="{top + 76}" r="5" fill="{GREEN}"/>',
            text("dated at first contact", start - 4, top + 99, GREEN),
            text(("the game gets it first", "and this one second")[place], told + 8, top + 96, GREEN),
        ]
        if told > sure:
            parts.append(stroke(f"M{sure} {top + 40}V{top + 66}H{told}", MIST, 'stroke-dasharray="3 3"'))
            parts.append(text("waits for the earlier contact", sure + 6, top + 59, MIST))
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif">'
    return "\n".join([head, *parts, "</svg>\n"])


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(draw(*longest_race(Path(sys.argv[1]))), encoding="utf-8")
