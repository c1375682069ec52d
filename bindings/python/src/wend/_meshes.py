"""Triangles and polygons, with the checks of their lengths that C cannot make."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from . import _convert as convert
from ._options import Checked, Options
from ._spaces import Space
from .errors import ArgumentError


def mesh(
    vertices: ArrayLike, triangles: ArrayLike | None, terrains: ArrayLike | None = None, one_sided: bool = False
) -> Options:
    points = convert.array(vertices, np.float64, "vertices", (None, 3))
    indices = None if triangles is None else convert.array(triangles, np.uint32, "triangles", (None, 3))
    if indices is None and len(points) % 3:
        raise ArgumentError(f"without triangles, the vertices come in threes, and there are {len(points)}")
    count = len(points) // 3 if indices is None else len(indices)
    members = {
        "vertices": points,
        "vertex_count": len(points),
        "doubles": True,
        "indices": indices,
        "triangle_count": count,
        "terrains": None if terrains is None else convert.array(terrains, np.uint8, "terrains", (count,)),
        "one_sided": one_sided,
    }
    return {name: Checked(value) for name, value in members.items()}


def polygons(space: Space, vertices: ArrayLike, corners: list[list[int]], terrains: ArrayLike | None) -> Options:
    members = {
        "vertices": space.vecs(vertices),
        "indices": convert.array([index for each in corners for index in each], np.int32, "polygons", (None,)),
        "sizes": np.array([len(each) for each in corners], np.int32),
        "polygon_count": len(corners),
        "terrains": None if terrains is None else convert.array(terrains, np.uint8, "terrains", (len(corners),)),
    }
    return {name: Checked(value) for name, value in members.items()}
