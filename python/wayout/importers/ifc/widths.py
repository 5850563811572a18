"""Finds how much of a door opens, less its frame, its posts and what is fixed."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
import shapely
from ifcopenshell.util.element import get_type
from scipy import ndimage

from ..drawing import Doorway, Points

# All in metres.
WIDEST_LEAF = 1.5
THICKEST_LEAF = 0.07
WIDEST_FRAME = 0.1


def operates(door: Any, *ways: str) -> bool:
    """Whether the `OperationType` of a door, or of its type, starts with one of these words."""
    return any(
        str(getattr(e, "OperationType", "")).startswith(ways) for e in (door, get_type(door))
    )


def as_stated(entity: Any, whole: float, drawn: float, metres: float) -> float:
    """What its lining, fixed leaves and side panels leave of a door, going by its type."""
    properties = getattr(get_type(entity), "HasPropertySets", None) or []
    lining = max((getattr(p, "LiningThickness", None) or 0 for p in properties), default=0)
    fixed = [p for p in properties if getattr(p, "PanelOperation", None) == "FIXEDPANEL"]
    share: float = 1 - sum(panel.PanelWidth or 0 for panel in fixed)
    drawn = min(drawn, clear := whole - 2 * lining * metres)
    if (
        operates(entity, "SWING_FIXED", "DOUBLE_DOOR_SLIDING")
        or (operates(entity, "SINGLE_SWING", "DOUBLE_SWING") and drawn > WIDEST_LEAF)
        or (operates(entity, "DOUBLE_DOOR") and clear > 2 * WIDEST_LEAF)
    ):
        share = min(share, 0.5)
    return float(max(min(drawn, clear * share), 0.02))


def as_drawn(way: Doorway, plan: Points) -> Doorway:
    """The part of a doorway that opens, going by the lines of the door's section."""
    return _within_frame(_between_posts(way, plan), plan)


def _local(way: Doorway, plan: Points) -> Points:
    """In metres along the doorway, and through it."""
    return (plan - way.centre) @ np.array([way.along, way.through]).T


def _between_posts(way: Doorway, plan: Points) -> Doorway:
    """The widest bay that holds a leaf. A post is deeper than a leaf, and a pane is thinner."""
    step = 0.005
    along = np.arange(-way.width / 2 + step / 2, way.width / 2, step)
    (u0, v0), (u1, v1) = _local(way, plan).transpose(1, 2, 0)[..., None]
    passes = (u0 < along) != (u1 < along)
    through = v0 + (v1 - v0) * (along - u0) / np.where(passes, u1 - u0, 1)
    depth = through.max(0, where=passes, initial=-9) - through.min(0, where=passes, initial=9)
    is_post = (depth > THICKEST_LEAF + 0.02) & (abs(along) < way.width / 2 - 2 * WIDEST_FRAME)
    bays = [bay for (bay,) in ndimage.find_objects(ndimage.label(~is_post)[0])]
    if len(bays) < 2 or is_post.mean() > 0.3:
        return way
    bay = max(bays, key=lambda b: (np.median(depth[b]) > 0.02, b.stop - b.start))
    middle, width = along[bay].mean(), (bay.stop - bay.start) * step
    return replace(way, centre=way.centre + way.along * middle, width=width)


def _within_frame(way: Doorway, plan: Points) -> Doorway:
    """A door's frame is what stands out from its leaf, near a jamb."""
    lines = shapely.multilinestrings(_local(way, plan))
    half, far = way.width / 2, 10
    if half <= WIDEST_FRAME:
        return way
    leaf = shapely.clip_by_rect(lines, WIDEST_FRAME - half, -far, half - WIDEST_FRAME, far)
    _, back, _, front = np.nan_to_num(leaf.bounds, nan=-far)  # an open leaf is like a frame
    spare = max((THICKEST_LEAF - (front - back)) / 2, 0.005)
    sides = [(-2 * far, back - spare), (front + spare, far)]
    posts = [shapely.clip_by_rect(lines, -half, start, half, end) for start, end in sides]
    along = shapely.get_coordinates(posts)[:, 0]
    left, right = along[along < 0].max(initial=-half), along[along > 0].min(initial=half)
    return replace(way, centre=way.centre + way.along * (left + right) / 2, width=right - left)
