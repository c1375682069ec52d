-- Wend finds paths in game worlds. This file gathers the module's public parts.

-- A game may keep the module in a folder of its own, and require it as "lib.wend".
local root = (... or "wend"):gsub("%.init$", "")
if root ~= "wend" then
   table.insert(package.loaders, 2, function(name)
      local part = name:match("^wend(%..+)")
      return part and function() return require(root .. part) end
   end)
end

local C = require "wend.library"
local calls = require "wend.generated.calls"
local create = require "wend.create"
local drawing = require "wend.drawing"
local levels = require "wend.level"

for _, part in ipairs { "map", "navmesh", "mover", "search", "requests", "field", "sight", "crowd" } do
   require("wend." .. part)
end

---@class wend: wend.Constants
local wend = {
   version = calls.version(),
   --- Whether this build reads level files and writes pictures.
   has_io = C.wend_lua_has_io(),

   grid = calls.grid_create,
   grid_from_rows = create.grid_from_rows,
   grid_from_costs = create.grid_from_costs,
   volume = calls.volume_create,
   volume_from_mesh = calls.volume_from_mesh,
   graph = calls.graph_create,
   navmesh = calls.navmesh_create,
   navmesh_from_mesh = calls.navmesh_from_mesh,
   callback_map = calls.callback_map_create,
   load = create.load,
   load_level = levels.load,
   parse_level = levels.parse,

   hex_to_axial = calls.hex_to_axial,
   hex_from_axial = calls.hex_from_axial,
   love_canvas = drawing.love_canvas,
}

for name, value in pairs(require("wend.generated.enums").constants) do
   wend[name] = value
end

require("wend.check").module = wend

return wend
