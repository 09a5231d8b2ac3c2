from contextlib import ExitStack

from cabinet.assemble import Parts, open_cabinet
from cabinet.clock import MS, VirtualClock
from cabinet.storage.settings.store import SettingsStore
from cabinet.view.devices.window_events import KeyMoved, MouseButton
from cabinet.view.render.box import Box
from cabinet.view.simulator.window import SimWindow
from firmware_sim import VirtualHeader

SIZE = (960, 540)
F4 = KeyMoved(61, True)


def test_the_workbench_works_the_games_own_pins_but_only_while_it_is_shown(tmp_path):
    clock, signals = VirtualClock(), []
    header = VirtualHeader(clock)
    with ExitStack() as stack:
        store = stack.enter_context(SettingsStore(None, tmp_path, None))
        store.first_start = False
        loop = stack.enter_context(open_cabinet(Parts(store, header, "headless", SIZE, clock=clock)))
        window = loop.surround = SimWindow(
            loop.engine.director.machine.settings, loop.engine.reader, loop.engine.controls, header, clock
        )
        loop.engine.listeners.append(lambda frame: signals.extend(frame.signals))
        x, y, _, _ = next(s.rect for s in loop.paint(loop.engine.step()) if s.picture.words == "Stage a race")

        def table_width_after_a_click():
            window.handle(MouseButton(x + 5, y + 3, 1, True))
            window.handle(MouseButton(x + 5, y + 3, 1, False))
            clock.now_us += 50 * MS
            loop.engine.step()
            return window.table_area(Box.of_pixels(0, 0, *SIZE)).w

        window.handle(F4)
        assert (table_width_after_a_click(), signals) == (960, [])

        window.handle(F4)
        assert table_width_after_a_click() == 600
        assert [(str(signal.button), signal.t_us) for signal in signals] == [
            ("p1.left", 70_000),
            ("p2.left", 70_400),
        ]
