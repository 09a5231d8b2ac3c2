"""Both builds for a spec, or the reasons why not."""

from cabinet.errors import BadInput
from cabinet.settings.pins import PinSettings
from hardware.design.build import Build
from hardware.design.checks import build_faults, spec_faults, table_faults
from hardware.design.desk import desk_set
from hardware.design.table import cocktail_table
from hardware.spec import Spec


def plan(spec: Spec, pins: PinSettings) -> tuple[Build, Build]:
    """The desk set and the cocktail table."""
    _refuse(spec_faults(spec))
    wired = pins.buttons().values()
    desk, table = desk_set(spec, wired), cocktail_table(spec, wired)
    faults = [f"{build.title}: {fault}" for build in (desk, table) for fault in build_faults(build)]
    _refuse([*faults, *table_faults(table)])
    return desk, table


def _refuse(faults: list[str]) -> None:
    if faults:
        raise BadInput("\n  ".join(["This spec cannot be built.", *faults]))
