"""Starts the video and sound drivers as the game would. Only the probes' child process imports this."""

from contextlib import closing

from cabinet.settings.cabinet import SoundOutput
from cabinet.settings.screen_size import parse_size
from cabinet.system.doctor.probes import DisplayReport, SoundReport
from cabinet.view.render.display_mode import choose_mode
from cabinet.view.render.screen import start_video
from cabinet.view.sound.connection import SoundConnection


def display(size: str) -> DisplayReport:
    driver = start_video("window")
    if driver != "kmsdrm":
        return DisplayReport(driver)
    mode = choose_mode(parse_size(size))
    return DisplayReport(driver, str(mode), mode.is_slow)


def sound(wanted: SoundOutput, has_desktop: bool) -> SoundReport:
    with closing(SoundConnection.for_this_computer(has_desktop=has_desktop)) as connection:
        connection.reopen(wanted, now_us=0)
        return SoundReport(connection.output.title if connection.output else None, connection.problem)
