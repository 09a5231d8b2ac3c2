"""Decides when each frame begins: as late before the display's refresh as is safe.

A frame that begins just after one refresh waits for the next with stale buttons. Beginning later shows each
press most of a frame sooner. But a frame that begins too late misses its refresh, which is worse, so the
delay is used only while the recent frames show that there is room for it.
"""

from bisect import bisect_left, insort
from collections import deque
from typing import NamedTuple

from cabinet.clock import MS, SECOND

FRAME_US = SECOND // 60  # from one frame to the next, where there is no vsync
_POLL_US = FRAME_US // 2  # how often the buttons are read while there is no refresh to aim for
_REMEMBERED = 600  # frames
_WARM_UP = 120  # frames that must each take one refresh, before the display is believed to have that rate
_COVERED = 0.995  # the share of recent frames that the lead leaves time for
_LONGEST_LEAD = 0.6  # in refresh periods; a machine that needs more gains too little for the risk
_LEAST_MARGIN_US = 1200
_MARGIN_STEP_US = 1500
_MARGIN_DECAY_US = 0.1  # each frame, so a step lasts four minutes
_PHASE_LASTS_US = 2 * SECOND  # with no frame shown for this long, the time of the refresh is no longer known


class ShownFrame(NamedTuple):
    began_us: int  # when the buttons were read
    cost_us: int  # the work of making it, without any wait for the display
    shown_us: int
    missed: bool  # it was shown at least one refresh later than it could have been


class FramePacer:
    """Call `next_start_us` before each frame, and then `shown` or `unchanged`. It reads no clock."""

    def __init__(self, refresh_hz: float, *, vsync: bool) -> None:
        """`refresh_hz` is 0 if the display does not say."""
        self.period_us = SECOND / refresh_hz if refresh_hz else float(FRAME_US)
        self.recent: deque[ShownFrame] = deque()
        self._vsync, self._stated_hz = vsync, refresh_hz
        self._sorted_costs_us: list[int] = []
        # For what the frame's cost leaves out: waking late, the GPU's own work, and the display's deadline.
        self._margin_us: float = _LEAST_MARGIN_US
        self._frames_in_step = 0
        self._earliest_us = 0
        self._aimed_at_us: int | None = None
        self._follows_a_frame = False

    @property
    def lead_us(self) -> int | None:
        """How long before the refresh a frame begins, or None while frames are not being delayed."""
        if self._frames_in_step < _WARM_UP:
            return None
        lead_us = self._usual_worst_us + self._margin_us
        return round(lead_us) if lead_us <= _LONGEST_LEAD * self.period_us else None

    def next_start_us(self, now_us: int) -> int:
        lead_us, self._aimed_at_us = self.lead_us, None
        if lead_us is None or now_us - self.recent[-1].shown_us > _PHASE_LASTS_US:
            return self._earliest_us
        last_us = self.recent[-1].shown_us
        refreshes = 1 if self._follows_a_frame else (now_us + lead_us - last_us) // self.period_us + 1
        self._aimed_at_us = last_us + round(refreshes * self.period_us)
        return self._aimed_at_us - lead_us

    def unchanged(self, began_us: int) -> None:
        """The frame had nothing new to draw."""
        self._earliest_us, self._follows_a_frame = began_us + _POLL_US, False

    def shown(self, began_us: int, cost_us: int, shown_us: int) -> None:
        if self._aimed_at_us is not None:
            missed = shown_us - self._aimed_at_us > self.period_us / 4
            self._adjust_margin(unexplained_miss=missed and cost_us <= self._usual_worst_us)
        else:
            missed = shown_us - began_us > self.period_us * 1.25
        if self._vsync and self._follows_a_frame:
            self._follow_the_display(shown_us - self.recent[-1].shown_us)
        self._remember(ShownFrame(began_us, cost_us, shown_us, missed))
        # Some drivers promise vsync and do not wait, so even then frames are kept a little apart.
        gap_us = min(_POLL_US, round(self.period_us / 2)) if self._vsync else FRAME_US
        self._earliest_us, self._follows_a_frame = began_us + gap_us, True

    @property
    def _usual_worst_us(self) -> int:
        return self._sorted_costs_us[int(len(self._sorted_costs_us) * _COVERED)]

    def _adjust_margin(self, *, unexplained_miss: bool) -> None:
        change_us = _MARGIN_STEP_US if unexplained_miss else -_MARGIN_DECAY_US
        self._margin_us = max(self._margin_us + change_us, _LEAST_MARGIN_US)

    def _follow_the_display(self, interval_us: int) -> None:
        """Learn its exact rate, such as 59.94 Hz. A frame that is out of step counts against delaying."""
        if abs(interval_us - self.period_us) < self.period_us / 10:
            self.period_us += (interval_us - self.period_us) / _REMEMBERED
            self._frames_in_step = min(self._frames_in_step + 1, 2 * _WARM_UP)
        else:
            self._frames_in_step = max(self._frames_in_step - _WARM_UP // 6, 0)

    def _remember(self, frame: ShownFrame) -> None:
        self.recent.append(frame)
        insort(self._sorted_costs_us, frame.cost_us)
        if len(self.recent) > _REMEMBERED:
            del self._sorted_costs_us[bisect_left(self._sorted_costs_us, self.recent.popleft().cost_us)]

    def report(self) -> list[tuple[str, str, str]]:
        """Figures for the service menu, each with a title and an explanation."""
        if not self.recent:
            return []
        costs_us, count = self._sorted_costs_us, len(self.recent)
        waits_us = sum(frame.shown_us - frame.began_us for frame in self.recent) / count
        in_step = self._frames_in_step >= _WARM_UP
        stated = f"{self._stated_hz:g} Hz" if self._stated_hz else "Unknown"
        return [
            (
                "Refresh rate",
                f"{SECOND / self.period_us:.2f} Hz" if in_step else f"{stated}, frames not in step",
                "Measured if the frames keep in step with it, and otherwise as the display states it.",
            ),
            (
                "Frame cost",
                f"{costs_us[count // 2] / MS:.1f} ms, worst {costs_us[-1] / MS:.1f} ms",
                f"The median and the worst of the last {count} frames. Play a round first.",
            ),
            (
                "Press to picture",
                f"{(waits_us + self.period_us / 2) / MS:.1f} ms",
                "On average, from a confirmed press to its refresh. The switch and monitor add more.",
            ),
            (
                "Frame delay",
                "Off" if self.lead_us is None else f"{(self.period_us - self.lead_us) / MS:.1f} ms",
                "How long each frame waits for fresher presses. It turns off on a slow machine.",
            ),
            (
                "Late frames",
                f"{100 * sum(frame.missed for frame in self.recent) / count:.1f}%",
                "Those that missed their refresh.",
            ),
        ]
