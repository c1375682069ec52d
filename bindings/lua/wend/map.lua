-- A map's own methods: its geometry, its cells, its links and objects, and a graph's nodes.
local calls = require "wend.generated.calls"
local check = require "wend.check"
local handles = require "wend.handles"

---@class wend.Map
local Map = handles.class("Map")

Map.destroy = handles.destroy
Map.type = calls.map_type_of
Map.bytes = calls.map_bytes
Map.revision = calls.map_revision
Map.save = calls.map_save

Map.bounds = calls.map_bounds
Map.layout = calls.map_layout
Map.contains = calls.map_contains
Map.to_world = calls.map_to_world
Map.distance = calls.map_distance
Map.within = calls.map_within

--- The cell that holds a world position. Off the map it gives nil, "off_map" and a cell on the nearest edge.
---@param position wend.AnyVec
---@return wend.Place?, string?, wend.Place?
function Map:from_world(position)
   local place, status = calls.map_from_world(self, position)
   if status == "ok" then return place end
   return nil, "off_map", place
end

Map.terrain = calls.map_terrain
Map.set_terrain = calls.map_set_terrain
Map.fill_terrain = calls.map_fill_terrain
Map.paste_terrain = calls.map_paste_terrain
Map.extra_cost = calls.map_extra_cost
Map.set_extra_cost = calls.map_set_extra_cost
Map.fill_extra_cost = calls.map_fill_extra_cost
Map.paste_extra_cost = calls.map_paste_extra_cost
Map.data = calls.map_data
Map.set_data = calls.map_set_data
Map.fill_data = calls.map_fill_data
Map.paste_data = calls.map_paste_data
Map.height = calls.grid_height
Map.set_height = calls.grid_set_height
Map.fill_height = calls.grid_fill_height
Map.paste_heights = calls.grid_paste_heights
Map.side = calls.grid_side
Map.set_side = calls.grid_set_side
Map.set_open_cells = calls.map_set_open_cells
Map.clear = calls.map_clear
Map.report_change = calls.map_report_change
Map.begin_edit = calls.map_begin_edit
Map.end_edit = calls.map_end_edit

--- Calls `edits` as one group of edits, which ends even if it raises an error.
---@param edits fun(map: wend.Map)
function Map:edit(edits)
   handles.change(self, "Map", "self")
   check.callable(edits, "edits")
   calls.map_begin_edit(self)
   local ok, problem = pcall(edits, self)
   if not ok then
      pcall(calls.map_end_edit, self)
      error(problem, 0)
   end
   calls.map_end_edit(self)
end

Map.add_link = calls.link_add
Map.remove_link = calls.link_remove
Map.set_link_enabled = calls.link_set_enabled
Map.set_link_cost = calls.link_set_cost
Map.links = calls.map_links

Map.add_object = calls.object_add
Map.move_object = calls.object_move
Map.remove_object = calls.object_remove

Map.add_node = calls.graph_add_node
Map.remove_node = calls.graph_remove_node
Map.set_node_enabled = calls.graph_set_node_enabled
Map.add_edge = calls.graph_add_edge
Map.node = calls.graph_find_node
Map.node_name = calls.graph_node_name
Map.nodes = calls.graph_nodes

--- Gives a terrain to the cells of a volume that some triangles pass through. Returns how many have changed.
Map.fill_mesh = calls.volume_add_mesh
