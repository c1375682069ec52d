-- Run `luarocks --lua-version 5.1 make` in this folder of Wend's sources.
rockspec_format = "3.0"
package = "wend"
version = "0.1.0-1"
source = { url = "." }
description = {
   summary = "Pathfinding for games, for LuaJIT and LÖVE",
   detailed = "Paths, flow fields, fields of view and crowds, on grids, volumes, graphs and navigation meshes.",
   license = "MIT",
}
dependencies = { "lua == 5.1" }
build = {
   type = "cmake",
   variables = { CMAKE_INSTALL_PREFIX = "$(PREFIX)", LUADIR = "$(LUADIR)" },
   copy_directories = {},
}
