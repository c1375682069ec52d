"""Finds a path from Python, through ctypes: python3 path.py [LIBRARY]"""
import ctypes as c
import sys


class Place(c.Structure):
    _fields_ = [("x", c.c_int32), ("y", c.c_int32), ("z", c.c_int32)]


class Path(c.Structure):
    """The first members of wend_path, and room for the rest."""

    _fields_ = [("status", c.c_int32), ("count", c.c_int32), ("points", c.POINTER(Place)),
                ("steps", c.c_void_p), ("cost", c.c_double), ("rest", c.c_uint64 * 11)]


WALL, FOUND = 1, 1

wend = c.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libwend.so.0")
wend.wend_grid_create.restype = wend.wend_search_create.restype = c.c_void_p

grid = c.c_void_p(wend.wend_grid_create(3, 3, None))
for x in range(2):
    wend.wend_map_set_terrain(grid, Place(x, 1), WALL)

search = c.c_void_p(wend.wend_search_create(grid, None))
path = Path()
if wend.wend_find(search, Place(0, 0), Place(0, 2), None, c.byref(path)) == FOUND:
    print(f"cost {path.cost:g}:", *(f"{p.x},{p.y}" for p in path.points[:path.count]))

wend.wend_search_destroy(search)
wend.wend_map_destroy(grid)
