"""The screen's colors: a card table at night. The seats' and piles' colors are in `cabinet.panel`."""

from cabinet.panel import PILE_CAPS, SEAT_CAPS, Color, PileCaps, PileColors

WHITE: Color = (255, 255, 255)
BLACK: Color = (0, 0, 0)
FELT: Color = (17, 92, 82)
NIGHT: Color = (3, 17, 22)
CREAM: Color = (252, 248, 236)
MIST: Color = (164, 204, 198)
GOLD: Color = (255, 214, 102)
GOOD: Color = (112, 236, 160)
BAD: Color = (255, 118, 118)
INK: Color = (24, 28, 44)
RED_INK: Color = (208, 32, 54)

# The printed green and red are nearly as light as each other, so on the screen they are pulled apart.
_ON_SCREEN: dict[str, Color] = {"green": (128, 255, 170), "red": (236, 52, 68)}


def screen_pile_caps(colors: PileColors) -> PileCaps:
    """The piles as the screen shows them: the first light and the second dark, to any kind of eye."""
    first, second = (
        cap._replace(color=_ON_SCREEN.get(cap.color_name, cap.color)) for cap in PILE_CAPS[colors]
    )
    return first, second


def is_dark(color: Color) -> bool:
    """Whether white shows on this color better than black does."""
    red, green, blue = color
    return 0.3 * red + 0.59 * green + 0.11 * blue < 135


def ink_on(cap: Color, *, lit: bool) -> Color:
    """The color of what is printed on a button."""
    return WHITE if is_dark(cap) and not lit else mix(cap, BLACK, 0.78)


def seat_color(seat: int) -> Color:
    return SEAT_CAPS[seat].color


def mix(start: Color, end: Color, share: float) -> Color:
    """The color that is `share` of the way from `start` to `end`."""
    (r0, g0, b0), (r1, g1, b1) = start, end
    return round(r0 + (r1 - r0) * share), round(g0 + (g1 - g0) * share), round(b0 + (b1 - b0) * share)


def deepened(color: Color, brightness: float) -> Color:
    """A darker and more saturated color. Mixing with black alone would turn amber to olive."""
    red, green, blue = (round(level * level / 255 * brightness) for level in color)
    return red, green, blue
