"""A known player's own page: their rating, their bests, and their pace over time."""

from cabinet.clock import SECOND
from cabinet.i18n import _
from cabinet.panel import Button, Key
from cabinet.scenes.choice import ChoiceScene
from cabinet.scenes.cues import Cue
from cabinet.scenes.machine import Machine
from cabinet.scenes.scene import Labels
from cabinet.storage.records.players import Player


class PlayerPage(ChoiceScene):
    screen_name = "player"
    takes_start = True
    highlighted_key = Key.RIGHT

    def __init__(self, machine: Machine, seat: int, player: Player) -> None:
        super().__init__(machine, 45 * SECOND)
        self.seat, self.player = seat, player
        ranked = [other.id for other in machine.records.roster.ranked()]
        self.place = (ranked.index(player.id) + 1, len(ranked)) if player.id in ranked else None
        self.answered = self.signs_out = False

    def actions(self, seat: int) -> Labels:
        return {Key.RIGHT: _("Done"), Key.LEFT: _("Sign out")} if seat == self.seat else {}

    def press(self, button: Button, t_us: int) -> None:
        if action := self.action_of(button):
            self.answered, self.signs_out, self.ended_us = True, action is Key.LEFT, t_us
            self._machine.sounds.append(Cue.CONFIRM)
