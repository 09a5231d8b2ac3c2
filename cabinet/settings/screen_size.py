"""The sizes that the screen may have, for both `--size` and the setting screen.size."""

import re

SIDES_PX = range(240, 7681)
SIZE_LIMITS = f"a width and a height from {SIDES_PX[0]} to {SIDES_PX[-1]}"


def parse_size(text: str) -> tuple[int, int] | None:
    """The width and height in text such as "1280x720". None for "auto", or anything outside the limits."""
    found = re.fullmatch(r"(\d{1,5})\s*[x×]\s*(\d{1,5})", text.strip().lower())
    if found and int(found[1]) in SIDES_PX and int(found[2]) in SIDES_PX:
        return int(found[1]), int(found[2])
    return None


def is_usable_size(text: str) -> bool:
    return text == "auto" or parse_size(text) is not None
