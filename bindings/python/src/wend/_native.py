"""The functions of native.c."""

import ctypes
from ctypes import c_size_t, c_void_p

from ._c import wend_box
from ._library import declare

PARALLEL_FOR = ctypes.cast(declare("wend_python_parallel_for", None), c_void_p).value
to_world = declare("wend_python_to_world", None, c_void_p, c_void_p, c_size_t, c_void_p)
read_places = declare("wend_python_read_places", None, c_void_p, c_void_p, c_size_t, c_void_p)
make_places = declare("wend_python_make_places", None, c_void_p, c_void_p, c_size_t, c_void_p)
copy_terrains = declare("wend_python_copy_terrains", None, c_void_p, wend_box, c_void_p)
copy_costs = declare("wend_python_copy_costs", None, c_void_p, wend_box, c_void_p)
mark_infinite = declare("wend_python_mark_infinite", None, c_void_p, c_size_t)
