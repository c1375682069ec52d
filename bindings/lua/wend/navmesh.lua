-- Navigation meshes, with their floors and tiles. Every place on one is a world position.
local calls = require "wend.generated.calls"
local handles = require "wend.handles"

---@class wend.Map
local Map = handles.class("Map")
---@class wend.Mover
local Mover = handles.class("Mover")

--- A position as the mesh has it, rounded to its precision.
Map.round = calls.navmesh_place
Map.add_outline = calls.navmesh_add_outline
Map.add_obstacle = calls.navmesh_add_obstacle
Map.add_area = calls.navmesh_add_area
Map.add_polygons = calls.navmesh_add_polygons
Map.add_grid = calls.navmesh_add_grid

Map.has_floors = calls.navmesh_has_floors
Map.add_mesh = calls.navmesh_add_mesh
Map.tile_size = calls.navmesh_tile_size
Map.tile_at = calls.navmesh_tile_at
Map.tiles = calls.navmesh_tiles
Map.save_tile = calls.navmesh_save_tile
Map.add_tile = calls.navmesh_add_tile
Map.remove_tile = calls.navmesh_remove_tile

--- The convex polygons of the mover's mesh.
---@param mover wend.Mover|wend.Map
---@return wend.Polygon[]
local function polygons(mover)
   local list = {}
   calls.navmesh_each_polygon(mover, function(polygon) list[#list + 1] = polygon end)
   return list
end

Mover.polygons, Map.polygons = polygons, polygons
Mover.raycast, Map.raycast = calls.navmesh_raycast, calls.navmesh_raycast
Mover.slide, Map.slide = calls.navmesh_slide, calls.navmesh_slide
Mover.nearest_wall, Map.nearest_wall = calls.navmesh_nearest_wall, calls.navmesh_nearest_wall
