-- Maps from Lua's own data: tables of rows, and saved bytes.
local ffi = require "ffi"
local calls = require "wend.generated.calls"
local cells = require "wend.cells"
local check = require "wend.check"
local fail = require "wend.fail"
local get = require "wend.get"
local handles = require "wend.handles"

local create = {}

local function copy(options, name)
   local result = {}
   for key, value in pairs(check.table(options == nil and {} or options, name)) do
      result[key] = value
   end
   return result
end

local function size_of(rows)
   if #check.list(rows, "rows") == 0 then fail("rows is empty") end
   local width = #check.list(rows[1], "rows[1]")
   if width == 0 then fail("rows[1] is empty") end
   return width, #rows
end

--- C's origin is the corner of cell 0,0. This moves it back, so that cell 1,1 lies where that one would.
local function count_from_one(options)
   if options.first ~= nil then return options end
   local probe = calls.grid_create(1, 1, { tiling = options.tiling, frame = options.frame })
   -- Two cells, because every other line of hexes is shifted.
   local near, far = calls.map_to_world(probe, { 0, 0 }), calls.map_to_world(probe, { 2, 2 })
   handles.destroy(probe)
   local frame = copy(options.frame, "frame")
   if not frame.centered then
      local x, y, z = check.vec(frame.origin or { 0, 0 }, "origin")
      frame.origin = { x - (far.x - near.x) / 2, y - (far.y - near.y) / 2, z - (far.z - near.z) / 2 }
   end
   options.first, options.frame = { 1, 1 }, frame
   return options
end

--- A grid in which cell `{x, y}` has the terrain `rows[y][x]`: 0 is floor and 1 is wall. Cell `{1, 1}` has its corner
--- at the frame's origin. With the option `first`, cells and the origin are as in wend.grid().
--- Among hexes, `rows[1]` is an odd row and `rows[y][1]` is in an odd column.
---@param rows integer[][]
---@param options? wend.GridOptions
---@return wend.Map
function create.grid_from_rows(rows, options)
   local width, height = size_of(rows)
   options = count_from_one(copy(options, "options"))
   if options.terrains ~= nil then fail("terrains cannot be an option here: the rows give them") end
   options.terrains = cells.from_rows("uint8", rows, width, height)
   return calls.grid_create(width, height, options)
end

--- The same, where `rows[y][x]` is what the cell costs, or math.huge for a wall.
---@param rows number[][]
---@param options? wend.GridOptions
---@return wend.Map
function create.grid_from_costs(rows, options)
   local width, height = size_of(rows)
   local costs = cells.from_rows("number", rows, width, height)
   return calls.grid_from_costs(width, height, costs, count_from_one(copy(options, "options")))
end

--- Makes a map from what Map:save() gave.
---@param bytes string
---@return wend.Map
---@return string? attachment
function create.load(bytes)
   local attachment = ffi.new("wend_attachment") --[[@as any]]
   local map = calls.map_load(bytes, { attachment = attachment })
   local text = attachment.size > 0 and ffi.string(attachment.bytes, get.int64(attachment.size)) or nil
   handles.keep(bytes)
   return map, text
end

return create
