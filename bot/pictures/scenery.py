"""What stands beside the road. It is only decoration, and the same each time."""

from random import Random

from bot.pictures import theme
from bot.pictures.canvas import Canvas

# The ground, and two shades for what stands on it. All are dark enough to carry white letters.
_PALETTES = {
    "city": ("#1b2230", "#232c3e", "#2a3449"),
    "highway": ("#1a2826", "#20332d", "#263d33"),
    "off-road": ("#24251b", "#2a3320", "#333c25"),
}
_PLOT = 90


def draw_scenery(canvas: Canvas, setting: str, height: int) -> str:
    """Fill the map with rooftops or trees, and give the colour of the ground."""
    ground, low, high = _PALETTES.get(setting, _PALETTES["city"])
    canvas.box((0, 0, theme.WIDTH, height), ground)
    chance = Random(0)
    for top in range(0, height, _PLOT):
        for left in range(0, theme.WIDTH, _PLOT):
            size = chance.randrange(22, 40)
            x, y = left + chance.randrange(40, 50), top + chance.randrange(40, 50)
            if setting == "city":
                canvas.box((x - 38, y - size, x + 38, y + size), low, 4)
                canvas.box((x - 26, y - size + 10, x + size - 26, y), high, 3)
            elif chance.random() < (0.75 if setting == "off-road" else 0.35):
                canvas.disc((x, y), size, low)
                canvas.disc((x - 6, y - 7), size * 0.55, high)
    return ground
