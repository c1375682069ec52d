-- The lifetimes of native objects.
--
-- An object is a table whose `_box` holds its pointer. Freeing the object empties the box, so that any later use
-- is an error, even from another finalizer as the Lua state closes. Every object keeps its `_map` alive. A map
-- keeps its movers, which are part of what it saves.
local ffi = require "ffi"
local C = require "wend.library"
local enums = require "wend.generated.enums"
local check = require "wend.check"
local fail = require "wend.fail"

---What every native object has. These fields are the module's own.
---@class wend.Handle
---@field _box any
---@field _map any
---@field _hooks? table # The callbacks that any call on it may use.
---@field _edit_hooks? table # Those that only a map's edits may use.

---@class wend.Map: wend.Handle
---@class wend.Mover: wend.Handle
---@class wend.Overlay: wend.Handle
---@class wend.Search: wend.Handle
---@class wend.Queue: wend.Handle
---@class wend.Batch: wend.Handle
---@class wend.Baker: wend.Handle
---@class wend.Field: wend.Handle
---@class wend.Follower: wend.Handle
---@class wend.Crowd: wend.Handle
---@class wend.Fov: wend.Handle
---@class wend.GoalSet: wend.Handle
---@class wend.Level: wend.Handle

local handles = {}

local DESTROY = {
   Map = C.wend_lua_map_destroy,
   Mover = C.wend_lua_mover_destroy,
   Overlay = C.wend_lua_overlay_destroy,
   Search = C.wend_lua_search_destroy,
   Queue = C.wend_lua_queue_destroy,
   Batch = C.wend_lua_batch_destroy,
   Baker = C.wend_lua_baker_destroy,
   Field = C.wend_lua_field_destroy,
   Follower = C.wend_lua_follower_destroy,
   Crowd = C.wend_lua_crowd_destroy,
   Fov = C.wend_lua_fov_destroy,
   GoalSet = C.wend_lua_goal_set_destroy,
   Level = function(level) C.wend_lua_level_destroy(level) end, -- Not every build has it.
}

local MESSAGE = {
   Map = C.wend_lua_map_error,
   Search = C.wend_lua_search_error,
   Field = C.wend_lua_field_error,
   Crowd = C.wend_lua_crowd_error,
   Fov = C.wend_lua_fov_error,
}

-- For the calls that leave no message.
local CAUSES = {
   error_argument = "an argument is out of range",
   error_off_map = "a place is off the map",
   error_memory = "out of memory",
   error_limit = "a size is past its limit",
   error_state = "the call is out of order, such as a query inside an edit",
   error_unsupported = "the call has no meaning on this kind of map or field",
   error_not_found = "no such id or place: it may have been removed",
}

local MAP_STANDS_IN = { Mover = true, Search = true }

local classes, finalizers = {}, {}
for name, destroy in pairs(DESTROY) do
   classes[name] = { _class = name }
   classes[name].__index = classes[name]
   classes[name].__tostring = function(object) return ("wend.%s: %p"):format(name, object) end
   finalizers[name] = function(box)
      local pointer = box[0]
      box[0] = nil
      if pointer ~= nil then destroy(pointer) end
   end
end

--- The table of a class's methods.
---@return any
function handles.class(name) return classes[name] end

--- Does nothing, but its arguments cannot be collected before it is called.
---@type fun(...)
handles.keep = function() end

--- Checks that an object may be read, and that it is of `expected_map` if that is given. Returns its map.
function handles.use(object, class, name, expected_map)
   if getmetatable(object) ~= classes[class] then
      local expected = check.article(class) .. (MAP_STANDS_IN[class] and " or a Map" or "")
      check.refuse(object, name == "self" and "self (call methods with a colon)" or name, expected)
   end
   local map = object._map
   if object._box[0] == nil then fail("this %s has been destroyed", class) end
   if map._box[0] == nil then fail("the map of this %s has been destroyed", class) end
   if expected_map and map ~= expected_map then fail("%s belongs to another map", name) end
   if object._busy or map._busy then fail("a callback cannot use the %s that is being changed", class) end
   return map
end

--- No other object reads a search or a view, so a callback may use one that is idle.
local function check_unread(map, class)
   if map._readers > 0 and class ~= "Search" and class ~= "Fov" then
      fail("a callback cannot change or destroy %s while its map is in use", check.article(class))
   end
end

--- The same as use(), for an object that is to be changed.
function handles.change(object, class, name, expected_map)
   local map = handles.use(object, class, name, expected_map)
   check_unread(map, class)
   return map
end

--- Reads an object's message and erases it: the next failure may leave none, and must not show this one.
function handles.take_message(object)
   local read = object and MESSAGE[object._class]
   if not read then return "" end
   local text = ffi.cast("char *", read(object._box[0]))
   local message = ffi.string(text)
   text[0] = 0
   return message
end

-- How Lua spells what C's messages name.
local SPELLINGS = { WEND_IMPASSABLE = "math.huge", WEND_NEVER = "0", WEND_WALL = "wend.WALL" }
for name, enum in pairs(enums) do
   for member in pairs(enum.values or {}) do
      local prefix = name == "axes" and "" or name:gsub("_mode$", "") .. "_"
      SPELLINGS[("WEND_" .. prefix .. member):upper()] = ("%q"):format(member)
   end
end

--- C names a graph's node by its place, which get.place() packs into an id.
local function node_id(x, y, rest) return ("%.0f%s"):format(y * 2 ^ 32 + x + 1, rest) end

local function in_lua_terms(message)
   message = message:gsub("(%-?%d+),(%d+)( is not a node)", node_id)
   return (message:gsub("WEND_[%u_]+", SPELLINGS):gsub("or 0 for no limit", "or math.huge for no limit"))
end

--- Raises the error of a call that has failed. `changed` is the object that may hold the message.
function handles.fail(status, changed, call)
   local message = handles.take_message(changed)
   if call and call.error and call.error.status < 0 then message = ffi.string(call.error.message) end
   local name = enums.status.names[status or enums.status.values.error_memory]
   fail("%s", message ~= "" and in_lua_terms(message) or CAUSES[name] or name)
end

local function wrap(class, pointer, map)
   return setmetatable({ _box = ffi.new("void *[1]", pointer), _map = map, _busy = false }, classes[class])
end

--- The collector does not see native memory, so it is given work in proportion to it.
local function count_memory(map)
   ---@diagnostic disable-next-line: param-type-mismatch -- LuaJIT has "isrunning", though Lua 5.1 does not.
   if collectgarbage("isrunning") then collectgarbage("step", tonumber(C.wend_lua_map_bytes(map._box[0]) / 1024)) end
end

---@return any
function handles.new(class, pointer, map)
   local object = wrap(class, pointer, map)
   ffi.gc(object._box, finalizers[class])
   count_memory(map)
   return object
end

--- The one Lua object for a mover.
---@return any
function handles.mover(pointer, map)
   if pointer == nil then return nil end
   local address = tonumber(ffi.cast("uintptr_t", pointer)) or 0
   map._movers[address] = map._movers[address] or wrap("Mover", ffi.cast("void *", pointer), map)
   return map._movers[address]
end

local function wrap_map(pointer)
   local map = wrap("Map", pointer) --[[@as table]]
   map._map, map._readers, map._movers = map, 0, {}
   map._type = enums.map_type.names[C.wend_lua_map_type_of(pointer)]
   map._mover = handles.mover(C.wend_lua_map_default_mover(pointer), map)
   return map
end

--- Any call on a callback map may call back. On a navigation mesh only edits do, to report their progress.
---@return any
function handles.new_map(pointer, call)
   local map = wrap_map(pointer)
   ffi.gc(map._box, finalizers.Map)
   map[map._type == "callback" and "_hooks" or "_edit_hooks"] = call.hooks
   count_memory(map)
   return map
end

local function level_finalizer(map_box)
   return function(box)
      map_box[0] = nil
      finalizers.Level(box)
   end
end

--- A level and its map live and die together.
---@return any
function handles.new_level(pointer, _)
   local map = wrap_map(C.wend_lua_level_map(pointer))
   map._level = wrap("Level", pointer, map)
   ffi.gc(map._level._box, level_finalizer(map._box))
   count_memory(map)
   return map._level
end

--- A map stands in for its default mover.
function handles.mover_of(object)
   return getmetatable(object) == classes.Map and object._mover or object
end

--- A map stands in for a search of its own. A callback that interrupts that search gets another.
function handles.search_of(object)
   if getmetatable(object) ~= classes.Map then return object end
   if not object._search then object._search = object:search() end
   return object._search._busy and object:search() or object._search
end

local function destroy_mover(mover, map)
   if mover == map._mover then return end
   map._movers[tonumber(ffi.cast("uintptr_t", mover._box[0]))] = nil
   if map._box[0] ~= nil then finalizers.Mover(mover._box) end
end

local function destroy_map(map)
   if map._level then
      level_finalizer(map._box)(map._level._box)
   else
      finalizers.Map(map._box)
   end
   if map._search then finalizers.Search(map._search._box) end
end

--- Frees the object now, rather than when it is collected. It does no harm to call this twice.
---@param object table
function handles.destroy(object)
   local class = type(object) == "table" and object._class
   if not classes[class] then check.refuse(object, "self (call methods with a colon)", "one of Wend's objects") end
   local map = object._map
   if object._box[0] == nil then return end
   if object._busy then fail("a callback cannot destroy the %s that is in use", class) end
   check_unread(map, class)
   if class == "Mover" then
      destroy_mover(object, map)
   elseif class == "Map" or class == "Level" then
      destroy_map(map)
   else
      finalizers[class](object._box)
   end
end

return handles
