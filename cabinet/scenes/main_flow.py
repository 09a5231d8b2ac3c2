"""The cabinet's main sequence: attract mode until someone presses a button, their visit, and so on."""

from cabinet.scenes.attract.playlist import attract_scenes
from cabinet.scenes.cues import Cue
from cabinet.scenes.machine import Machine
from cabinet.scenes.play.visit import Visit
from cabinet.scenes.scene import Flow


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
