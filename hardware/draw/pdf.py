"""Pictures as the pages of a PDF, at their true size."""

from collections.abc import Iterable
from io import BytesIO

from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

from hardware.draw.picture import Circle, Inset, Path, Pen, Picture, Text

PAPERS = {"a4": (297.0, 210.0), "letter": (279.4, 215.9)}  # on their sides
_POINTS_PER_MM = 72 / 25.4


def pdf(title: str, pages: Iterable[Picture]) -> bytes:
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


def _draw(canvas: Canvas, picture: Picture) -> None:
    for shape in picture.shapes:
        canvas.saveState()
        match shape:
            case Path(steps, pen):
                path = canvas.beginPath()
                verbs = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
                for verb, at in steps:
                    verbs[verb](*at)
                canvas.drawPath(path, fillMode=FILL_NON_ZERO, **_take(canvas, pen))
            case Circle(x, y, diameter, pen):
                canvas.circle(x, y, diameter / 2, **_take(canvas, pen))
            case Text(x, y, words, size, anchor, color, bold, upright):
                canvas.translate(x, y)
                canvas.rotate(90 if upright else 0)
                canvas.setFont("Helvetica-Bold" if bold else "Helvetica", size)
                canvas.setFillColor(color)
                ways = {
                    "start": canvas.drawString,
                    "middle": canvas.drawCentredString,
                    "end": canvas.drawRightString,
                }
                ways[anchor](0, -shape.drop, words)
            case Inset(inner, x, y, scale, window):
                if window:
                    edge = canvas.beginPath()
                    edge.rect(*window)
                    canvas.clipPath(edge, stroke=0)
                canvas.translate(x, y)
                canvas.scale(scale, scale)
                _draw(canvas, inner)
        canvas.restoreState()


def _take(canvas: Canvas, pen: Pen) -> dict[str, bool]:
    if pen.stroke:
        canvas.setStrokeColor(pen.stroke)
        canvas.setLineWidth(pen.width)
    if pen.fill:
        canvas.setFillColor(pen.fill)
    if pen.dashed:
        canvas.setDash(6 * pen.width, 4 * pen.width)
    return {"stroke": bool(pen.stroke), "fill": bool(pen.fill)}
