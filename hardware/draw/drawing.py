"""A 2D vector drawing in millimeters, with y up, that can be saved as SVG or as a page of a PDF."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from xml.sax.saxutils import escape

from reportlab.pdfbase.pdfmetrics import stringWidth

from cabinet.panel import Color
from hardware.design.outline import Point

INK, GRAY, FAINT, WHITE = "#1d2228", "#6b737c", "#c9ced4", "#ffffff"
RED, BLUE, WOOD = "#c62828", "#1565c0", "#f6e7cb"

Anchor = Literal["start", "middle", "end"]
PathStep = tuple[str, tuple[float, ...]]  # M, L, C or Z, and its coordinates


class Style(NamedTuple):
    """How a shape is outlined and filled. Colors are hex strings, and None means no outline or no fill."""

    stroke: str | None = INK
    width: float = 0.25
    fill: str | None = None
    dashed: bool = False


class VectorPath(NamedTuple):
    """Lines and curves, as in an SVG path."""

    steps: Sequence[PathStep]
    style: Style


class Circle(NamedTuple):
    x: float
    y: float
    diameter: float
    style: Style


class Text(NamedTuple):
    """One line of text. `y` is halfway up its capital letters."""

    x: float
    y: float
    text: str
    size: float
    anchor: Anchor
    color: str
    bold: bool
    vertical: bool  # reads from the bottom up

    @property
    def drop(self) -> float:
        """How far the baseline is below `y`."""
        return 0.36 * self.size


class Inset(NamedTuple):
    """Another drawing placed inside this one: moved, scaled, and clipped to `window` if there is one."""

    drawing: "Drawing"
    x: float
    y: float
    scale: float
    window: tuple[float, float, float, float] | None  # left, bottom, width and height of what shows


@dataclass
class Drawing:
    """A page of shapes. Each method adds a shape on top of the earlier ones."""

    width: float
    height: float
    shapes: list[VectorPath | Circle | Text | Inset] = field(default_factory=list)

    def line(self, points: Sequence[Point], style: Style) -> None:
        self.shapes.append(VectorPath(_steps(points), style))

    def polygon(self, points: Sequence[Point], style: Style) -> None:
        self.shapes.append(VectorPath([*_steps(points), ("Z", ())], style))

    def box(self, left: float, bottom: float, width: float, height: float, style: Style) -> None:
        right, top = left + width, bottom + height
        self.polygon([(left, bottom), (right, bottom), (right, top), (left, top)], style)

    def circle(self, x: float, y: float, diameter: float, style: Style) -> None:
        self.shapes.append(Circle(x, y, diameter, style))

    def cross(self, x: float, y: float, arm: float, style: Style) -> None:
        self.shapes.append(
            VectorPath([*_steps([(x - arm, y), (x + arm, y)]), *_steps([(x, y - arm), (x, y + arm)])], style)
        )

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 3,
        anchor: Anchor = "start",
        color: str = INK,
        *,
        bold: bool = False,
        vertical: bool = False,
    ) -> None:
        self.shapes.append(Text(x, y, text, size, anchor, color, bold, vertical))

    def paragraph(
        self, x: float, y: float, text: str, width: float, size: float = 3, color: str = INK
    ) -> float:
        """Add wrapped text from y downward, and return the y of the line after it."""
        for line in wrap(text, width, size):
            self.text(x, y, line, size, color=color)
            y -= 1.35 * size
        return y

    def inset(
        self,
        drawing: "Drawing",
        x: float,
        y: float,
        scale: float = 1,
        window: tuple[float, float, float, float] | None = None,
    ) -> None:
        self.shapes.append(Inset(drawing, x, y, scale, window))


def filled(color: str) -> Style:
    """A style with a fill and no outline."""
    return Style(None, fill=color)


def hex_color(color: Color) -> str:
    return "#" + bytes(color).hex()


def text_width(text: str, size: float) -> float:
    return float(stringWidth(text, "Helvetica", size))


def wrap(text: str, width: float, size: float) -> list[str]:
    lines: list[str] = []
    for word in text.split(" "):
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def format_number(value: float) -> str:
    """A length as text, to a micron. The tiny offset makes exact halves round alike on every machine."""
    return f"{round(value + 1e-7, 3) + 0:.3f}".rstrip("0").rstrip(".")


def svg(drawing: Drawing) -> str:
    width, height = format_number(drawing.width), format_number(drawing.height)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 -{height} {width} {height}" font-family="Helvetica, Arial, Liberation Sans, sans-serif" '
        'stroke-linejoin="round">'
    )
    paper = f'<rect y="-{height}" width="{width}" height="{height}" fill="{WHITE}"/>'
    return "\n".join([head, paper, *_elements(drawing), "</svg>\n"])


def _elements(drawing: Drawing) -> Iterable[str]:
    for shape in drawing.shapes:
        match shape:
            case VectorPath(steps, style):
                data = "".join(
                    verb + " ".join(format_number(-n if i % 2 else n) for i, n in enumerate(at))
                    for verb, at in steps
                )
                yield f'<path d="{data}"{_style_attributes(style)}/>'
            case Circle(x, y, diameter, style):
                yield (
                    f'<circle cx="{format_number(x)}" cy="{format_number(-y)}" '
                    f'r="{format_number(diameter / 2)}"{_style_attributes(style)}/>'
                )
            case Text(x, y, text, size, anchor, color, bold, vertical):
                turn = f' transform="rotate(-90 {format_number(x)} {format_number(-y)})"' if vertical else ""
                weight = ' font-weight="bold"' if bold else ""
                yield (
                    f'<text x="{format_number(x)}" y="{format_number(shape.drop - y)}" '
                    f'font-size="{format_number(size)}" text-anchor="{anchor}" '
                    f'fill="{color}"{weight}{turn}>{escape(text)}</text>'
                )
            case Inset(inner, x, y, scale, window):
                assert window is None, "only printed pages are tiled"
                yield f'<g transform="translate({format_number(x)} {format_number(-y)}) scale({scale:.5g})">'
                yield from _elements(inner)
                yield "</g>"


def _style_attributes(style: Style) -> str:
    paint = f' fill="{style.fill or "none"}"'
    if style.stroke:
        paint += f' stroke="{style.stroke}" stroke-width="{format_number(style.width)}"'
    if style.dashed:
        paint += f' stroke-dasharray="{format_number(6 * style.width)} {format_number(4 * style.width)}"'
    return paint


def _steps(points: Sequence[Point]) -> list[PathStep]:
    return [("L" if index else "M", point) for index, point in enumerate(points)]
