"""Models both builds for a spec, and refuses a spec that cannot be built."""

from cabinet.errors import BadInput
from cabinet.panel import PILE_CAPS, PileColors
from cabinet.settings.pins import PinSettings
from hardware.design.build import Build
from hardware.design.checks import build_problems, cocktail_table_problems, spec_problems
from hardware.design.cocktail_table import cocktail_table
from hardware.design.desk_set import desk_set
from hardware.spec import Spec


def plan_builds(spec: Spec, pins: PinSettings, pile_colors: PileColors = "green_red") -> tuple[Build, Build]:
    """The desk set and the cocktail table. Raises BadInput with every problem that the checks find."""
    _refuse(spec_problems(spec))
    wired_buttons, caps = pins.buttons().values(), PILE_CAPS[pile_colors]
    desk, table = desk_set(spec, wired_buttons, caps), cocktail_table(spec, wired_buttons, caps)
    problems = [f"{build.title}: {problem}" for build in (desk, table) for problem in build_problems(build)]
    _refuse([*problems, *cocktail_table_problems(table)])
    return desk, table


def _refuse(problems: list[str]) -> None:
    if problems:
        raise BadInput("\n  ".join(["This spec cannot be built.", *problems]))
