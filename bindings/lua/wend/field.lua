-- Fields: the cost and the next step for many places at once.
local calls = require "wend.generated.calls"
local handles = require "wend.handles"

---@class wend.Map
local Map = handles.class("Map")
---@class wend.Field
local Field = handles.class("Field")

Map.field = calls.field_create
Field.destroy = handles.destroy
Field.bytes = calls.field_bytes
Field.range = calls.field_range
Field.flee = calls.field_flee
Field.is_stale = calls.field_is_stale
Field.update = calls.field_update
Field.expanded = calls.field_expanded

--- Fills the field with every place's cost to the cheapest goal.
---@param goals wend.AnyPlace|wend.AnyPlace[]
---@param query? wend.FieldQuery
---@param costs? number[] # For each goal, what is added to the cost of reaching it.
---@return wend.Status
function Field:flow(goals, query, costs) return calls.field_flow(self, goals, costs, query) end

Field.cost = calls.field_cost
Field.places = calls.field_places
Field.costs = calls.field_copy_costs
Field.directions = calls.field_copy_directions
--- The next place of a flow, and the step to it. Where the flow ends it gives nil and "found".
Field.next = calls.field_next
Field.direction = calls.field_direction

--- The path from a range's start to `place`, or from `place` to where a flow ends.
---@param place wend.AnyPlace
---@param query? wend.Query # Only `every_cell` and `smooth` are used.
---@return wend.Path?, wend.Status, integer
function Field:path(place, query) return calls.field_path(self, handles.use(self, "Field", "self"), place, query) end
