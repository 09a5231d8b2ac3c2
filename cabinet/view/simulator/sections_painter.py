"""Draws the workbench's three sections: the race, the chosen switch, and the 40-pin header."""

from functools import partial

from cabinet.header import HEADER, HEADER_PIN, wire_color
from cabinet.inputs.health import SwitchHealth
from cabinet.panel import Color
from cabinet.view.art.lettering import Typeface
from cabinet.view.palette import BAD, CREAM, GOLD, GOOD, NIGHT, mix
from cabinet.view.render.pen import Pen
from cabinet.view.simulator.widgets import (
    BUTTON,
    DIM,
    SECTION,
    SMALL,
    Hotspot,
    color_of,
    duration,
    paint_button,
    paint_section_background,
)
from cabinet.view.simulator.workbench_state import GAPS_US, Damage, WorkbenchState
from firmware_sim._header import Fault

_SUPPLIES: dict[str, Color] = {"3V3": (214, 132, 74), "5V": (214, 88, 88), "GND": (110, 128, 134)}


def paint_race(pen: Pen, state: WorkbenchState) -> list[Hotspot]:
    paint_section_background(pen)
    result, _, stage = pen.box.inset(1, 1).rows(3.2, 0.7, 3.4)
    headline, show = result.columns(result.w - 11, 11)
    summary, color = _race_result(state)
    pen.on(headline).text(summary, -headline.w / 2 + 0.5, 0, 1.6, color, align="left", fit=headline.w - 1)
    hotspots = [paint_button(pen.on(show), "Show it", state.show_race)] if state.scope.race else []
    label, *gaps, go = stage.columns(13.5, *[6.6] * len(GAPS_US), 13)
    first = state.racers[0]
    pen.on(label).text(f"{first} first by", -label.w / 2 + 0.5, 0, SMALL, DIM, align="left", fit=label.w - 1)
    for box, gap_us in zip(gaps, GAPS_US, strict=True):
        choose = partial(state.choose_gap, gap_us)
        hotspots.append(
            paint_button(pen.on(box), duration(gap_us), choose, on=gap_us == state.gap_us, color=CREAM)
        )
    return [*hotspots, paint_button(pen.on(go), "Stage a race", state.stage_race, on=True, color=GOOD)]


def _race_result(state: WorkbenchState) -> tuple[str, Color]:
    race = state.scope.race
    if race is None or race.winner.button is None or race.winner.button.seat is None:
        return (
            (f"No race: {state.missing_racer} gave no press", BAD)
            if state.missing_racer
            else ("No race yet", DIM)
        )
    player, margin = race.winner.button.seat + 1, duration(race.margin_us)
    if race.margin_us <= state.dead_heat_us:
        return f"Dead heat, {margin} apart: player {player} won the toss", color_of(race.winner.button)
    return f"Player {player} won the last race by {margin}", color_of(race.winner.button)


def paint_switch(pen: Pen, state: WorkbenchState) -> list[Hotspot]:
    paint_section_background(pen)
    pin, button, damage = state.pin, state.buttons[state.pin], state.damage[state.pin]
    name, counts, _, toggles = pen.box.inset(1, 1).rows(2.8, 2.6, 0.6, 3.4)
    left, right = -name.w / 2 + 0.5, name.w / 2 - 0.5
    pen.on(name).text(button.title.capitalize(), left, 0, 1.6, color_of(button), align="left")
    wiring = f"GPIO{pin}, header pin {HEADER_PIN[pin]}, {wire_color(button)} wire"
    pen.on(name).text(wiring, right, 0, SMALL, DIM, typeface=Typeface.PLAIN, align="right")
    health = state.health().get(pin, SwitchHealth(pin, button))
    pen.on(counts).text(
        _counts(health), left, 0, SMALL, CREAM, typeface=Typeface.PLAIN, align="left", fit=name.w - 19
    )
    label, color = _condition(health, damage)
    pen.on(counts).text(label, right, 0, SMALL, color, align="right")
    wear, noise, *faults = toggles.columns(*[1] * (2 + len(Fault)))
    return [
        paint_button(pen.on(wear), "Worn", state.toggle_wear, on=damage.worn),
        paint_button(pen.on(noise), "Noisy", state.toggle_noise, on=damage.noisy),
        *(
            paint_button(
                pen.on(box),
                fault.title(),
                partial(state.toggle_fault, fault),
                on=damage.fault is fault,
                color=BAD,
            )
            for box, fault in zip(faults, Fault, strict=True)
        ),
    ]


def _counts(health: SwitchHealth) -> str:
    bounce = f"{duration(health.bounce_us)}, worst {duration(health.worst_bounce_us)}"
    if not health.presses:
        bounce = "unknown"
    return f"Presses {health.presses}    Bounce {bounce}    Spikes {health.spikes}"


def _condition(health: SwitchHealth, damage: Damage) -> tuple[str, Color]:
    """The filter's opinion of a switch, or why it has not noticed the damage yet, with a color."""
    if health.stuck or health.chattering:
        return f"Set aside: {'stuck' if health.stuck else 'chattering'}", BAD
    if health.worn:
        return "Flagged as worn", GOLD
    if damage.fault is Fault.BROKEN:
        return "Looks unpressed", GOLD
    if damage.fault is Fault.STUCK:
        return "Looks held, so far", GOLD
    if damage.worn and not health.down:
        return "Needs more presses", GOLD
    return "Held down" if health.down else "No fault found", GOOD


def paint_header(pen: Pen, state: WorkbenchState) -> list[Hotspot]:
    """Draw the header as on a Pi with its USB ports to the right. A pin is lit while it is low."""
    paint_section_background(pen)
    caption, pins = pen.box.inset(1, 0.8).rows(2.2, 6.8)
    pen.on(caption).text("40-PIN HEADER", -caption.w / 2 + 0.5, -0.2, SMALL, align="left")
    note = "GPIO numbers, lit while low. Pin 1 is at the lower left."
    pen.on(caption).text(note, caption.w / 2 - 0.5, -0.2, 1.05, DIM, typeface=Typeface.PLAIN, align="right")
    pen.on(pins).plate(0, 0, pins.w, pins.h, NIGHT, 1, radius=0.6)
    even, odd = (row.columns(*[1] * 20) for row in pins.inset(0.2, 0.15).rows(1, 1))
    hotspots = []
    for number, use in HEADER.items():
        box = (odd if number % 2 else even)[(number - 1) // 2]
        _paint_pin(pen.on(box), state, use)
        if isinstance(use, int) and use in state.buttons:
            hotspots.append(Hotspot(box, partial(state.choose, use)))
    return hotspots


def _paint_pin(pen: Pen, state: WorkbenchState, use: int | str) -> None:
    size = min(pen.box.w, pen.box.h) - 0.3
    if isinstance(use, str):
        pen.text(use, 0, 0, 0.85, _SUPPLIES[use], fit=size)
        return
    face, ink = SECTION, mix(DIM, SECTION, 0.35)
    if use in state.buttons:
        color = color_of(state.buttons[use])
        face, ink = (color, NIGHT) if state.scope.live[use].raw.closed else (BUTTON, color)
    if use == state.pin:
        pen.mark("circle", 0, 0, size + 0.45, CREAM)
    pen.mark("circle", 0, 0, size, face)
    pen.text(str(use), 0, 0, 1.1, ink)
