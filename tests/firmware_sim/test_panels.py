import re
from pathlib import Path

import pytest

from firmware_sim import IDEAL, Event, Panels

MANUAL = Path(__file__).parents[2] / "docs" / "simulator.md"


def test_the_manuals_examples_pass():
    names = {}
    section = MANUAL.read_text(encoding="utf-8").split("## The panels")[1].split("\n## ")[0]
    for example in re.findall(r"```python\n(.*?)```", section, re.DOTALL):
        exec(example, names)
    examples = [example for name, example in names.items() if name.startswith("test_")]

    assert len(examples) >= 2
    for example in examples:
        example()


def test_events_come_when_the_game_would_get_them():
    panels = Panels(contact=IDEAL)
    panels.press("coin", at_ms=1)
    panels.release("coin", at_ms=30)
    panels.spike("start", at_ms=10)

    assert panels.advance(ms=1.5) == []
    assert panels.advance(ms=100) == [
        Event(t_us=1_000, at_us=1_550, pin=4, button="coin", event="press"),
        Event(t_us=30_000, at_us=40_000, pin=4, button="coin", event="release"),
    ]
    assert panels.now_ms == 101.5


def test_the_seed_decides_the_bounce():
    def events(seed):
        panels = Panels(seed=seed)
        panels.tap("p2.hand3")
        return panels.advance(ms=100)

    assert events(1) == events(1) != events(2)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda panels: panels.press("p3.left"), "p1.hand1"),
        (lambda panels: panels.press("start", at_ms=4), "in the past"),
        (lambda panels: panels.tap("start", hold_ms=-1), "hold_ms"),
        (lambda panels: panels.advance(float("nan")), "milliseconds"),
        (lambda panels: panels.set_fault("start", "melted"), "stuck, broken, chattering"),
        (lambda panels: panels.press(17), "p1.hand1"),
        (lambda panels: panels.press(["start"]), "p1.hand1"),
        (lambda panels: panels.advance("5"), "milliseconds"),
        (lambda panels: panels.tap("start", contact="worn"), "WORN"),
        (lambda panels: Panels(contact="worn"), "WORN"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    panels = Panels()
    panels.advance(ms=5)

    with pytest.raises(ValueError, match=message):
        mistake(panels)
