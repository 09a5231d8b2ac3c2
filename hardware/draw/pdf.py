"""Saves drawings as the pages of a PDF, at their true size."""

from collections.abc import Iterable
from io import BytesIO

from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

from hardware.draw.drawing import Circle, Drawing, Inset, Style, Text, VectorPath

PAPERS = {"a4": (297.0, 210.0), "letter": (279.4, 215.9)}  # landscape, in millimeters
_POINTS_PER_MM = 72 / 25.4


def pdf(title: str, pages: Iterable[Drawing]) -> bytes:
    file = BytesIO()
    canvas = Canvas(file, invariant=True)
    canvas.setTitle(title)
    canvas.setAuthor("Speed Cabinet")
    canvas.setViewerPreference("PrintScaling", "None")
    for page in pages:
        canvas.setPageSize((page.width * _POINTS_PER_MM, page.height * _POINTS_PER_MM))
        canvas.scale(_POINTS_PER_MM, _POINTS_PER_MM)
        canvas.setLineJoin(1)
        _draw(canvas, page)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw(canvas: Canvas, drawing: Drawing) -> None:
    for shape in drawing.shapes:
        canvas.saveState()
        match shape:
            case VectorPath(steps, style):
                path = canvas.beginPath()
                verbs = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
                for verb, at in steps:
                    verbs[verb](*at)
                canvas.drawPath(path, fillMode=FILL_NON_ZERO, **_apply_style(canvas, style))
            case Circle(x, y, diameter, style):
                canvas.circle(x, y, diameter / 2, **_apply_style(canvas, style))
            case Text(x, y, text, size, anchor, color, bold, vertical):
                canvas.translate(x, y)
                canvas.rotate(90 if vertical else 0)
                canvas.setFont("Helvetica-Bold" if bold else "Helvetica", size)
                canvas.setFillColor(color)
                ways = {
                    "start": canvas.drawString,
                    "middle": canvas.drawCentredString,
                    "end": canvas.drawRightString,
                }
                ways[anchor](0, -shape.drop, text)
            case Inset(inner, x, y, scale, window):
                if window:
                    edge = canvas.beginPath()
                    edge.rect(*window)
                    canvas.clipPath(edge, stroke=0)
                canvas.translate(x, y)
                canvas.scale(scale, scale)
                _draw(canvas, inner)
        canvas.restoreState()


def _apply_style(canvas: Canvas, style: Style) -> dict[str, bool]:
    """Set the canvas's colors and line, and return the `stroke` and `fill` arguments to draw with."""
    if style.stroke:
        canvas.setStrokeColor(style.stroke)
        canvas.setLineWidth(style.width)
    if style.fill:
        canvas.setFillColor(style.fill)
    if style.dashed:
        canvas.setDash(6 * style.width, 4 * style.width)
    return {"stroke": bool(style.stroke), "fill": bool(style.fill)}
