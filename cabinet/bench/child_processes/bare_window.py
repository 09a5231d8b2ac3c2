"""The baseline for start-up time and memory: opens the game's window, and draws one dot."""

from cabinet.bench.child_processes.common import SIZE, mode_and_renderer, report_and_exit
from cabinet.view.art.shapes import mark
from cabinet.view.palette import WHITE
from cabinet.view.render.screen import Screen
from cabinet.view.render.sprites import Sprite


def main() -> None:
    mode, renderer = mode_and_renderer()
    screen = Screen(mode, SIZE, renderer)
    dot = screen.load(mark("circle", 2))  # a graphics driver does much of its start-up at the first draw
    screen.submit([Sprite(dot, (0, 0, 2, 2), 0, 255, WHITE)])
    screen.present()
    report_and_exit()


if __name__ == "__main__":
    main()
