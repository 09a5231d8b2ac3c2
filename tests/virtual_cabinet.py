"""The project's own tests run on `VirtualCabinet`.

This adds steps that they often take, and a look inside.
"""

from dataclasses import replace

from cabinet.assemble import open_cabinet
from cabinet.clock import MS, SECOND
from cabinet.panel import WIRED_BUTTONS
from cabinet.round.snapshot import Phase
from cabinet.testing import VirtualCabinet

BUTTONS = {str(button): button for button in WIRED_BUTTONS}
_USUAL_FPS = 30
_UNWATCHED_STEP_US = 100 * MS


class CabinetUnderTest(VirtualCabinet):
    def __init__(
        self, settings=None, *, seed=1, fps=None, first_start=False, data_dir=None, pc=False, **parts
    ):
        """`parts` replaces fields of `Parts`. Given a `size`, it also has a real loop and a hidden window.

        With `pc` as well, it behaves as it does in a window on a PC.

        The game is the same at any frame rate, so time passes in longer steps than frames, which is quicker.
        A test that gives `fps` or adds a listener gets every frame.
        """
        self._pc = pc
        self._replaced_parts, self._first_start = parts, first_start
        self.shutdowns = []
        super().__init__(settings, seed=seed, data_dir=data_dir)
        self._fps = fps
        self.clock, self.header, self.pins = self._clock, self._header, self._pins  # change `pins` to miswire
        self.director, self.reader, self.controls = self._director, self._engine.reader, self._engine.controls
        self.listeners, self.machine = self._engine.listeners, self.director.machine
        self.lamp_board, self._own_listeners = self._lamp_board, len(self.listeners)
        self.records, self.settings_store = self.machine.records, self.machine.settings_store

    def _start(self, parts):
        parts.settings_store.first_start = self._first_start
        parts = replace(parts, shut_down=lambda: self.shutdowns.append(True), **self._replaced_parts)
        if parts.size is None:
            super()._start(parts)
            return
        self.loop = self._stack.enter_context(open_cabinet(replace(parts, mode="headless")))
        self._engine, self._director, self.display = (
            self.loop.engine,
            self.loop.engine.director,
            self.loop.screen,
        )
        self._director.machine.windowed = self._pc
        self._engine.controls.configure(windowed=self._pc)
        self._director.machine.marks = self._engine.controls.marks()

    @property
    def _step_us(self):
        is_watched = self._fps or len(self.listeners) > self._own_listeners
        return SECOND // (self._fps or _USUAL_FPS) if is_watched else _UNWATCHED_STEP_US

    def advance(self, ms):
        self._frame_us = self._step_us
        super().advance(ms)

    # Steps, made of the public calls.

    def tap_each(self, *buttons, gap_ms=300):
        for button in buttons:
            self.tap(button, hold_ms=50)
            self.advance(ms=gap_ms)

    def hold(self, *buttons, ms=30):
        """Press these together, and keep them down."""
        for button in buttons:
            self.press(button)
        self.advance(ms=ms)

    def let_go(self, *buttons):
        for button in buttons:
            self.release(button)
        self.advance(ms=30)

    def next_frame(self):
        self.advance(ms=SECOND // (self._fps or _USUAL_FPS) / MS)

    def wait_for(self, wanted, seconds=120):
        """Wait for a screen by its name, for a scene by its class, or for a function to come true."""
        if isinstance(wanted, str):
            arrived = lambda: self.screen == wanted  # noqa: E731
        else:
            arrived = (lambda: type(self.scene) is wanted) if isinstance(wanted, type) else wanted
        for _ in range(seconds * SECOND // self._step_us):
            if arrived():
                return
            self.advance(ms=self._step_us / MS)
        raise AssertionError(f"{wanted} never came; the screen is {self.screen}")

    def wait_for_go(self):
        self.wait_for(lambda: self.table)

    def start_match(self, *players):
        """From attract mode to the first "Go!"."""
        self.tap_each(*(f"{player}.hand3" for player in players), f"{players[0]}.right")
        self.wait_for_go()

    def plays(self, player):
        """`moves`, from the left of the hand and the left pile first."""
        return sorted(self.moves(player))

    def play_or_pick(self, player, gap_ms=300):
        """Make this player's first play, or with none, show that they are still there."""
        self.tap_each(*(self.plays(player) or [[f"{player}.hand1"]])[0], gap_ms=gap_ms)

    def play_round(self, *players):
        """These players play whatever fits, until the round's screen has gone."""
        scene = self.scene
        for turn in range(5000):
            for player in players:
                if self.scene is not scene:
                    return
                if self.snapshot.phase is Phase.PLAY and (plays := self.plays(player)):
                    self.tap_each(*plays[turn % len(plays)], gap_ms=100)
                else:
                    self.advance(ms=100)
        raise AssertionError("the round never ended")

    def play_match(self, *players):
        while self.screen not in ("results", "initials"):
            self.wait_for(lambda: self.screen in ("round", "results", "initials"))
            if self.screen == "round":
                self.play_round(*players)

    def choose(self, player, label):
        """Wait until this player's buttons answer, and tap the one with this label."""
        [button] = (name for name, words in self.labels.items() if words == label and name.startswith(player))
        self.wait_for(lambda: BUTTONS[button] in self.director.describe().lights.usable, seconds=3)
        self.tap_each(button)

    def pause_from(self, player):
        self.hold(f"{player}.hand1", f"{player}.hand5", ms=1100)
        self.let_go(f"{player}.hand1", f"{player}.hand5")

    def audits(self, *names):
        """These audits' values, in order."""
        audits = self.scores()["audits"]
        return tuple(audits[name] for name in names)

    # A look inside.

    @property
    def scene(self):
        return self.director.scene

    @property
    def snapshot(self):
        return self.scene.presenter.snapshot

    @property
    def words(self):
        """All the text on the screen, run together."""
        return "".join(sprite.picture.words for sprite in self.paint())

    def stall(self, ms):
        """Let time pass in one long frame."""
        self._frame_us = round(ms * MS)
        super().advance(ms)

    def paint(self, later_ms=0):
        """The display list, now or as it will be if nothing happens. A painter's exception is raised here."""
        failures, frame = self.director.failures, self.director.describe()
        sprites = self.loop.paint(frame._replace(now_us=frame.now_us + later_ms * MS))
        if self.director.failures > failures:
            raise self.director.last_failure
        return sprites
