"""The switch test, the test pictures and the audits."""

from cabinet.clock import MS
from cabinet.panel import HAND_KEYS, SEAT_CAPS, Button, Color
from cabinet.scenes.lights import keys_of
from cabinet.scenes.service_menu.diagnostics import (
    AuditPage,
    Condition,
    Pattern,
    SwitchRow,
    SwitchTest,
    TestPicture,
)
from cabinet.view.art.lettering import Typeface
from cabinet.view.pages.page import PagePainter, tile
from cabinet.view.palette import BAD, BLACK, CREAM, GOLD, GOOD, MIST, NIGHT, WHITE, mix
from cabinet.view.render.pen import Pen
from cabinet.view.service_menu.page_layout import PANEL_H, begin_page, border, button_row, toward_operator

_COLUMNS = {"BUTTON": 26, "GPIO": 9, "PIN": 8, "WIRE": 17, "PRESSES": 13, "BOUNCE": 14, "STATE": 22}
_CONDITION_COLORS = {
    Condition.GOOD: GOOD,
    Condition.UNTRIED: MIST,
    Condition.WORN: GOLD,
    Condition.CROSSTALK: GOLD,
}
_WIRE_COLORS: dict[str, Color] = {
    "brown": (150, 92, 48),
    "red": (230, 48, 48),
    "orange": (255, 140, 26),
    "yellow": (250, 224, 50),
    "green": (48, 190, 80),
    "blue": (56, 116, 240),
    "violet": (160, 90, 230),
    "gray": (150, 150, 150),
    "white": WHITE,
}
_BARS: tuple[Color, ...] = (
    *(WHITE, (255, 255, 0), (0, 255, 255), (0, 255, 0)),
    *((255, 0, 255), (255, 0, 0), (0, 0, 255), BLACK),
)
_GRAYS = 16
_ADVICE = {
    Pattern.GRID: "The whole border should show, and the ring should be round.",
    Pattern.COLORS: "Each gray should differ from the next.",
}


def paint_switch_test(page: PagePainter, scene: SwitchTest) -> None:
    body = begin_page(page, scene, way_out="Press each button. Hold any one for 3 seconds to leave.")
    switches = scene.switches()
    head, *rows = body.box.rows(*[1] * (len(switches) + 1))
    size = min(head.h * 0.52, head.w * 0.0205)
    for title, cell in zip(_COLUMNS, head.inset(1.5, 0).columns(*_COLUMNS.values()), strict=True):
        body.on(cell).text(title, -cell.w / 2, 0, size * 0.8, MIST, align="left")
    for switch, row in zip(switches, rows, strict=True):
        _switch_row(page, body.on(row), switch, size)


def _switch_row(page: PagePainter, pen: Pen, switch: SwitchRow, size: float) -> None:
    health, (seat, key) = switch.health, switch.button
    cap = SEAT_CAPS[-1] if seat is None else page.pen.cap(seat, key, facing=page.stage.facing)
    lit = switch.button in page.frame.lights.active
    shade = mix(cap.color, NIGHT, 0.6) if lit else NIGHT
    pen.plate(0, 0, pen.box.w, pen.box.h - 0.4, shade, 1 if lit else 0.6, radius=1)
    name, gpio, pin, wire, presses, bounce, state = map(
        pen.on, pen.box.inset(1.5, 0).columns(*_COLUMNS.values())
    )

    def write(cell: Pen, words: str, color: Color = CREAM, *, indent: float = 0) -> None:
        x = indent * size - cell.box.w / 2
        cell.text(
            words, x, 0, size, color, typeface=Typeface.PLAIN, align="left", fit=cell.box.w / 2 - x - 0.5
        )

    name.button(cap, size * 0.8 - name.box.w / 2, 0, size * 1.6, lit=lit)
    write(name, _short_name(switch.button), indent=2.3)
    write(gpio, str(health.pin))
    write(pin, str(switch.header_pin))
    wire.plate(
        size * 0.8 - wire.box.w / 2, 0, size * 1.6, size * 0.6, _WIRE_COLORS[switch.wire], 1, radius=0.5
    )
    write(wire, switch.wire, indent=2.2)
    write(presses, str(health.presses))
    write(bounce, f"{health.bounce_us / MS:.1f} ms" if health.presses else "–")
    write(state, switch.condition.value, _CONDITION_COLORS.get(switch.condition, BAD))


def _short_name(button: Button) -> str:
    if button.seat is None:
        return button.key.value.capitalize()
    action = f"hand {HAND_KEYS.index(button.key) + 1}" if button.key in HAND_KEYS else f"{button.key} pile"
    return f"P{button.seat + 1} {action}"


def paint_test_picture(page: PagePainter, scene: TestPicture) -> None:
    felt = page.stage.felt
    page.pen.on(felt).block(0, 0, felt.w, felt.h, WHITE if scene.pattern is Pattern.WHITE else BLACK)
    pen = page.pen.on(toward_operator(page, scene))
    if scene.pattern is Pattern.GRID:
        _grid(pen)
    elif scene.pattern is Pattern.COLORS:
        colors, grays = pen.box.rows(2, 3)
        for color, box in zip(_BARS, colors.columns(*[1] * len(_BARS)), strict=True):
            pen.on(box).block(0, 0, box.w, box.h, color)
        for step, box in enumerate(grays.columns(*[1] * _GRAYS)):
            pen.on(box).block(0, 0, box.w, box.h, mix(BLACK, WHITE, step / (_GRAYS - 1)))
    if not page.frame.labels:
        return
    label = pen.on(pen.box.part(0, pen.box.h / 2 - 17, 92, PANEL_H + 9))
    label.plate(0, 0, 92, label.box.h, NIGHT, 1)
    label.text(_ADVICE[scene.pattern], 0, -7.5, 2.3, CREAM, fit=88)
    seat = scene.operator.seat
    button_row(
        page,
        pen.on(label.box.part(0, 3.5, 88, PANEL_H)),
        seat,
        scene.panel_labels(seat),
        lit=keys_of(page.frame.lights.active, seat),
    )


def _grid(pen: Pen) -> None:
    w, h = pen.box.w, pen.box.h
    for x in range(-int(w / 20), int(w / 20) + 1):
        pen.block(x * 10, 0, 0.2, h, WHITE, 0.5)
    for y in range(-int(h / 20), int(h / 20) + 1):
        pen.block(0, y * 10, w, 0.2, WHITE, 0.5)
    border(pen, 0.8, GOLD)
    pen.mark("ring", 0, 0, 40, WHITE)
    pen.mark("triangle", 0, -1.5, 12, GOLD)


def paint_audits(page: PagePainter, scene: AuditPage) -> None:
    body = begin_page(page, scene)
    groups = scene.groups()
    lines = max(map(len, groups.values()))
    w, h = 56, 10 + 4 * lines
    for (heading, rows), box in zip(
        groups.items(), body.box.tiles(len(groups), w, h, most_zoom=1.2), strict=True
    ):
        pen = tile(body, box)
        pen.text(heading.upper(), 4 - w / 2, 4.8 - h / 2, 2.3, GOLD, align="left")
        for number, (label, statistic) in enumerate(rows):
            y = 9.6 + 4 * number - h / 2
            pen.text(label, 4 - w / 2, y, 2.3, MIST, typeface=Typeface.PLAIN, align="left", fit=28)
            pen.text(statistic, w / 2 - 4, y, 2.3, CREAM, align="right", fit=19)
