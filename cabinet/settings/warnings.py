"""Finds settings that are allowed, but will not do what their owner expects."""

from typing import NamedTuple

from cabinet.settings import Settings
from cabinet.settings.screen_size import SIZE_LIMITS, is_usable_size
from cabinet.settings.switches import (
    BETWEEN_DROPOUTS_US,
    LONGEST_BOUNCE_US,
    LONGEST_GAP_US,
    InputSettings,
)


class SettingsWarning(NamedTuple):
    """What is wrong, naming each setting that has a part in it, and how to put it right."""

    detail: str
    fix: str

    def __str__(self) -> str:
        return f"{self.detail} {self.fix}"


def find_warnings(settings: Settings) -> list[SettingsWarning]:
    warnings = _race_warnings(settings.input)
    if not is_usable_size(size := settings.screen.size):
        warnings.append(
            SettingsWarning(
                f'screen.size = "{size}" is outside the limits, so "auto" is used.',
                f'Set screen.size to "auto", or to {SIZE_LIMITS}.',
            )
        )
    return warnings


def _race_warnings(timings: InputSettings) -> list[SettingsWarning]:
    """The timings with which the switch filter can date a press late, and so give a race to the later finger.

    A press keeps the date of its first edge only if it is confirmed within `settle_us` of that edge, and is
    never open for longer than `gap_us` before then. Confirming it takes `confirm_us` after its bounce. If a
    dropout can come sooner than that, each one restarts the wait, so no `settle_us` is sure to be enough.
    """
    result = "the later finger can win a race."
    least_settle_us = LONGEST_BOUNCE_US + timings.confirm_us
    both = f"With input.confirm_us = {timings.confirm_us} and input.settle_us = {timings.settle_us}, {result}"
    warnings = []
    if timings.confirm_us > BETWEEN_DROPOUTS_US:
        fix = (
            f"Set input.confirm_us to {BETWEEN_DROPOUTS_US} or less, "
            f"and input.settle_us to at least {LONGEST_BOUNCE_US} more than it."
        )
        warnings.append(SettingsWarning(both, fix))
    elif timings.settle_us < least_settle_us:
        warnings.append(SettingsWarning(both, f"Set input.settle_us to {least_settle_us} or more."))
    if timings.gap_us < LONGEST_GAP_US:
        fix = f"Set input.gap_us to {LONGEST_GAP_US} or more."
        warnings.append(SettingsWarning(f"With input.gap_us = {timings.gap_us}, {result}", fix))
    return warnings
