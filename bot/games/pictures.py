"""Uploaded pictures. Only their pixels are kept."""

import io

from PIL import Image, ImageOps

from bot.errors import Refusal
from bot.voice import teach as voice

MOST_BYTES, MOST_PIXELS = 8_000_000, 25_000_000
SIZE = (384, 384)


def too_big() -> Refusal:
    return Refusal(voice.PICTURE_TOO_BIG.format(megabytes=MOST_BYTES // 10**6, megapixels=MOST_PIXELS // 10**6))


def reencode(upload: bytes) -> bytes:
    """A small WebP, upright, with no metadata."""
    try:
        with Image.open(io.BytesIO(upload), formats=("PNG", "JPEG", "GIF", "WEBP")) as image:
            if len(upload) > MOST_BYTES or image.width * image.height > MOST_PIXELS:
                raise too_big()
            image.thumbnail(SIZE)
            pixels = ImageOps.exif_transpose(image).convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_big() from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(voice.NOT_A_PICTURE) from None
    pixels.info.clear()
    pixels.save(encoded := io.BytesIO(), "WEBP", quality=82)
    return encoded.getvalue()
