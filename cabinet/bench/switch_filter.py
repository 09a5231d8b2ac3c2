"""Measures the switch filter on the contact model, in virtual time, so any machine gets the same figures."""

from statistics import median, quantiles

from cabinet.bench.measurement import Measurement
from cabinet.bench.switch_trial import Trial
from cabinet.clock import MS
from cabinet.inputs.filter import SwitchFilter
from cabinet.settings.switches import InputSettings

_PLAIN_PRESSES = 2_000
_FULL_PRESSES = 100_000
_MOST_WAKEUPS = 1_000


def measure(full: bool) -> list[Measurement]:
    presses = _FULL_PRESSES if full else _PLAIN_PRESSES
    return [
        *measure_trial(InputSettings(), presses, chatter=False),
        *measure_trial(InputSettings(), presses, chatter=True),
    ]


def measure_trial(settings: InputSettings, presses: int, *, chatter: bool) -> list[Measurement]:
    trial = Trial(settings, seed=int(chatter), chatter=chatter)
    marks = trial.play(presses)
    share = max(marks.heats_won.values()) / marks.heats_won.total()
    against_debounce = median(marks.lone_delays_us) / median(marks.debounced_delays_us)
    results = [
        Measurement("presses", marks.presses, "presses"),
        Measurement("presses_lost", marks.lost, "presses", 0),
        Measurement("presses_doubled_or_invented", marks.extra, "presses", 0),
        Measurement("presses_misdated", marks.misdated, "presses", 0),
        Measurement("releases_wrong", marks.bad_releases, "releases", 0),
        Measurement("races_misjudged", marks.races_misjudged, "races", 0),
        Measurement("dead_heat_larger_share", round(100 * share, 1), "%", 55),
        Measurement("delay_median", round(median(marks.delays_us) / MS, 2), "ms", 2),
        Measurement("delay_p99", round(quantiles(marks.delays_us, n=100)[-1] / MS, 2), "ms", 8),
        Measurement("delay_worst", round(max(marks.delays_us + marks.upset_delays_us) / MS, 2), "ms", 8),
        Measurement("delay_vs_ideal_debounce", round(against_debounce, 2), "ratio", 0.5),
    ]
    if not chatter:
        results.append(Measurement("idle_wakeups", _wakeups(trial.switches), "wake-ups", 0))
    prefix = "input_chatter_" if chatter else "input_"
    return [result._replace(name=prefix + result.name) for result in results]


def _wakeups(switches: SwitchFilter) -> int:
    """How often the filter asks to be woken from here on, if no edge ever comes."""
    count = 0
    while count < _MOST_WAKEUPS and switches.deadline_us is not None:
        switches.advance(switches.deadline_us)
        count += 1
    return count
