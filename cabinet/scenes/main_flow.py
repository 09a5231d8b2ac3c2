"""The cabinet's main sequence: attract mode until someone presses a button, their visit, and so on."""

from collections.abc import Iterator
from itertools import count

from cabinet.scenes.attract.demos import program
from cabinet.scenes.attract.pages import AttractScene, Notices, Title
from cabinet.scenes.machine import Cue, Machine
from cabinet.scenes.play.visit import Visit
from cabinet.scenes.scene import Flow


def attract_scenes(machine: Machine) -> Iterator[AttractScene]:
    """Attract mode's scenes in order, without end."""
    for loop in count():
        if notices := machine.notices():
            yield Notices(machine, notices)
        yield Title(machine)
        yield from program(machine, loop)


def main_flow(machine: Machine) -> Flow[None]:
    """Never ends. After each visit, attract mode starts again from its first scene."""
    while True:
        for scene in attract_scenes(machine):
            yield scene
            if scene.woken_by:
                machine.sounds.append(Cue.JOIN)
                yield from Visit(machine, scene.woken_by.seat or 0).flow()
            if scene.woken_by or scene.outdated:
                break
