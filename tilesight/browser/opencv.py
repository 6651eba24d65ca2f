"""Stands in for `cv2`: the calls that `vision` makes, under OpenCV's own names, answered by OpenCV.js."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilesight.browser import line

Array = NDArray[Any]  # not that of `vision.arrays`, which imports this module

BORDER_CONSTANT, BORDER_REPLICATE, BORDER_DEFAULT = 0, 1, 4
COLOR_BGR2GRAY = 6
INTER_NEAREST, INTER_LINEAR, INTER_AREA = 0, 1, 3
WARP_INVERSE_MAP = 16

_OUT = {"out": True}
_NO_PICTURE = {"make": "Mat"}
Pair = Sequence[int]


def resize(src: Array, dsize: Pair | None, *, fx: float = 0, fy: float = 0, interpolation: int = 1) -> Array:
    return _picture("resize", src, _OUT, _size(dsize or (0, 0)), fx, fy, interpolation)


def cvtColor(src: Array, code: int) -> Array:
    return _picture("cvtColor", src, _OUT, code)


def GaussianBlur(src: Array, ksize: Pair, sigmaX: float) -> Array:
    return _picture("GaussianBlur", src, _OUT, _size(ksize), sigmaX)


def blur(src: Array, ksize: Pair) -> Array:
    return _picture("blur", src, _OUT, _size(ksize))


def boxFilter(
    src: Array,
    ddepth: int,
    ksize: Pair,
    *,
    anchor: Pair = (-1, -1),
    normalize: bool = True,
    borderType: int = BORDER_DEFAULT,
) -> Array:
    point = {"make": "Point", "of": anchor}
    return _picture("boxFilter", src, _OUT, ddepth, _size(ksize), point, normalize, borderType)


def dilate(src: Array, kernel: Array) -> Array:
    return _picture("dilate", src, _OUT, kernel)


def erode(src: Array, kernel: Array) -> Array:
    return _picture("erode", src, _OUT, kernel)


def convertScaleAbs(src: Array, *, alpha: float = 1) -> Array:
    return _picture("convertScaleAbs", src, _OUT, alpha)


def subtract(src1: Array, src2: Array) -> Array:
    return _picture("subtract", src1, src2, _OUT)


def remap(src: Array, map1: Array, map2: Array | None, interpolation: int, *, borderMode: int = 0) -> Array:
    second = _NO_PICTURE if map2 is None else map2
    return _picture("remap", src, _OUT, map1, second, interpolation, borderMode)


def copyMakeBorder(src: Array, top: int, bottom: int, left: int, right: int, borderType: int) -> Array:
    return _picture("copyMakeBorder", src, _OUT, top, bottom, left, right, borderType)


def warpPerspective(src: Array, M: Array, dsize: Pair, *, flags: int = 1, borderMode: int = 0) -> Array:
    return _picture("warpPerspective", src, _OUT, M, _size(dsize), flags, borderMode)


def getPerspectiveTransform(src: Array, dst: Array) -> Array:
    return _picture("getPerspectiveTransform", _points(src), _points(dst))


def findHomography(srcPoints: Array, dstPoints: Array) -> tuple[Array | None, None]:
    matrix = _picture("findHomography", _points(srcPoints), _points(dstPoints))
    return (matrix if matrix.size else None), None


def isContourConvex(contour: Array) -> bool:
    return bool(_value("isContourConvex", _points(contour)))


# NumPy does these in less time than the way to the worker takes.

max = np.maximum


def contourArea(contour: Array) -> float:
    x, y = contour.reshape(-1, 2).T.astype(float)
    return abs(float(x @ np.roll(y, 1) - y @ np.roll(x, 1))) / 2


def split(m: Array) -> tuple[Array, ...]:
    return tuple(np.moveaxis(m, 2, 0))


def perspectiveTransform(src: Array, m: Array) -> Array:
    mapped = src @ m[:, :2].T + m[:, 2]
    depth = mapped[..., 2:]
    flat = np.zeros(src.shape, src.dtype)
    np.divide(mapped[..., :2], depth, out=flat, where=abs(depth) > np.finfo(np.float32).eps)
    return flat


def _request(name: str, args: Sequence[object]) -> tuple[dict[str, object], *tuple[Array, ...]]:
    described = [_described(arg) if isinstance(arg, np.ndarray) else arg for arg in args]
    return {"name": name, "args": described}, *(arg for arg in args if isinstance(arg, np.ndarray))


def _value(name: str, *args: object) -> Any:
    return line.ask("callOpenCv", *_request(name, args))[0]


def _picture(name: str, *args: object) -> Array:
    return line.ask_array("callOpenCv", *_request(name, args))


def _described(array: Array) -> dict[str, object]:
    return {"picture": (*array.shape, 1, 1)[:3], "type": array.dtype.str}


def _size(size: Pair) -> dict[str, object]:
    return {"make": "Size", "of": size}


def _points(points: Array) -> Array:
    return np.asarray(points, np.float32).reshape(-1, 1, 2)
