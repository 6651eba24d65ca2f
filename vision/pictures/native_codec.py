"""A computer's picture codecs."""

import io
import struct
import sys
from importlib.util import find_spec

import cv2
import numpy as np

from vision.arrays import Image
from vision.errors import VisionError
from vision.pictures.header import Header

_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, RuntimeError, struct.error)


class NativeCodec:
    """OpenCV's codecs, with Pillow's for AVIF and the optional pillow-heif's for HEIC."""

    def decode(self, data: bytes, header: Header, reduction: int) -> Image | None:
        try:
            if header.format in ("avif", "heic"):
                return _by_pillow(data, header.format)
            reduced = header.format == "jpeg" and reduction > 1
            flags = getattr(cv2, f"IMREAD_REDUCED_COLOR_{reduction}") if reduced else cv2.IMREAD_COLOR
            return cv2.imdecode(np.frombuffer(data, np.uint8), flags)
        except (*_DAMAGE, cv2.error):
            return None

    def encode_jpeg(self, pixels: Image, quality: int) -> bytes:
        return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _by_pillow(data: bytes, kind: str) -> Image:
    from PIL import Image as Pillow
    from PIL import ImageOps

    if kind == "avif":
        picture = ImageOps.exif_transpose(Pillow.open(io.BytesIO(data), formats=["AVIF"]))
    else:
        try:
            import pillow_heif
        except ImportError:
            raise VisionError("heic_missing", command=_install_command("pillow-heif")) from None
        picture = pillow_heif.open_heif(io.BytesIO(data)).to_pillow()
    return cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR)


def _install_command(package: str) -> str:
    """For the Python that runs us, which is seldom the one on the PATH. `uv tool` gives it no pip."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if find_spec("pip"):
        return f"{python} -m pip install {package}"
    return f"uv pip install --python {python} {package}"
