"""Keeps the mixer open on the best output, as cards come and go, fail, or fall behind."""

import logging
import os
from collections import deque
from collections.abc import Callable, Sequence

from cabinet.clock import SECOND
from cabinet.errors import CabinetError
from cabinet.settings.cabinet import SoundOutput
from cabinet.view.sound.mixer import Mixer
from cabinet.view.sound.outputs import SYSTEM_DEFAULT, TITLES, Output, in_order_for, list_outputs

BUFFERS = (256, 512, 1024, 2048)  # in samples: from 11.6 to 93 ms
_UNDERRUNS_TOLERATED = 2  # in one minute
_CHECK_EVERY_US = 2 * SECOND
_FIRST_RETRY_US, _LONGEST_RETRY_US = 2 * SECOND, 120 * SECOND
_log = logging.getLogger(__name__)


class SoundConnection:
    """Decides when to open the mixer, on which output, and with how large a buffer.

    `find_outputs` lists the sound cards. It is None where the system chooses the output, as a desktop does.
    """

    def __init__(self, mixer: Mixer, find_outputs: Callable[[], Sequence[Output]] | None = None) -> None:
        self.output: Output | None = None  # the one that is open
        self.problem: str | None = None  # why that is not the one that it should be, as a sentence
        self.buffer_samples = BUFFERS[0]
        self._mixer, self._find_outputs = mixer, find_outputs
        # The setting and the outputs, at the last try.
        self._tried: tuple[SoundOutput, list[Output]] | None = None
        self._check_at_us = 0
        self._retry_at_us: int | None = None
        self._retry_delay_us = _FIRST_RETRY_US
        self._underruns_seen = 0
        self._underruns_us: deque[int] = deque(maxlen=_UNDERRUNS_TOLERATED + 1)  # when the latest were seen
        self._needs_larger_buffer = False

    @classmethod
    def for_this_computer(cls, *, has_desktop: bool) -> "SoundConnection":
        chooses_card = not has_desktop and os.environ.get("SDL_AUDIODRIVER", "alsa") == "alsa"
        return cls(Mixer(), list_outputs if chooses_card else None)

    def note_underruns(self, now_us: int) -> None:
        """Call this every frame. It costs a comparison."""
        while self._underruns_seen < self._mixer.underruns:
            self._underruns_seen += 1
            self._underruns_us.append(now_us)
            if (
                len(self._underruns_us) > _UNDERRUNS_TOLERATED
                and now_us - self._underruns_us[0] < 60 * SECOND
            ):
                self._needs_larger_buffer = self.buffer_samples < BUFFERS[-1]

    def forgive_underruns(self) -> None:
        """Those since the last `note_underruns` are no reason for a larger buffer."""
        self._underruns_seen = self._mixer.underruns

    def should_reopen(self, wanted: SoundOutput, now_us: int, *, may_retry: bool = True) -> bool:
        """Whether it is time for `reopen`. Every two seconds this looks at the list of cards.

        Without `may_retry`, an output that has failed is not tried again unless something has changed.
        """
        if self._tried is None or self._tried[0] != wanted or self._needs_larger_buffer:
            return True
        if may_retry and self._retry_at_us is not None and now_us >= self._retry_at_us:
            return True
        if now_us < self._check_at_us:
            return False
        self._check_at_us = now_us + _CHECK_EVERY_US
        return self._candidates(wanted) != self._tried[1] or (
            self.output is not None and not self._mixer.is_playing
        )

    def reopen(self, wanted: SoundOutput, now_us: int) -> None:
        """Open the first output that works. This can take several frames' time."""
        self.close()
        if self._needs_larger_buffer:
            self.buffer_samples, self._needs_larger_buffer = self.buffer_samples * 2, False
            _log.warning("The sound was breaking up, so its buffer is now %d samples.", self.buffer_samples)
        candidates = self._candidates(wanted)
        if self._tried != (wanted, candidates):
            self._tried, self._retry_delay_us = (wanted, candidates), _FIRST_RETRY_US
        failure = self._open_first(candidates)
        if wanted == "auto" and self.output and self.output.kind == "hdmi" and candidates[0].kind == "system":
            # What raspi-config writes for HDMI cannot be opened on Bookworm, but HDMI itself can.
            failure = None

        self._check_at_us = now_us + _CHECK_EVERY_US
        self._retry_at_us = now_us + self._retry_delay_us if failure else None
        self._retry_delay_us = (
            min(2 * self._retry_delay_us, _LONGEST_RETRY_US) if failure else _FIRST_RETRY_US
        )
        self._underruns_seen = self._mixer.underruns
        self._underruns_us.clear()
        problem = self._describe(wanted, candidates, failure)
        if problem and problem != self.problem:
            _log.log(logging.WARNING if self._find_outputs else logging.INFO, "%s", problem)
        self.problem = problem

    def suspend(self) -> None:
        """Close the output, so that `should_reopen` is true when it is next asked."""
        self.close()
        self._tried = None

    def close(self) -> None:
        self.output = None
        self._mixer.close()

    def _candidates(self, wanted: SoundOutput) -> list[Output]:
        return in_order_for(wanted, self._find_outputs()) if self._find_outputs else [SYSTEM_DEFAULT]

    def _open_first(self, candidates: Sequence[Output]) -> str | None:
        """Returns why the best of them failed, if it did."""
        failure = None
        for output in candidates:
            try:
                self._mixer.open(output, self.buffer_samples)
            except CabinetError as error:
                failure = failure or f"{output.title} cannot be opened ({error})"
            else:
                self.output = output
                break
        return failure

    def _describe(self, wanted: SoundOutput, candidates: Sequence[Output], failure: str | None) -> str | None:
        if self._find_outputs and wanted != "auto" and all(output.kind != wanted for output in candidates):
            failure = f"{TITLES[wanted]} is chosen but not connected"
        if self.output is None:
            return f"There is no sound: {failure or 'no sound card was found'}."
        return f"Sound is going to {self.output.title}, since {failure}." if failure else None
