"""A whole cabinet on a virtual clock: bouncing contacts, the real filter and the real scenes."""

from random import Random

from cabinet.clock import MS, SECOND, VirtualClock
from cabinet.inputs.reader import PanelReader
from cabinet.loop import Loop
from cabinet.panel import HAND_KEYS, PILE_KEYS, WIRED_BUTTONS, pile_for
from cabinet.round.snapshot import Phase
from cabinet.rules.cards import Zone, fitting_ranks
from cabinet.scenes.director import Director
from cabinet.scenes.machine import Machine
from cabinet.scenes.play.round import Round
from cabinet.settings import Settings
from cabinet.settings.build import build, parse_all
from cabinet.storage.records.store import RecordsStore
from cabinet.storage.settings.store import SettingsStore
from cabinet.view.devices.controls import Controls
from cabinet.view.render.screen import Screen
from firmware_sim import VirtualHeader

BUTTONS = {str(button): button for button in WIRED_BUTTONS}


def settings_with(changes=None) -> Settings:
    return build(parse_all(changes or {}))


class Arcade:
    """`settings` maps dotted keys to values. With a `size`, each frame is also painted and drawn."""

    def __init__(
        self,
        settings=None,
        *,
        seed=1,
        fps=30,
        size=None,
        store=None,
        records=None,
        first_start=False,
        opening=None,
    ):
        self.clock = VirtualClock(SECOND)
        self.frame_us = SECOND // fps
        self.store = store or SettingsStore.in_memory(settings_with(settings), first_start=first_start)
        self.records = records or RecordsStore(None)
        buttons = self.store.settings.pins.buttons()
        self.pins = {str(button): pin for pin, button in buttons.items()}  # the wires; change it to miswire
        self.header = VirtualHeader(self.clock, seed)
        self.reader = PanelReader(self.header, buttons, self.store.settings.input, self.clock, threaded=False)
        self.reader.__enter__()
        self.shutdowns = []
        self.machine = Machine(
            self.store,
            self.records,
            self.reader,
            Random(seed),
            self.clock(),
            lambda: self.shutdowns.append(True),
        )
        self.director = Director(self.machine, opening)
        self.controls = Controls(self.clock)
        self.screen = size and Screen("headless", size, self.store.settings.screen.renderer)
        self.loop = size and Loop(self.reader, self.director, self.screen, self.clock, self.controls)
        self.failures_allowed = 0

    def close(self):
        self.director.close()
        self.reader.__exit__()
        self.records.close()
        self.store.close()
        if self.screen:
            self.screen.close()
            self.screen = None

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.close()

    @property
    def scene(self):
        return self.director.scene

    @property
    def showing(self):
        return type(self.scene).__name__

    @property
    def table(self):
        return self.scene.presenter.snapshot

    def frame(self, us=None):
        self.clock.now_us += self.frame_us if us is None else us
        reading = self.reader.read()
        self.director.step(self.controls.merge(reading), reading.known_us)
        assert self.director.failures <= self.failures_allowed, "a scene failed: see the log"

    def wait(self, seconds):
        until_us = self.clock.now_us + round(seconds * SECOND)
        while self.clock.now_us < until_us:
            self.frame(min(self.frame_us, until_us - self.clock.now_us))

    def until(self, wanted, seconds=120):
        """Wait for a scene by name, or for a function to come true."""
        for _ in range(seconds * SECOND // self.frame_us):
            if wanted() if callable(wanted) else self.showing == wanted:
                return
            self.frame()
        raise AssertionError(f"{wanted} never came; the scene is {self.showing}")

    def tap(self, *names, gap=0.3):
        """Tap buttons such as "p1.hand2", one after another."""
        for name in names:
            self.header.tap(self.pins[name], hold_us=50 * MS)
            self.wait(gap)

    def hold(self, *names):
        for name in names:
            self.header.press(self.pins[name])
        self.wait(0.03)

    def release(self, *names):
        for name in names:
            self.header.release(self.pins[name])
        self.wait(0.03)

    def start_match(self, *seats):
        """From attract mode to the first "Go!"."""
        self.tap(*(f"p{seat + 1}.hand3" for seat in seats), f"p{seats[0] + 1}.right")
        self.until_play()

    def until_play(self):
        self.until(lambda: isinstance(self.scene, Round) and self.table.phase in (Phase.PLAY, Phase.STUCK))

    def plays(self, seat):
        """The pairs of buttons that would play a card at Speed, as a person would work them out."""
        rules, piles = self.scene.presenter.rules, self.table.piles
        fits = fitting_ranks(rules.wraparound, rules.matching_ranks)
        tops = {p.slot: pile.cards[-1] for p, pile in piles.items() if p.zone is Zone.CENTER and pile.face_up}
        return [
            (f"p{seat + 1}.{HAND_KEYS[place.slot % 5]}", f"p{seat + 1}.{key}")
            for place, pile in piles.items()
            if place.zone is Zone.HAND and place.seat == seat and pile.cards and tops
            for key in PILE_KEYS
            if tops[pile_for(seat, key, facing=self.machine.facing)].rank in fits[pile.cards[-1].rank]
        ]

    def play_round(self, *seats, gap=0.1):
        """These seats play whatever fits, until the round's scene is over."""
        scene = self.scene
        for turn in range(5000):
            for seat in seats:
                if self.scene is not scene:
                    return
                if self.table.phase is Phase.PLAY and (plays := self.plays(seat)):
                    self.tap(*plays[turn % len(plays)], gap=gap)
                else:
                    self.wait(gap)
        raise AssertionError("the round never ended")

    def play_match(self, *seats):
        while self.showing not in ("Results", "Initials"):
            self.until(lambda: self.showing in ("Round", "Results", "Initials"))
            if self.showing == "Round":
                self.play_round(*seats)

    def paint(self):
        sprites = self.loop.paint(self.director.now_us)
        assert self.director.failures <= self.failures_allowed, "a painter failed: see the log"
        return sprites

    def photograph(self, path):
        """Save the screen as a PNG, once whatever is moving has had time to land."""
        self.paint()
        self.screen.submit(self.loop.paint(self.director.now_us + 300 * MS))
        self.screen.save(path)
