"""A flat picture in millimeters, with y up, that can be saved as SVG or as a page of a PDF."""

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
Step = tuple[str, tuple[float, ...]]  # M, L, C or Z, and its coordinates


class Pen(NamedTuple):
    stroke: str | None = INK
    width: float = 0.25
    fill: str | None = None
    dashed: bool = False


class Path(NamedTuple):
    steps: Sequence[Step]
    pen: Pen


class Circle(NamedTuple):
    x: float
    y: float
    diameter: float
    pen: Pen


class Text(NamedTuple):
    """One line, placed by the middle of its capitals' height."""

    x: float
    y: float
    words: str
    size: float
    anchor: Anchor
    color: str
    bold: bool
    upright: bool  # reads from the bottom up

    @property
    def drop(self) -> float:
        return 0.36 * self.size


class Inset(NamedTuple):
    picture: "Picture"
    x: float
    y: float
    scale: float
    window: tuple[float, float, float, float] | None  # left, bottom, width and height of what shows


@dataclass
class Picture:
    width: float
    height: float
    shapes: list[Path | Circle | Text | Inset] = field(default_factory=list)

    def line(self, points: Sequence[Point], pen: Pen) -> None:
        self.shapes.append(Path(_steps(points), pen))

    def polygon(self, points: Sequence[Point], pen: Pen) -> None:
        self.shapes.append(Path([*_steps(points), ("Z", ())], pen))

    def box(self, left: float, bottom: float, width: float, height: float, pen: Pen) -> None:
        right, top = left + width, bottom + height
        self.polygon([(left, bottom), (right, bottom), (right, top), (left, top)], pen)

    def circle(self, x: float, y: float, diameter: float, pen: Pen) -> None:
        self.shapes.append(Circle(x, y, diameter, pen))

    def cross(self, x: float, y: float, arm: float, pen: Pen) -> None:
        self.shapes.append(
            Path([*_steps([(x - arm, y), (x + arm, y)]), *_steps([(x, y - arm), (x, y + arm)])], pen)
        )

    def text(
        self,
        x: float,
        y: float,
        words: str,
        size: float = 3,
        anchor: Anchor = "start",
        color: str = INK,
        *,
        bold: bool = False,
        upright: bool = False,
    ) -> None:
        self.shapes.append(Text(x, y, words, size, anchor, color, bold, upright))

    def paragraph(
        self, x: float, y: float, words: str, width: float, size: float = 3, color: str = INK
    ) -> float:
        """Wrapped text from y downward. Gives the y of the line after it."""
        for line in wrap(words, width, size):
            self.text(x, y, line, size, color=color)
            y -= 1.35 * size
        return y

    def inset(
        self,
        picture: "Picture",
        x: float,
        y: float,
        scale: float = 1,
        window: tuple[float, float, float, float] | None = None,
    ) -> None:
        self.shapes.append(Inset(picture, x, y, scale, window))


def solid(color: str) -> Pen:
    return Pen(None, fill=color)


def hex_color(color: Color) -> str:
    return "#" + bytes(color).hex()


def text_width(words: str, size: float) -> float:
    return float(stringWidth(words, "Helvetica", size))


def wrap(words: str, width: float, size: float) -> list[str]:
    lines: list[str] = []
    for word in words.split(" "):
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def number(value: float) -> str:
    """To a micron, and the same on every machine: the nudge keeps exact halves off the rounding edge."""
    return f"{round(value + 1e-7, 3) + 0:.3f}".rstrip("0").rstrip(".")


def svg(picture: Picture) -> str:
    width, height = number(picture.width), number(picture.height)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 -{height} {width} {height}" font-family="Helvetica, Arial, Liberation Sans, sans-serif" '
        'stroke-linejoin="round">'
    )
    paper = f'<rect y="-{height}" width="{width}" height="{height}" fill="{WHITE}"/>'
    return "\n".join([head, paper, *_elements(picture), "</svg>\n"])


def _elements(picture: Picture) -> Iterable[str]:
    for shape in picture.shapes:
        match shape:
            case Path(steps, pen):
                data = "".join(
                    verb + " ".join(number(-n if i % 2 else n) for i, n in enumerate(at))
                    for verb, at in steps
                )
                yield f'<path d="{data}"{_paint(pen)}/>'
            case Circle(x, y, diameter, pen):
                yield f'<circle cx="{number(x)}" cy="{number(-y)}" r="{number(diameter / 2)}"{_paint(pen)}/>'
            case Text(x, y, words, size, anchor, color, bold, upright):
                turn = f' transform="rotate(-90 {number(x)} {number(-y)})"' if upright else ""
                weight = ' font-weight="bold"' if bold else ""
                yield (
                    f'<text x="{number(x)}" y="{number(shape.drop - y)}" font-size="{number(size)}" '
                    f'text-anchor="{anchor}" fill="{color}"{weight}{turn}>{escape(words)}</text>'
                )
            case Inset(inner, x, y, scale, window):
                assert window is None, "only printed pages are tiled"
                yield f'<g transform="translate({number(x)} {number(-y)}) scale({scale:.5g})">'
                yield from _elements(inner)
                yield "</g>"


def _paint(pen: Pen) -> str:
    paint = f' fill="{pen.fill or "none"}"'
    if pen.stroke:
        paint += f' stroke="{pen.stroke}" stroke-width="{number(pen.width)}"'
    if pen.dashed:
        paint += f' stroke-dasharray="{number(6 * pen.width)} {number(4 * pen.width)}"'
    return paint


def _steps(points: Sequence[Point]) -> list[Step]:
    return [("L" if index else "M", point) for index, point in enumerate(points)]
