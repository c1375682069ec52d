-- Checks Lua values on their way to C. The FFI alone would truncate a fraction and wrap a large integer.
--
-- Here and in the other helpers, `return (f())` avoids a tail call: the JIT allows only 15 in a compiled loop.
local ffi = require "ffi"
local C = require "wend.library"
local fail = require "wend.fail"

---A number, or a string once it is too large for a number to hold exactly.
---@alias wend.Id integer|string
---@alias wend.Vec { x: number, y: number, z: number }
---@alias wend.AnyVec { x: number, y: number, z?: number }|number[]
---A cell; on a navigation mesh, a world position; on a graph, a node's id.
---@alias wend.Place wend.Vec|any
---On a graph, a node's name will do too.
---@alias wend.AnyPlace wend.AnyVec|wend.Id
---@alias wend.Box { min: wend.Vec, max: wend.Vec }
---Two corners, or `{ min_x, min_y, max_x, max_y }`. Both corners are in the box.
---@alias wend.AnyBox { min: wend.AnyVec, max: wend.AnyVec }|wend.AnyVec[]|integer[]

local floor, tobit, type = math.floor, bit.tobit, type
local check = {}

--- The module's table, which `wend:grid()` passes by mistake.
---@type table?
check.module = nil

--- The name of a class, after "a" or "an".
function check.article(class) return (class:find("^[AEIOU]") and "an " or "a ") .. class end

local function describe(value)
   if value ~= nil and rawequal(value, check.module) then return "the module (call its functions with a dot)" end
   if type(value) == "string" then return ("%q"):format(value:sub(1, 40)) end
   if type(value) == "table" then return check.article(value._class or "table") end
   return tostring(value)
end

function check.refuse(value, name, expected)
   fail("%s must be %s, not %s", name, expected, describe(value))
end

--- The keys of a table, for a message.
function check.choices(set)
   local names = {}
   for name in pairs(set) do
      names[#names + 1] = name
   end
   table.sort(names)
   return table.concat(names, ", ")
end

function check.integer(value, name, min, max)
   if type(value) ~= "number" or floor(value) ~= value then check.refuse(value, name, "an integer") end
   if value < min or value > max then check.refuse(value, name, ("from %.0f to %.0f"):format(min, max)) end
   return value
end

local integer = check.integer

function check.int8(value, name) return (integer(value, name, -128, 127)) end
function check.uint8(value, name) return (integer(value, name, 0, 255)) end
function check.int32(value, name) return (integer(value, name, -2 ^ 31, 2 ^ 31 - 1)) end
function check.uint32(value, name) return (integer(value, name, 0, 2 ^ 32 - 1)) end

--- These are all limits on work, so math.huge has a meaning.
function check.int64(value, name)
   return value == math.huge and 2 ^ 53 or integer(value, name, -2 ^ 53, 2 ^ 53)
end

function check.uint64(value, name)
   if type(value) ~= "string" then return (integer(value, name, 0, 2 ^ 53)) end
   if not (#value == 18 and value:find("^0x%x+$")) then check.refuse(value, name, "an integer") end
   return 0x100000000ULL * tonumber(value:sub(3, 10), 16) + tonumber(value:sub(11), 16)
end

function check.id(value, name)
   if type(value) ~= "number" and type(value) ~= "string" then check.refuse(value, name, "an id") end
   return (check.uint64(value, name))
end

function check.number(value, name)
   if type(value) ~= "number" or value ~= value then check.refuse(value, name, "a number") end
   return value
end

function check.boolean(value, name)
   if type(value) ~= "boolean" then check.refuse(value, name, "true or false") end
   return value
end

function check.bytes(value, name)
   if type(value) ~= "string" then check.refuse(value, name, "a string") end
   return value, #value
end

function check.text(value, name)
   if check.bytes(value, name):find("\0", 1, true) then fail("%s must not contain a zero byte", name) end
   return value
end

function check.table(value, name)
   if type(value) ~= "table" or value._class or value == check.module then check.refuse(value, name, "a table") end
   return value
end

function check.callable(value, name)
   if type(value) ~= "function" then check.refuse(value, name, "a function") end
   return value
end

--- For a method of an object that is plain Lua memory.
function check.self(value, metatable, class)
   if getmetatable(value) ~= metatable then check.refuse(value, "self (call methods with a colon)", "a " .. class) end
end

--- An index that counts from 1, as C's.
function check.index(value, count)
   if count == 0 then fail("there is no index %s: the count is 0", describe(value)) end
   return integer(value, "index", 1, count) - 1
end

function check.enum(enum, value, name)
   return enum.values[value] or check.refuse(value, name, "one of " .. check.choices(enum.values))
end

--- Refuses what `#` would miscount: named keys alone, an item at 0, or items after a nil.
function check.list(value, name)
   local count = #check.table(value, name)
   if value[0] ~= nil or count == 0 and next(value) ~= nil and not value[2] then
      fail("%s must be a list that starts at 1", name)
   end
   local after = next(value, rawget(value, count) ~= nil and count or nil)
   if value[count + 2] ~= nil or type(after) == "number" and after > count then
      fail("%s has a nil at index %d", name, count + 1)
   end
   return value
end

--- One name, or a list of them.
function check.flags(enum, value, name)
   if type(value) ~= "table" then return (check.enum(enum, value, name)) end
   local bits = 0
   for i = 1, #check.list(value, name) do
      bits = bit.bor(bits, check.enum(enum, value[i], name))
   end
   return bits
end

local function components(value, name)
   if type(value) ~= "table" then check.refuse(value, name, "a table such as {x, y}") end
   local x = value.x
   if x ~= nil then return x, value.y, value.z or 0 end
   x = value[1]
   local z = value[3]
   if x == nil or z and value[4] then fail("%s must be {x, y} or {x, y, z}, by position or name", name) end
   return x, value[2], z or 0
end

local function refuse_components(name, expected, x, y, z)
   fail("%s must hold two or three %s, not {%s, %s, %s}", name, expected, describe(x), describe(y), describe(z))
end

local function is_number(value) return type(value) == "number" and value == value end

local function is_int32(value) return type(value) == "number" and tobit(value) == value end

function check.vec(value, name)
   local x, y, z = components(value, name)
   if not (is_number(x) and is_number(y) and is_number(z)) then refuse_components(name, "numbers", x, y, z) end
   return x, y, z
end

function check.cell(value, name)
   local x, y, z = components(value, name)
   if not (is_int32(x) and is_int32(y) and is_int32(z)) then refuse_components(name, "32-bit integers", x, y, z) end
   return x, y, z
end

local scratch = ffi.new("wend_place") --[[@as any]]

--- The inverse of the packing in get.place().
local function node(value, name, map)
   if type(value) == "string" then
      if C.wend_lua_graph_find_node(map._box[0], check.text(value, name), scratch) == 0 then
         return scratch.x, scratch.y, 0
      end
      if not value:find("^0x%x+$") then fail("the graph has no node named %q", value) end
   end
   local id = 0ULL + check.id(value, name)
   return tonumber(id % 0x100000000ULL) - 1, tonumber(id / 0x100000000ULL), 0
end

local function position(value, name, map)
   local x, y, z = check.vec(value, name)
   C.wend_lua_navmesh_place(map._box[0], x, y, z, scratch)
   return scratch.x, scratch.y, scratch.z
end

local PLACES = { graph = node, navmesh = position }

function check.place(value, name, map)
   local read = map and PLACES[map._type] or check.cell --[[@as function]]
   local x, y, z = read(value, name, map)
   return x, y, z
end

--- Whether a value is one place, rather than a list of them.
function check.is_place(value, map)
   return type(value) ~= "table" or map._type ~= "graph" and (value.x ~= nil or type(value[1]) == "number")
end

--- With no value, it is the whole map.
function check.box(value, map)
   local box = ffi.new("wend_box") --[[@as any]]
   if value == nil then
      C.wend_lua_map_bounds(map._box[0], box)
      return box
   end
   local min, max = check.table(value, "box").min or value[1], value.max or value[2]
   local is_flat = type(min) == "number"
   if not value.min and #value ~= (is_flat and 4 or 2) or is_flat and value.min then
      fail("box must be two corners, or {min_x, min_y, max_x, max_y}")
   end
   if is_flat then
      min, max = { value[1], value[2] }, { value[3], value[4] }
   end
   box.min.x, box.min.y, box.min.z = check.cell(min, "a corner of box")
   box.max.x, box.max.y, box.max.z = check.cell(max, "a corner of box")
   return box
end

return check
