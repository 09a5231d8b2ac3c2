"""Choosing a match: the setup screen, the house rules, and the briefing."""

from cabinet.clock import MS
from cabinet.cpu.levels import LEVELS
from cabinet.i18n import _, ngettext
from cabinet.panel import START, Button, Color, Key
from cabinet.rules.presets import PresetId
from cabinet.scenes.names import length_name, rating_text
from cabinet.scenes.play.lineup import ADAPTIVE, Lineup
from cabinet.scenes.setup.briefing import Briefing
from cabinet.scenes.setup.house_rules import HouseRules
from cabinet.scenes.setup.page import GAME, NAME, RIVAL, Setup
from cabinet.storage.records.players import Player
from cabinet.storage.records.ratings import CPU_RATINGS
from cabinet.view.art.lettering import Typeface
from cabinet.view.pages.page import PagePainter, presses_to_reach, tile
from cabinet.view.palette import CREAM, GOLD, MIST, WHITE, seat_color
from cabinet.view.picture_rows import paint_picture_row
from cabinet.view.render.pen import Pen
from cabinet.view.small_pictures import paint_emblem, paint_rival_face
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
    """Those who are playing, with the game between them."""
    lineup = scene.lineup
    for side, body in enumerate(page.begin(scene.heading, scene.note(page.now_us), vacant=page.join_prompt)):
        reader = side if side in lineup.humans and page.stage.facing else scene.chooser
        seats = sorted(range(lineup.seats), key=lambda seat: page.stage.facing and seat != side)
        boxes = body.box.tiles(lineup.seats + 1, 34, 24, most_zoom=1.55)
        game_box = boxes.pop(1 if lineup.seats == 2 else 0)
        pen = tile(body, game_box, flash_color(page, scene.changed, GAME))
        _game(page, pen, lineup)
        _corner_badge(page, pen, scene.button_for(reader, GAME))
        for seat, box in zip(seats, boxes, strict=True):
            is_cpu = seat not in lineup.humans
            pen = tile(
                body, box, flash_color(page, scene.changed if is_cpu else None, RIVAL) or seat_color(seat)
            )
            _occupant(pen, lineup, seat)
            _corner_badge(
                page, pen, scene.button_for(reader, RIVAL) if is_cpu else scene.button_for(seat, NAME)
            )
            if wins := scene.head_to_head:
                pen.text(str(wins[seat]), 11.6, -4.6, 5.6, GOLD, typeface=Typeface.TIMER, fit=7)
                pen.text(ngettext("win", "wins", wins[seat]), 11.6, 0.2, 1.5, MIST, fit=8)


def flash_color(page: PagePainter, changed: tuple[Key, int] | None, key: Key) -> Color | None:
    """The outline of a tile whose value has just been changed."""
    return GOLD if changed and changed[0] is key and page.now_us - changed[1] < _FLASH_US else None


def _corner_badge(page: PagePainter, pen: Pen, button: Button | None) -> None:
    if button:
        page.badge(pen, button, -13, -8.2, 4.4)


def _game(page: PagePainter, pen: Pen, lineup: Lineup) -> None:
    paint_picture_row(pen, page.card_pictures, _PRESET_PICTURES.get(lineup.preset.id, "6H 7C 8D"), -4, 6.4)
    pen.text(lineup.preset.name, 0, 4.4, 2.8, CREAM, fit=30)
    length = length_name(lineup.length)
    pen.text(f"{length}  ·  {_('Even game')}" if lineup.even else length, 0, 8.6, 1.7, MIST, fit=30)


def _occupant(pen: Pen, lineup: Lineup, seat: int) -> None:
    player = lineup.players.get(seat)
    if seat in lineup.humans:
        paint_emblem(pen, player.emblem if player else None, 0, -4, 10.5)
        details = [_standing(player), *[_("Hints")] * (seat in lineup.hints)]
    else:
        details = _cpu(pen, lineup)
    pen.text(lineup.names[seat], 0, 4.4, 2.8, seat_color(seat), fit=30)
    pen.text("  ·  ".join(details), 0, 8.6, 1.7, MIST, fit=30)


def _standing(player: Player | None) -> str:
    if player is None:
        return _("Guest")
    return rating_text(player.rating) if player.rated_matches else _("Not rated yet")


def _cpu(pen: Pen, lineup: Lineup) -> list[str]:
    """Draw a CPU's picture, and give the words that go under its name."""
    if lineup.level == ADAPTIVE:
        pen.mark("equals", 0, -4, 8, GOLD)
        return [_("Plays at your pace")]
    reached = LEVELS.index(lineup.level)
    if lineup.rival:
        paint_rival_face(pen, lineup.rival.id, 0, -4.2, 12)
        return [_("The ladder: {number} of {count}").format(number=reached + 1, count=len(LEVELS))]
    for step in range(len(LEVELS)):
        h = 2.4 * (step + 1)
        color, alpha = (GOLD, 1.0) if step <= reached else (WHITE, 0.14)
        pen.plate((step - 1.5) * 3.6, 0.8 - h / 2, 2.8, h, color, alpha, radius=0.6)
    return [rating_text(CPU_RATINGS[lineup.level]) if lineup.players else _("Computer")]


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
        marks, pen = page.frame.marks, body.on(hint_box)
        if marks.enter_or_click and (key := marks.of(START)):
            pen.text(_("To pause, press {key} or click Pause").format(key=key), 0, 0, 2, MIST, fit=pen.box.w)
        else:
            paint_hold_hint(pen, _("To pause, hold"), buttons, marks, page.stage.facing)
        for rule, box in zip(
            scene.rules, rules_box.tiles(len(scene.rules), 29, 24, most_zoom=1.4), strict=True
        ):
            pen = tile(body, box)
            paint_picture_row(pen, page.card_pictures, rule.picture, -4, 8.2, seat)
            pen.on(box.part(0, 6.6, 25.5, 8.2)).paragraph(rule.text, 2.2, typeface=Typeface.BOLD)
