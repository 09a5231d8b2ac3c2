"""Which computer this is."""

from pathlib import Path


def pi_model(root: Path = Path("/")) -> str | None:
    """The Raspberry Pi's model, as its device tree gives it, or None on any other computer."""
    try:
        model = (root / "proc/device-tree/model").read_text(errors="replace").strip("\0\n")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def on_a_pi() -> bool:
    return pi_model() is not None
