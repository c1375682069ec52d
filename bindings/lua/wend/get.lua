-- Turns C values into plain Lua values, which refer to no native memory.
local ffi = require "ffi"
local C = require "wend.library"
local enums = require "wend.generated.enums"
local handles = require "wend.handles"
local new_table = require "table.new"

local IMPASSABLE = -enums.constants.BY_LENGTH

local get = {}

function get.number(value) return value >= IMPASSABLE and math.huge or value end

---@return integer
function get.int64(value) return (tonumber(value)) --[[@as integer]] end

--- An id counts how often its slot has been used, and passes 2^53 after two million times.
---@return any
function get.uint64(value)
   if value <= 0x20000000000000ULL then return (tonumber(value)) end
   return "0x" .. bit.tohex(value, 16)
end

---@return any
function get.id(value) return value ~= 0 and get.uint64(value) or nil end

---@return any
function get.text(pointer) return pointer ~= nil and ffi.string(pointer) or nil end

--- For an option to which C gives 0 for the default, and -1 for a real zero.
function get.unless_default(value) return value ~= 0 and math.max(value, 0) or nil end

--- An error that is an answer loses its prefix.
---@return any
function get.status(status)
   local name = enums.status.names[status]
   return status < 0 and name:sub(#"error_" + 1) or name
end

local function add_flags(set, names, bits)
   if bits == 0 then return set end
   local lowest = bit.band(bits, -bits)
   set[names[lowest]] = true
   return add_flags(set, names, bits - lowest)
end

function get.flags(enum, bits) return (add_flags({}, enum.names, bits)) end

---@return wend.Vec
function get.vec(c) return { x = c.x, y = c.y, z = c.z } end

local scratch = ffi.new("wend_vec")

---@return wend.Place
function get.place(c, map)
   local kind = map and map._type
   if kind == "graph" then return (get.uint64(0x100000000ULL * c.y + (c.x + 1))) end
   if kind ~= "navmesh" then return { x = c.x, y = c.y, z = c.z } end
   C.wend_lua_map_to_world(map._box[0], c.x, c.y, c.z, scratch)
   return (get.vec(scratch))
end

---@return wend.Box
function get.box(c, map)
   local convert = map._type == "navmesh" and get.place or get.vec
   return { min = convert(c.min, map), max = convert(c.max, map) }
end

function get.list(array, count, convert, map)
   local list = new_table(count, 0)
   for i = 1, count do
      list[i] = convert(array[i - 1], map)
   end
   handles.keep(array)
   return list
end

return get
