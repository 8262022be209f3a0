"""A small line chart of chances. The legend is on the card, where any alphabet works."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

# Each line's colour, and the emoji that stands for it in the legend.
SERIES = (("#78b159", "🟩"), ("#aa8ed6", "🟪"), ("#f4900c", "🟧"), ("#55acee", "🟦"))
WIDTH, HEIGHT = 1040, 400  # twice the size shown, then halved, to smooth the lines
LEFT, RIGHT, TOP, BOTTOM = 88, WIDTH - 32, 28, HEIGHT - 56


def chart(courses: Sequence[Sequence[float]]) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), "#1e1f22")
    draw, font, last = ImageDraw.Draw(image), ImageFont.load_default(24), max(len(courses[0]) - 1, 1)

    def at(step: float, chance: float) -> tuple[float, float]:
        return LEFT + (RIGHT - LEFT) * step / last, BOTTOM - (BOTTOM - TOP) * chance

    for chance in (0, 0.5, 1):
        draw.line([at(0, chance), at(last, chance)], "#3a3c42", 2)
        draw.text((LEFT - 12, at(0, chance)[1]), f"{chance:.0%}", "#b5bac1", font, "rm")
    for step in range(0, last + 1, 1 + last // 21):
        draw.text((at(step, 0)[0], BOTTOM + 14), str(step or ""), "#b5bac1", font, "mt")
    for course, (colour, _) in reversed(list(zip(courses, SERIES, strict=False))):
        draw.line([at(step, chance) for step, chance in enumerate(course)], colour, 6, "curve")
    image.reduce(2).save(encoded := io.BytesIO(), "PNG")
    return encoded.getvalue()
