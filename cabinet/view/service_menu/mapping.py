"""The page that maps keys, gamepads and encoders."""

from cabinet.i18n import _
from cabinet.panel import COIN, HAND_KEYS, PANEL_KEYS, SEAT_CAPS, SERVICE, START, Button, Cap, Key
from cabinet.scenes.service_menu.mapping import MappingPage
from cabinet.view.art.lettering import Typeface
from cabinet.view.pages.page import PagePainter, tile
from cabinet.view.palette import BAD, CREAM, MIST, WHITE, seat_color
from cabinet.view.render.pen import Pen
from cabinet.view.service_menu.page_layout import begin_page

_ROW_H = 18


def paint_mapping(page: PagePainter, scene: MappingPage) -> None:
    way_out = _("To leave with nothing changed, press Esc or hold any button.")
    body = begin_page(page, scene, way_out=way_out)
    box = body.box.part(0, 0, body.box.w, min(body.box.h, 84))
    words, *panels, extras = box.rows(box.h - 2 * _ROW_H - 13, _ROW_H, _ROW_H, 13)
    prompt, hint = _prompt_and_hint(scene)
    body.on(words).text(prompt, 0, -words.h * 0.22, 3.8, CREAM, fit=words.w)
    color = BAD if scene.error else MIST
    body.on(words).text(
        scene.error or hint, 0, words.h * 0.17, 2.4, color, typeface=Typeface.PLAIN, fit=words.w
    )
    width = min(box.w, 112)
    for seat, row in enumerate(panels):
        _panel(page, tile(body, row.part(0, 0, width, row.h), seat_color(seat)), seat, scene)
    extras = extras.part(0, 0, width, extras.h)
    if scene.found:
        _seatless_buttons(page, body.on(extras), scene)
    else:
        _ready_choices(body.on(extras))


def _panel(page: PagePainter, pen: Pen, seat: int, scene: MappingPage) -> None:
    """One player's seven buttons, each over the control that it has been given."""
    for key, slot in zip(PANEL_KEYS, pen.box.inset(2, 0).columns(1, 1, 1, 1, 1, 1.25, 1.25), strict=True):
        button, cap = Button(seat, key), page.pen.cap(seat, key, facing=page.stage.facing)
        _button(page, pen.on(slot.part(0, -2.9, 7.2, 7.2)), scene, button, cap)
        _given_control(pen.on(slot.part(0, 4.8, min(slot.w - 1.4, 11.5), 4.4)), scene, button)


def _seatless_buttons(page: PagePainter, row: Pen, scene: MappingPage) -> None:
    names = {START: _("Start"), COIN: _("Coin"), SERVICE: _("Service")}
    for (button, name), box in zip(names.items(), row.box.columns(1, 1, 1), strict=True):
        pen = tile(row, box)
        _button(page, pen.on(box.part(-7.5, 0, 6.6, 6.6)), scene, button, SEAT_CAPS[-1])
        pen.text(name, 5.5, -2.9, 1.9, MIST, fit=14)
        _given_control(pen.on(box.part(5.5, 1.9, 11.5, 4.4)), scene, button)


def _ready_choices(row: Pen) -> None:
    choices = {"F6": _("Use MAME's keys"), "F7": _("Use the standard keys")}
    for (key, name), box in zip(choices.items(), row.box.columns(1, 1), strict=True):
        pen = tile(row, box)
        pen.clickable(key=key)
        _key_cap(pen.on(box.part(7.5 - box.w / 2, 0, 8, 5.4)), key)
        pen.text(name, 14 - box.w / 2, 0, 2.4, CREAM, align="left", fit=box.w - 17)


def _button(page: PagePainter, pen: Pen, scene: MappingPage, button: Button, cap: Cap) -> None:
    lights = page.frame.lights
    lit = button in lights.active
    number = str(HAND_KEYS.index(button.key) + 1) if button.key in HAND_KEYS else ""
    pen.button(cap, 0, 0, pen.box.w, number, lit=lit, alpha=1 if lit or scene.found.get(button) else 0.25)
    if button in lights.wanted:
        pen.on(pen.box.inset(0.4, 0.4)).pointer(page.now_us, reduced_motion=page.stage.reduced_motion)


def _given_control(pen: Pen, scene: MappingPage, button: Button) -> None:
    if control := scene.found.get(button):
        _key_cap(pen, control.mark)
    elif button not in scene.found:
        pen.plate(0, 0, pen.box.w, pen.box.h, WHITE, 0.12, radius=0.9, line=0.2)


def _key_cap(pen: Pen, mark: str) -> None:
    pen.plate(0, 0, pen.box.w, pen.box.h, WHITE, 0.18, radius=0.9)
    pen.text(mark, 0, 0, 2.3, CREAM, fit=pen.box.w - 1.2)


def _prompt_and_hint(scene: MappingPage) -> tuple[str, str]:
    wanted = scene.wanted
    if wanted is None:
        left, right = (scene.found[Button(0, key)] for key in (Key.LEFT, Key.RIGHT))
        assert left and right  # player 1's buttons cannot be skipped
        hint = _("Press {save} to save, or {redo} to begin again.")
        return _("That is every button"), hint.format(save=right.mark, redo=left.mark)
    if wanted.seat is None:
        prompts = {
            START: _("Press the button for start and pause"),
            COIN: _("Press the coin button, or drop a coin"),
            SERVICE: _("Press the button for the service menu"),
        }
        return prompts[wanted], _("If there is none, press any card's button.")
    if wanted.key in HAND_KEYS:
        prompt = _("Press player {player}'s button for card {card}")
    elif wanted.key is Key.LEFT:
        prompt = _("Press player {player}'s button for the left pile")
    else:
        prompt = _("Press player {player}'s button for the right pile")
    hint = _("Any key, or any button or direction on a gamepad or encoder.")
    if wanted == Button(1, Key.HAND1):
        hint = _("To set up one player only, press any of player 1's buttons again.")
    return prompt.format(player=wanted.seat + 1, card=PANEL_KEYS.index(wanted.key) + 1), hint
