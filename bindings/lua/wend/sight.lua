-- Straight lines, and fields of view.
local calls = require "wend.generated.calls"
local handles = require "wend.handles"

---@class wend.Map
local Map = handles.class("Map")
---@class wend.Mover
local Mover = handles.class("Mover")

Mover.line_of_sight, Map.line_of_sight = calls.line_of_sight, calls.line_of_sight
Mover.line_cost, Map.line_cost = calls.line_cost, calls.line_cost

---What a viewer sees. A viewer with no `radius` sees any distance.
---@class wend.Fov
local Fov = handles.class("Fov")

Map.fov = calls.fov_create
Fov.destroy = handles.destroy
Fov.look = calls.fov_look
Fov.sees = calls.fov_sees
Fov.places = calls.fov_places
--- 1 for each cell that is in view, and 0 for the others.
Fov.cells = calls.fov_copy
--- How many of the viewers see each cell. With `into`, it adds to the counts that are there.
Fov.add = calls.fov_add
