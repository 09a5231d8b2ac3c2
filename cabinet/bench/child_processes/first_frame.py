"""Runs the real `demo` command, and stops it as soon as its first frame is on the screen."""

import runpy
import sys

from cabinet.bench.child_processes.common import SIZE, mode_and_renderer, report_and_exit
from cabinet.view.render.screen import Screen


def main() -> None:
    mode, renderer = mode_and_renderer()
    present = Screen.present

    def present_and_exit(self: Screen) -> None:
        present(self)
        report_and_exit()

    Screen.present = present_and_exit  # type: ignore[method-assign]
    headless = ["--headless"] if mode == "headless" else []
    width, height = SIZE
    sys.argv[1:] = ["demo", "--size", f"{width}x{height}", "--set", f"screen.renderer={renderer}", *headless]
    runpy.run_module("cabinet.cli", run_name="__main__")


if __name__ == "__main__":
    main()
