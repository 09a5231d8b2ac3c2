"""After play: the scoreboard, the results, and initials."""

from cabinet.scenes.play.initials import Initials, Signing
from cabinet.scenes.play.lineup import Lineup, length_name
from cabinet.scenes.play.results import Figure, Results, Scoreboard
from cabinet.view.art.lettering import Face
from cabinet.view.pages.page import PagePainter, tile
from cabinet.view.palette import CREAM, GOLD, GOOD, MIST, NIGHT, WHITE, seat_color
from cabinet.view.render.pen import Pen
from cabinet.view.table.overlays import paint_confetti, pop
from cabinet.view.table.seat import counts_in_stars, paint_score


def paint_scoreboard(page: PagePainter, scene: Scoreboard) -> None:
    lineup, match, winner = scene.lineup, scene.match, scene.winner
    heading = "A drawn round" if winner is None else f"Round to {lineup.names[winner]}"
    note = f"Cards left add up. {match.goal} loses" if match.counts_points else length_name(lineup.length)
    color = GOLD if winner is None else seat_color(winner)
    for body in page.frame(
        scene, heading, note, color=color, vacant=f"Round {match.rounds_played + 1} is next"
    ):
        for seat, box in enumerate(body.box.tiles(lineup.seats, 32, 25, most_zoom=1.8)):
            pen = tile(body, box, seat_color(seat) if seat == winner else None)
            pen.text(lineup.names[seat].upper(), 0, -8.4, 2.4, seat_color(seat), fit=27)
            pen.text(str(match.scores[seat]), 0, -0.2, 9, CREAM, face=Face.TIMER)
            if counts_in_stars(match):
                paint_score(pen.on(box.part(0, 8.2, 22, 4.2)), match, seat)
            else:
                pen.text(f"of {match.goal}", 0, 8.2, 2.4, MIST)


def paint_results(page: PagePainter, scene: Results) -> None:
    lineup, match, winner = scene.lineup, scene.match, scene.match.winner
    note = f"{lineup.preset.name}  ·  {length_name(lineup.length)}"
    if match.goal > 1:
        note += "  ·  " + " – ".join(map(str, match.scores))
    color = GOLD if winner is None else seat_color(winner)
    vacant = "" if lineup.humans >= {0, 1} else "Press any button to join"
    for body in page.frame(scene, scene.heading, note, color=color, vacant=vacant):
        boxes = body.box.tiles(len(scene.figures), 22, 23, most_zoom=1.4)
        for figure, box in zip(scene.figures, boxes, strict=True):
            _figure(tile(body, box), figure, lineup)
        if winner is not None and not page.stage.still:
            paint_confetti(body, winner, page.now_us - scene.started_us)


def _figure(pen: Pen, figure: Figure, lineup: Lineup) -> None:
    pen.text(figure.title.upper(), 0, -7.8, 1.7, MIST, fit=18.5)
    if len(figure.values) == 1:
        pen.text(figure.values[0], 0, 2, 7.5, CREAM, face=Face.TIMER, fit=18)
        return
    pitch = 15 / len(figure.values)
    for seat, value in enumerate(figure.values):
        y, best = -5.2 + pitch * (seat + 0.5), seat == figure.best
        if best:
            pen.plate(0, y, 19, pitch * 0.92, seat_color(seat), 0.2, radius=1.2)
        who = f"P{seat + 1}" if seat in lineup.humans else "CPU" + str(seat + 1) * (lineup.seats > 2)
        pen.text(who, -8.4, y, 1.8, seat_color(seat), align="left")
        pen.text(
            value, 8.4, y, pitch * 0.56, GOLD if best else CREAM, face=Face.TIMER, align="right", fit=9.6
        )


def paint_initials(page: PagePainter, scene: Initials) -> None:
    bodies = page.frame(scene, "New record!", "Sign your initials")
    for reader, body in enumerate(bodies):
        own = [seat for seat in scene.signings if seat % len(bodies) == reader]
        seats = sorted(own or scene.signings)
        for seat, box in zip(seats, body.box.tiles(len(seats), 68, 24, most_zoom=1.6), strict=True):
            _signing(page, scene, tile(body, box, seat_color(seat)), seat, scene.signings[seat])


def _signing(page: PagePainter, scene: Initials, pen: Pen, seat: int, signing: Signing) -> None:
    pen.text(f"PLAYER {seat + 1}", -31, -8, 2.4, seat_color(seat), align="left")
    pitch = min(4.8, 15 / len(signing.scores))
    for row, score in enumerate(signing.scores):
        y = -4.8 + (row + 0.5) * pitch
        pen.text(score.board.heading, -31, y, pitch * 0.4, MIST, align="left", fit=16)
        pen.text(
            score.board.format(score.value), -2, y, pitch * 0.62, GOLD, face=Face.TIMER, align="right", fit=12
        )
    for at, letter in enumerate(signing.letters):
        x, current = 6 + at * 10.2, at == signing.at
        pen.plate(x, 0, 9.2, 14, GOLD if current else WHITE, 1 if current else 0.08, radius=1.4)
        pen.text(letter, x, 0, 6.4, NIGHT if current else GOOD if at < signing.at else CREAM, fit=8)
    if signing.done:
        pen.mark(
            "tick",
            16.2,
            9.2,
            3,
            GOOD,
            scale=pop(page.now_us - scene.machine.last_press_us, still=page.stage.still),
        )
