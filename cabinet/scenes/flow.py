"""Where the cabinet can be: attract mode and a visit by turns, or one of the owner's errands.

Each flow imports its scenes when it is first wanted, so that the title does not wait for them all.
"""

from collections.abc import Iterator
from itertools import count

from cabinet.scenes.attract import Attraction, Notices, Title
from cabinet.scenes.machine import Cue, Machine
from cabinet.scenes.scene import Flow


def attractions(machine: Machine) -> Iterator[Attraction]:
    for loop in count():
        if notices := machine.notices():
            yield Notices(machine, notices)
        yield Title(machine)
        from cabinet.scenes.exhibitions import program

        yield from program(machine, loop)


def evening(machine: Machine) -> Flow[None]:
    """Attract mode until someone comes, their visit, and attract mode again. It never ends."""
    while True:
        for attraction in attractions(machine):
            yield attraction
            if attraction.woken_by:
                from cabinet.scenes.visit import Visit

                machine.sounds.append(Cue.JOIN)
                yield from Visit(machine, attraction.woken_by.seat or 0).flow()
            if attraction.woken_by or attraction.outdated:
                break


def service_menu(machine: Machine) -> Flow[None]:
    from cabinet.scenes import service

    return service.service_menu(machine)


def wiring_wizard(machine: Machine) -> Flow[None]:
    from cabinet.scenes import service

    return service.wiring_wizard(machine)


def first_start(machine: Machine) -> Flow[None]:
    from cabinet.scenes import service

    return service.first_start(machine)
