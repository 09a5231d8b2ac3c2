"""One switch: when it was pressed, whether that was real, and whether it can be trusted at all."""

from collections.abc import Callable

from cabinet.clock import MS, SECOND
from cabinet.inputs.health import SwitchCounts, SwitchHealth
from cabinet.inputs.ordering import Decision
from cabinet.panel import Button, Change, Signal
from cabinet.settings.switches import InputSettings

RECOVER_US = 200 * MS  # this long with nothing that a finger could not do ends chattering
_HUM_US = 12 * MS  # mains hum changes a line at least this often, and no finger does
_FINGER_US = 25 * MS  # the longest run of edges that a tap makes, with its bounce both ways


class Switch:
    """A state machine moved by `edge`, and by `expire` when `due_us` comes.

    A closure is *solid* once it has lasted `confirm_us`. Only a solid closure makes a press or keeps one
    down, so noise does neither, however much of it there is.
    """

    def __init__(
        self,
        pin: int,
        button: Button | None,
        settings: InputSettings,
        closed: bool,
        start_us: int,
        report: Callable[[Decision], None],
    ) -> None:
        self.pin = pin
        self.button = button
        self.closed = closed  # the raw level
        self.down = closed  # the filtered level
        self.candidate_us: int | None = None  # the first edge of a contact that is still undecided
        self.fault: Change | None = None
        self._settings = settings
        self._report = report
        self._counts = SwitchCounts()
        self._pressed = False  # the game was told of a press; not so for a button found down
        self._restless = False  # it has bounced for longer than any switch does, so nobody waits for it
        self._pulses = 0  # closures of the candidate so far
        self._edge_us = start_us  # the latest edge
        self._busy_us = start_us  # the start of this run of edges
        self._chatter_us = start_us  # the latest edge of a run too long for a finger
        self._open_us = 0  # how much longer it has been open than closed, since its last solid closure
        self._down_us = start_us
        self._solid_end_us = start_us - _HUM_US
        # The finger is really down during a press's firmest closures: before them is the press's bounce,
        # and after them the release's.
        self._firmest_us = 0
        self._firm_start_us = start_us
        self._firm_end_us = start_us

    @property
    def due_us(self) -> int | None:
        """When something will be decided, if no edge comes first."""
        settings = self._settings
        quiet_us = self._edge_us + settings.gap_us + 1  # a gap of exactly `gap_us` is still bridged
        if self.candidate_us is not None:
            due_us = self._edge_us + settings.confirm_us if self.closed else quiet_us
            return due_us if self._restless else min(due_us, self.candidate_us + settings.settle_us)
        if self.fault is Change.CHATTERING:
            return max(self._chatter_us + RECOVER_US, quiet_us)
        if not self.down:
            return None
        if not self.closed:
            # A line that noise never leaves quiet must still be released, or its next press would be lost.
            mostly_open_us = self._edge_us + max(0, settings.release_us + settings.gap_us - self._open_us)
            return min(max(self._solid_end_us + settings.release_us, quiet_us), mostly_open_us)
        return None if self.fault else max(self._down_us + settings.stuck_seconds * SECOND, self._edge_us)

    def edge(self, t_us: int, closed: bool) -> None:
        if closed == self.closed:
            return  # its partner was too brief for the kernel to see, or this is a level read again
        lasted_us = t_us - self._edge_us
        self.closed, self._edge_us = closed, t_us
        self._open_us = max(0, self._open_us + (lasted_us if closed else -lasted_us))
        if not closed and lasted_us >= self._settings.confirm_us:
            self._end_solid_closure(t_us, lasted_us)
        if lasted_us >= self._settings.gap_us:
            self._restless = False
            if lasted_us >= _HUM_US or t_us - self._solid_end_us >= _HUM_US:
                self._busy_us = t_us
        if self.fault is Change.CHATTERING:
            self._counts.spikes += closed
            if t_us - self._busy_us >= _FINGER_US:
                self._chatter_us = t_us
        elif t_us - self._busy_us >= self._settings.chatter_ms * MS:
            self._chatter_us = t_us
            self._set_aside(t_us, Change.CHATTERING)
        elif self.down:
            return
        elif closed:
            self._pulses += 1
            if self.candidate_us is None:
                self.candidate_us = t_us
        elif self._restless:
            self._drop_candidate()

    def expire(self, t_us: int) -> None:
        """Decide what was due at `t_us`."""
        if self.candidate_us is not None:
            self._judge_candidate(t_us, self.candidate_us)
        elif self.fault is Change.CHATTERING:
            self.down, self._down_us = self.closed, t_us
            self._recover(t_us)
        elif self.closed:
            self._set_aside(t_us, Change.STUCK)
        else:
            self.down = False
            if self._pressed:
                self._counts.add_bounce(self._firm_start_us - self._down_us)
                self._release(t_us, dated_us=self._firm_end_us)
            if self.fault:
                self._recover(t_us)

    def health(self) -> SwitchHealth:
        counts = self._counts
        return SwitchHealth(
            pin=self.pin,
            button=self.button,
            down=self.down,
            presses=counts.presses,
            bounce_us=counts.bounce_us,
            worst_bounce_us=counts.worst_bounce_us,
            spikes=counts.spikes,
            stuck=self.fault is Change.STUCK,
            chattering=self.fault is Change.CHATTERING,
            worn=counts.worn,
        )

    def _judge_candidate(self, t_us: int, first_us: int) -> None:
        steady_us = t_us - self._edge_us
        if self.closed and steady_us >= self._settings.confirm_us:
            self.down = self._pressed = True
            self.candidate_us, self._down_us = None, first_us
            self._pulses = self._firmest_us = 0
            self._counts.presses += 1
            self._report(Decision(Signal(first_us, Change.PRESS, self.button, self.pin), first_us, t_us))
            return
        self._restless = self.closed or steady_us < self._settings.gap_us
        if self.closed:
            self.candidate_us = self._edge_us
        else:
            self._drop_candidate()

    def _drop_candidate(self) -> None:
        self._counts.spikes += self._pulses
        self.candidate_us, self._pulses = None, 0

    def _end_solid_closure(self, t_us: int, lasted_us: int) -> None:
        self._solid_end_us, self._open_us = t_us, 0
        firmness_us = min(lasted_us, self._settings.gap_us)  # no part of a bounce lasts that long
        if firmness_us > self._firmest_us:
            self._firmest_us, self._firm_start_us = firmness_us, t_us - lasted_us
        if firmness_us == self._firmest_us:
            self._firm_end_us = t_us

    def _set_aside(self, t_us: int, fault: Change) -> None:
        self._drop_candidate()
        if self._pressed:
            self._release(t_us, dated_us=t_us)
        self.fault, self.down = fault, fault is Change.STUCK
        self._tell(fault, t_us, t_us)

    def _release(self, t_us: int, dated_us: int) -> None:
        self._pressed = False
        self._tell(Change.RELEASE, t_us, dated_us)

    def _recover(self, t_us: int) -> None:
        self.fault = None
        self._tell(Change.RECOVERED, t_us, t_us)

    def _tell(self, change: Change, t_us: int, dated_us: int) -> None:
        self._report(Decision(Signal(t_us, change, self.button, self.pin), dated_us, t_us))
