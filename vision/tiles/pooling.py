"""One reading from several photos or frames of the same position."""

from dataclasses import replace
from typing import Any

import numpy as np

from vision.arrays import Array, normalised
from vision.reading import BY_SQUARE, EMPTY_INDEX, SURE_MARGIN, Reading, align, margins
from vision.tiles.advice import ABOUT_OBSTACLES, about_obstacle


def _clear(reading: Reading) -> Array:
    return np.asarray(~reading.badly_seen & (margins(reading.odds) > SURE_MARGIN))


def same_position(one: Reading, other: Reading) -> bool:
    """Whether the two, lying alike, differ on no square that both show clearly."""
    differ = one.odds.argmax(-1) != other.odds.argmax(-1)
    return one.faces == other.faces and not (differ & _clear(one) & _clear(other)).any()


def pool(*readings: Reading) -> Reading:
    """The last reading, with each square taken from the readings that show it best.

    They may lie any way round. One that shows another position is left out, with all before it.
    """
    *others, last = readings
    kept = [last]
    for other in reversed(others):
        other = align(other, last.board)
        # Only tiles tell how two close-ups lie to each other.
        adrift = not other.placed or (not last.board and (other.outside | last.outside).any())
        if adrift or not all(same_position(other, later) for later in kept):
            break
        kept.append(other)
    if len(kept) == 1:
        return last
    # Margins weigh in, so that a blurred or half erased letter does not drown a sharp one.
    weights = np.array([reading.seen * (1 + margins(reading.odds)) for reading in kept])
    weights /= weights.sum(0)
    best = weights.argmax(0)

    of_the_best: dict[str, Any] = {
        name: np.array([getattr(reading, name) for reading in kept])[(best, *np.indices(best.shape))]
        for name in BY_SQUARE
    }
    # The mean, not the sum: pictures of one scene share most of their errors.
    odds = np.einsum("prc,prcf->rcf", weights, np.array([reading.odds for reading in kept]))
    pooled = replace(last, odds=normalised(odds).astype(np.float32), **of_the_best)
    if last.advice and last.advice.code in ABOUT_OBSTACLES:
        return replace(pooled, advice=about_obstacle(pooled))
    return pooled if pooled.unsure else replace(pooled, advice=None)


def after_refusal(refused: Reading, retake: Reading) -> Reading:
    """The retake of a photo that gave no turn. If play went on between them, that one knows the order."""
    # Its letters may be past reading, so where its tiles lie counts too.
    faces = retake.odds.argmax(-1)

    def fit(turned: Reading) -> float:
        same = (turned.odds.argmax(-1) == faces) & (faces != EMPTY_INDEX)
        return float((turned.suspicion * np.where(faces == EMPTY_INDEX, -1, 1) + same).sum())

    refused = max(map(refused.in_pose, range(4)), key=fit)
    return replace(pool(refused, retake) if refused.obstacle else retake, earlier=refused.suspicion)
