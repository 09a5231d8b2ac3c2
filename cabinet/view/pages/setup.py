"""Choosing a match: the setup screen, the house rules, and the briefing."""

from cabinet.clock import MS
from cabinet.cpu.levels import LEVELS
from cabinet.i18n import _, ngettext
from cabinet.panel import HAND_KEYS, Button, Key
from cabinet.rules.match import Match
from cabinet.rules.presets import PresetId
from cabinet.scenes.names import length_name, level_name, short_player_name
from cabinet.scenes.play.briefing import Briefing
from cabinet.scenes.play.house_rules import HouseRules
from cabinet.scenes.play.lineup import ADAPTIVE, Lineup
from cabinet.scenes.play.setup import Setup
from cabinet.view.art.lettering import Face
from cabinet.view.pages.page import PagePainter, presses_to_reach, tile
from cabinet.view.palette import CREAM, GOLD, MIST, WHITE, seat_color
from cabinet.view.picture_rows import paint_picture_row
from cabinet.view.render.pen import Pen
from cabinet.view.table.seat import paint_hold_hint

_FLASH_US = 400 * MS
_PRESET_PICTURES = {
    PresetId.KIDS: "8S 8H",
    PresetId.JOKERS: "JK jk",
    PresetId.CALL_SPEED: "G R",
    PresetId.CALIFORNIA: "QD QS",
    PresetId.SPIT: "# 4H #",
    PresetId.FIRST_GAME: "1 2 3",
    PresetId.HOUSE_RULES: "KC AD",
}


def paint_setup(page: PagePainter, scene: Setup) -> None:
    lineup = scene.lineup
    bodies = page.begin(scene.heading, scene.note(page.now_us), vacant=page.join_prompt)
    for seat, body in enumerate(bodies):
        owner = seat if seat in lineup.humans and page.stage.facing else scene.chooser
        for key, box in zip(HAND_KEYS, body.box.tiles(5, 25, 24, most_zoom=1.35), strict=True):
            just_changed = (
                scene.changed and scene.changed[0] is key and page.now_us - scene.changed[1] < _FLASH_US
            )
            pen = tile(body, box, GOLD if just_changed else None)
            title, value = _option_tile(page, pen, key, lineup)
            if button := scene.button_for(owner, key):
                page.badge(pen, button, -8.6, -8.2, 4.2)
            pen.text(title.upper(), -5.6, -8.2, 1.9, MIST, align="left")
            pen.text(value, 0, 7.9, 2.7, CREAM, fit=21.5)


def _option_tile(page: PagePainter, pen: Pen, key: Key, lineup: Lineup) -> tuple[str, str]:
    """Draw the picture on one tile, and give its title and its value."""
    match key:
        case Key.HAND1:
            _picture(page, pen, _PRESET_PICTURES.get(lineup.preset.id, "6H 7C 8D"), 0, 6.4)
            return _("Game"), lineup.preset.name
        case Key.HAND2:
            return _("Rival"), _rival(pen, lineup)
        case Key.HAND3:
            score = Match.begin(lineup.length, 2)
            if score.counts_points or score.goal > 5:
                pen.text(str(score.goal), 0, 0, 7, GOLD, face=Face.TIMER)
            else:
                _row_of_marks(pen, "star", [GOLD] * score.goal)
            return _("Length"), length_name(lineup.length)
        case Key.HAND4:
            hinted = sorted(lineup.hints & lineup.humans)
            _row_of_marks(
                pen, "tick", [seat_color(seat) if seat in hinted else None for seat in sorted(lineup.humans)]
            )
            return _("Hints"), " + ".join(short_player_name(seat) for seat in hinted) or _("Off")
    for seat in range(lineup.seats):
        x, human = (seat - (lineup.seats - 1) / 2) * 5.5, seat in lineup.humans
        pen.mark("circle" if human else "ring", x, -1.2, 4.4, seat_color(seat))
        pen.text(short_player_name(seat) if human else _("CPU"), x, 2.9, 1.3, MIST)
    return _("Seats"), ngettext("{count} player", "{count} players", lineup.seats).format(count=lineup.seats)


def _rival(pen: Pen, lineup: Lineup) -> str:
    """Draw the picture on the rival's tile, and give its value."""
    if not lineup.has_cpu:
        _row_of_marks(pen, "circle", [seat_color(seat) for seat in sorted(lineup.humans)])
        return _("Each other")
    if lineup.level == ADAPTIVE:
        pen.text(_("Your pace"), 0, 0, 2.6, GOLD, face=Face.PLAIN)
        return level_name(ADAPTIVE)
    reached = LEVELS.index(lineup.level)
    for step in range(len(LEVELS)):
        h = 2.2 * (step + 1)
        color, alpha = (GOLD, 1.0) if step <= reached else (GOLD, 0.4) if lineup.on_ladder else (WHITE, 0.14)
        pen.plate((step - 1.5) * 4, 4 - h / 2, 3, h, color, alpha, radius=0.6)
    return _("The ladder") if lineup.on_ladder else level_name(lineup.level)


def _row_of_marks(pen: Pen, shape: str, colors: list[tuple[int, int, int] | None]) -> None:
    size = min(7, 21 / len(colors))
    for number, color in enumerate(colors):
        pen.mark(
            shape,
            (number - (len(colors) - 1) / 2) * size,
            0,
            size * 0.88,
            color or WHITE,
            1 if color else 0.14,
        )


def _picture(page: PagePainter, pen: Pen, picture: str, y: float, w: float) -> None:
    paint_picture_row(pen, page.card_pictures, picture, y, w)


def paint_house_rules(page: PagePainter, scene: HouseRules) -> None:
    options = scene.options
    for seat, body in enumerate(page.begin(_("House rules"), _("For this match"))):
        back, forward, change = (scene.button_for(seat, key) for key in (Key.HAND1, Key.HAND2, Key.LEFT))
        for number, box in enumerate(body.box.tiles(len(options), 27, 11.5, most_zoom=1.5)):
            chosen = number == scene.cursor
            pen = tile(body, box, GOLD if chosen else None)
            if back and forward and change:
                pen.clickable(*presses_to_reach(number, scene.cursor, len(options), back, forward), change)
            pen.text(options[number].title, 0, -2.4, 1.8, MIST, fit=23)
            pen.text(scene.value_label(options[number]), 0, 1.8, 2.6, GOLD if chosen else CREAM, fit=23)


def paint_briefing(page: PagePainter, scene: Briefing) -> None:
    for side, body in enumerate(page.begin(scene.lineup.preset.name, scene.note, buttons=False)):
        rules_box, hint_box = body.box.rows(body.box.h - 6, 6)
        seat = side if side in scene.pause_keys else min(scene.pause_keys)
        buttons = [Button(seat, key) for key in scene.pause_keys[seat]]
        paint_hold_hint(body.on(hint_box), _("To pause, hold"), buttons, page.frame.marks, page.stage.facing)
        for rule, box in zip(
            scene.rules, rules_box.tiles(len(scene.rules), 29, 24, most_zoom=1.4), strict=True
        ):
            pen = tile(body, box)
            paint_picture_row(pen, page.card_pictures, rule.picture, -4, 8.2, seat)
            pen.on(box.part(0, 6.6, 25.5, 8.2)).paragraph(rule.text, 2.2, face=Face.BOLD)
