"""Checks a package that was built without wend-io."""

import pytest

import wend

grid = wend.Grid.from_costs([[1, 2, 1]])
assert grid.find((0, 0), (2, 0)).cost == 3
assert not wend.HAS_IO
assert grid._repr_png_() is None
with pytest.raises(wend.UnsupportedError, match="Jansson, Expat, libpng, zlib and zstd"):
    wend.Level.parse("S.E")
with pytest.raises(wend.UnsupportedError, match="libpng"):
    grid.picture().png()
