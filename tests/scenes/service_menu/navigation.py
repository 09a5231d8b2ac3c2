"""Working the service menu through the cabinet's own contacts."""

from cabinet.panel import PANEL_BUTTONS


def move_to(cabinet, label, panel="p1"):
    for _ in cabinet.scene.rows:
        if cabinet.scene.row.label == label:
            return
        cabinet.tap(f"{panel}.hand2", gap=0.1)
    raise AssertionError(f"{cabinet.scene.title} has no row {label}")


def go(cabinet, *labels, panel="p1"):
    """Open the menu if it is not open, then each of these rows in turn."""
    if not cabinet.director.in_operator_flow:
        cabinet.tap("service")
    for label in labels:
        move_to(cabinet, label, panel)
        cabinet.tap(f"{panel}.right")


def hold(cabinet, name, seconds):
    cabinet.hold(name)
    cabinet.wait(seconds)
    cabinet.release(name)


def press_every_panel_button(cabinet):
    cabinet.tap(*map(str, PANEL_BUTTONS), gap=0.1)


def tour(cabinet):
    """Visits every kind of page in a telling state, and gives a name for each."""
    go(cabinet)
    yield "menu"
    go(cabinet, "Switch test")
    cabinet.tap("p1.hand1", "p1.hand1", "p1.hand3", "p2.left", "coin", gap=0.1)
    cabinet.hold("p1.right")
    cabinet.wait(1.5)
    yield "switch-test"
    cabinet.wait(2)
    cabinet.release("p1.right")
    go(cabinet, "Wiring wizard")
    cabinet.tap("p1.hand2", "p1.hand1", "p1.hand2")
    yield "wizard"
    cabinet.tap(*map(str, PANEL_BUTTONS[2:]), "p1.left", "coin", "service", gap=0.1)
    yield "wizard-review"
    hold(cabinet, "p1.left", 3.1)
    yield "message"
    cabinet.tap("p1.right")
    go(cabinet, "Settings", "Rules", "Jokers", "Game")
    yield "rules"
    cabinet.tap("p1.left")
    go(cabinet, "Input", panel="p2")
    yield "input-from-p2"
    cabinet.tap("p1.left")
    go(cabinet, "Service code")
    cabinet.tap("p1.hand1", "p1.hand4", "p1.hand3")
    yield "code"
    cabinet.tap("service")
    go(cabinet, "Screen", "Test picture")
    yield "grid"
    cabinet.tap("p1.right")
    yield "colors"
    cabinet.tap("p1.left", "p1.left")
    go(cabinet, "Audits")
    yield "audits"
    cabinet.tap("p1.left")
    go(cabinet, "Reset", "Records")
    cabinet.hold("p1.right")
    cabinet.wait(1.2)
    yield "confirm"
    cabinet.release("p1.right")
