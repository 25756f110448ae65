"""The picture of a Pursuit Track."""

from bot.pictures import theme
from bot.pictures.canvas import Canvas
from bot.pictures.tokens import KEY_ROW, Token, draw_key, draw_token
from rules.twod20.chases.pursuit import Pursuit

_LEFT, _RIGHT = theme.MARGIN, theme.WIDTH - theme.MARGIN
_ROAD = 190
_PACE = 400
_KEY = 550


def draw_pursuit(pursuit: Pursuit, pursuer: Token, quarry: Token) -> bytes:
    """Draw the gap between the two sides, and who has the Pace."""
    canvas = Canvas(_KEY + 2 * KEY_ROW + 24)
    _distance(canvas, pursuit, pursuer, quarry)
    _pace(canvas, pursuit, pursuer, quarry)
    canvas.box((0, _KEY, theme.WIDTH, _KEY + 2 * KEY_ROW + 24), theme.PANEL)
    draw_key(canvas, [pursuer, quarry], _KEY + 12)
    return canvas.png()


def _distance(canvas: Canvas, pursuit: Pursuit, pursuer: Token, quarry: Token) -> None:
    headline = f"Distance {pursuit.distance} of {pursuit.max_distance}"
    if pursuit.outcome:
        headline = f"{pursuit.outcome.title()}!"
    canvas.text((_LEFT, 60), headline, theme.LARGE)
    canvas.box((0, _ROAD - 72, theme.WIDTH, _ROAD + 72), theme.KERB)
    canvas.box((0, _ROAD - 66, theme.WIDTH, _ROAD + 66), theme.ASPHALT)
    for dash in range(10, theme.WIDTH, 60):
        canvas.line([(dash, _ROAD), (dash + 30, _ROAD)], theme.KERB, 4)

    caught, escaped = 216, _RIGHT - 62
    step = (escaped - caught) / (pursuit.max_distance + 1)
    for n in range(pursuit.max_distance + 2):
        x = caught + n * step
        canvas.line([(x, _ROAD + 56), (x, _ROAD + 80)], theme.MUTED, 4)
        if n in (0, pursuit.max_distance + 1):
            label, colour = ("Escaped", quarry.colour) if n else ("Caught", pursuer.colour)
            canvas.text((x, _ROAD + 106), label, theme.SMALL, colour, anchor="mm")
        elif min(x - caught, escaped - x) > 80:
            colour = theme.INK if n == pursuit.distance else theme.MUTED
            canvas.text((x, _ROAD + 106), str(n), theme.SMALL, colour, anchor="mm")
    draw_token(canvas, pursuer, (88, _ROAD), 0, 1.2)
    draw_token(canvas, quarry, (caught + pursuit.distance * step, _ROAD), 0, 1.2)


def _pace(canvas: Canvas, pursuit: Pursuit, pursuer: Token, quarry: Token) -> None:
    canvas.text((_LEFT, _PACE - 26), f"Pace {pursuit.pace} of {pursuit.max_pace}", theme.LARGE)
    box = (_LEFT, _PACE + 22, _RIGHT + 6, _PACE + 72)
    canvas.gauge(box, pursuit.pace, pursuit.max_pace, pursuer.colour, quarry.colour)
    x = _LEFT + (_RIGHT + 6 - _LEFT) * pursuit.pace / pursuit.max_pace - 3
    canvas.box((x - 9, _PACE + 10, x + 9, _PACE + 84), theme.INK, 8, theme.GROUND)
    below = _PACE + 112
    canvas.text((_LEFT, below), f"At 0, {quarry.marker} pulls away", theme.SMALL, quarry.colour)
    closing = f"At {pursuit.max_pace}, {pursuer.marker} closes in"
    canvas.text((_RIGHT, below), closing, theme.SMALL, pursuer.colour, anchor="rm")
