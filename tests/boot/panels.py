"""The buttons, and fingers on them. Nothing here knows more than a person at the cabinet would."""

import itertools
import string
import time

from tests.boot import screen

KEYS = ("hand1", "hand2", "hand3", "hand4", "hand5", "left", "right")
BUTTONS = (*(f"{seat}.{key}" for seat in ("p1", "p2") for key in KEYS), "start", "coin", "service")

# Each button's GPIO pin: as the manual has it, and as someone who did not read the manual might.
STANDARD = dict(zip(BUTTONS, (17, 27, 22, 10, 9, 23, 24, 25, 5, 6, 12, 13, 26, 16, 11, 4, 7), strict=True))
JUMBLED = dict(zip(BUTTONS, (5, 26, 4, 20, 13, 17, 21, 9, 22, 19, 7, 24, 10, 6, 27, 16, 12), strict=True))

SERVICE_MENU = "wiring wizard"  # one of its first rows

_CLOSED_S = 0.04
_GENTLE_LOCKOUT_S = 0.6
_LONGEST_ROUND_S = 900
_REPLAYS = "~/.local/share/speed-cabinet/replays"


class Panels:
    def __init__(self, machine, wiring=STANDARD):
        self.machine, self.wiring = machine, wiring

    def tap(self, *buttons, gap_s=0.3):
        self.machine.switch([move for button in buttons for move in self._press(button, _CLOSED_S, gap_s)])

    def hold(self, button, seconds):
        self.machine.switch(self._press(button, seconds, 0.3))

    def open_service_menu(self):
        """This shows that the game has the screen and hears its pins, whatever attract mode is up to."""
        for _ in range(4):  # the first press may only dismiss the wizard's offer
            self.tap("service")
            if screen.shows(self.machine, SERVICE_MENU, within_s=30):
                break
        return screen.expect(self.machine, SERVICE_MENU, within_s=0)

    def run_wizard(self):
        screen.expect(self.machine, "wiring wizard")
        self.tap(*BUTTONS)
        screen.expect(self.machine, "every button")
        self.tap("p1.right")
        screen.expect(self.machine, "new wiring is in use")
        self.tap("p1.right")

    def start_round(self):
        """From attract mode: two people join, and take the game that they are offered."""
        self.tap("p1.hand3", "p2.hand3", "p1.right", gap_s=1)

    def play(self, seconds=_LONGEST_ROUND_S):
        """Both players try every card on both piles, waiting out each lockout. Says if the round ended."""
        replays, deadline = self._replays(), time.monotonic() + seconds
        tries = zip(itertools.cycle(KEYS[5:]), itertools.cycle(KEYS[:5]), strict=True)
        while time.monotonic() < deadline:
            (pile, slot), moves = next(tries), []
            for seat in ("p1", "p2"):
                moves += self._press(f"{seat}.{slot}", _CLOSED_S, 0)
                moves += self._press(f"{seat}.{pile}", _CLOSED_S, _GENTLE_LOCKOUT_S / 2 - _CLOSED_S)
            self.machine.switch(moves)
            if self._replays() != replays:
                return True
        return False

    def sign(self, initials):
        """On both panels, since either player may have won. Only the last letter is sure to come out right.

        On a slow machine, the last presses of `play` land on this page. They take the piles in turn, which
        here are OK and Undo, so they never get beyond the second letter.
        """
        screen.expect(self.machine, "initials")
        time.sleep(1)  # the page ignores presses at first
        self.tap("p1.left", "p2.left", gap_s=0.05)
        for letter in initials:
            fives, ones = divmod(string.ascii_uppercase.index(letter), 5)
            for key in ["hand4"] * fives + ["hand3"] * ones + ["right"]:
                self.tap(f"p1.{key}", f"p2.{key}", gap_s=0.05)
        assert screen.stops_showing(self.machine, "initials")  # a slow machine may be seconds behind

    def _replays(self):
        """A round's replay is saved as it ends, which tells of the end sooner than reading the screen."""
        return self.machine.list_files(_REPLAYS, "*.replay")

    def _press(self, button, closed_s, then_s):
        """No bounce: a busy host would stretch it into a second press. The kernel rig tests bounce."""
        pin = self.wiring[button]
        return [(pin, True, closed_s), (pin, False, then_s)]
