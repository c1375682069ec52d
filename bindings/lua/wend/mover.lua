-- Movers, their regions and their indexes. A map has these methods too, for its default mover.
local calls = require "wend.generated.calls"
local fail = require "wend.fail"
local handles = require "wend.handles"

---@class wend.Map
local Map = handles.class("Map")
---One kind of unit. It is part of its map, and lasts until it or the map is destroyed.
---@class wend.Mover
local Mover = handles.class("Mover")

Map.mover = calls.mover_create
Map.default_mover = calls.map_default_mover

--- The map's movers: the default one, and then the others in the order of their creation.
---@return wend.Mover[]
function Map:movers()
   local list = {}
   repeat
      local mover = calls.map_mover(self, #list)
      list[#list + 1] = mover
   until not mover
   return list
end

Mover.destroy = handles.destroy
Mover.to_world = calls.mover_to_world

Mover.rules, Map.rules = calls.mover_rules, calls.mover_rules
Mover.set_rules, Map.set_rules = calls.mover_set_rules, calls.mover_set_rules
Mover.terrain_cost, Map.terrain_cost = calls.mover_terrain_cost, calls.mover_terrain_cost
Mover.set_terrain_cost, Map.set_terrain_cost = calls.mover_set_terrain_cost, calls.mover_set_terrain_cost
Mover.transition_cost, Map.transition_cost = calls.mover_transition_cost, calls.mover_transition_cost
Mover.set_transition_cost, Map.set_transition_cost = calls.mover_set_transition_cost, calls.mover_set_transition_cost
Mover.kind_cost, Map.kind_cost = calls.mover_kind_cost, calls.mover_kind_cost
Mover.set_kind_cost, Map.set_kind_cost = calls.mover_set_kind_cost, calls.mover_set_kind_cost
Mover.terrain_speed, Map.terrain_speed = calls.mover_terrain_speed, calls.mover_terrain_speed
Mover.set_terrain_speed, Map.set_terrain_speed = calls.mover_set_terrain_speed, calls.mover_set_terrain_speed
Mover.set_footing, Map.set_footing = calls.mover_set_footing, calls.mover_set_footing
Mover.set_pattern, Map.set_pattern = calls.mover_set_pattern, calls.mover_set_pattern

Mover.cell_cost, Map.cell_cost = calls.mover_cell_cost, calls.mover_cell_cost
Mover.open_count, Map.open_count = calls.mover_open_count, calls.mover_open_count
Mover.snap, Map.snap = calls.mover_snap, calls.mover_snap
Mover.neighbors, Map.neighbors = calls.mover_neighbors, calls.mover_neighbors
Mover.may_reach, Map.may_reach = calls.mover_may_reach, calls.mover_may_reach

Mover.region_count, Map.region_count = calls.mover_region_count, calls.mover_region_count
Mover.region_id, Map.region_id = calls.mover_region_id, calls.mover_region_id
Mover.region_info, Map.region_info = calls.mover_region_info, calls.mover_region_info
Mover.region_places, Map.region_places = calls.mover_region_places, calls.mover_region_places
Mover.region_ids, Map.region_ids = calls.mover_copy_region_ids, calls.mover_copy_region_ids

Mover.bake, Map.bake = calls.mover_bake, calls.mover_bake
Mover.unbake, Map.unbake = calls.mover_unbake, calls.mover_unbake
Mover.index, Map.index = calls.mover_index, calls.mover_index

--- Begins a bake that is spread over several frames.
---@param mover wend.Mover|wend.Map
---@param options? wend.BakeOptions
---@return wend.Baker
local function baker(mover, options)
   if type(options) == "table" and options.progress ~= nil then
      fail("a baker never calls progress; ask Baker:progress()")
   end
   return calls.baker_create(mover, options)
end

Mover.baker, Map.baker = baker, baker

---A bake that is spread over several frames.
---@class wend.Baker
local Baker = handles.class("Baker")

Baker.destroy = handles.destroy
Baker.step = calls.baker_step
Baker.progress = calls.baker_progress
Baker.install = calls.baker_install
