-- The result of a query. It is a copy in Lua's own memory, so it outlives its search and its map.
local ffi = require "ffi"
local enums = require "wend.generated.enums"
local results = require "wend.generated.results"
local check = require "wend.check"
local fail = require "wend.fail"
local get = require "wend.get"
local handles = require "wend.handles"

---@class wend.Path
---@field status wend.Status # "found"; or "partial" or "gave_up", if the query asked for a path that falls short.
---@field cost number
---@field count integer # How many points it has.
---@field points wend.Place[] # The start, each turn and the goal. The list is made when it is first read.
---@field steps wend.Step[] # `steps[i]` leaves `points[i]`.
---@field goal wend.Place
---@field goal_index integer # Which of the query's goals it reaches.
---@field expanded integer
---@field revision integer # The map's revision when the query ran.
---@field method wend.Method
---@field approximate boolean # A cheaper path may exist.
---@field package _c any
---@field package _map any
local Path = { _class = "Path" }

---@class wend.Answer
---@field status wend.Status
---@field path? wend.Path
---@field expanded integer
---@field id? wend.Id # From a queue.
---@field tag? integer # From a queue.

local HEAD, STEP, POINT = ffi.sizeof("wend_path"), ffi.sizeof("wend_step"), ffi.sizeof("wend_place")
local Bytes, Head = ffi.typeof("uint8_t[?]"), ffi.typeof("wend_path *")

-- The fields that are worked out when they are first read.
local lazy = {}
function lazy.points(c, map) return get.list(c.points, c.count, get.place, map) end
function lazy.steps(c, map) return get.list(c.steps, c.count, results.step, map) end
function lazy.goal(c, map) return get.place(c.goal, map) end
function lazy.goal_index(c) return c.goal_index + 1 end
function lazy.expanded(c) return get.int64(c.expanded) end
function lazy.revision(c) return get.uint64(c.revision) end
function lazy.method(c) return enums.method.names[c.method] end
function lazy.approximate(c) return c.approximate end

local meta = {}

function meta.__index(path, key)
   if type(key) == "number" then fail("a Path is not a list: use path.points, or path:point(index)") end
   if not lazy[key] then return Path[key] end
   local value = lazy[key](path._c, path._map)
   path[key] = value
   return value
end

function meta.__tostring(path)
   return ("wend.Path: %s, %d points, cost %g"):format(path.status, path.count, path.cost)
end

local function map_of(path)
   check.self(path, meta, "Path")
   return path._map
end

local function index_of(path, index)
   map_of(path)
   return (check.index(index, path._c.count))
end

--- One point, from 1 to `count`, without making the list of all.
---@param index integer
---@return wend.Place
function Path:point(index)
   local i = index_of(self, index)
   local point = self._map._type == "navmesh" and self.points[index] or get.place(self._c.points[i], self._map)
   handles.keep(self)
   return point
end

--- The step that leaves a point.
---@param index integer
---@return wend.Step
function Path:step(index)
   local i = index_of(self, index)
   local step = results.step(self._c.steps[i])
   handles.keep(self)
   return step
end

local paths = { methods = Path, map_of = map_of }

---@return wend.Path?
function paths.new(view, map)
   if get.number(view.cost) == math.huge or view.status < 0 or view.status == enums.status.values.running then
      return nil
   end
   local count = view.count
   local bytes = Bytes(HEAD + count * (STEP + POINT))
   local c, steps, points = ffi.cast(Head, bytes) --[[@as any]], bytes + HEAD, bytes + HEAD + count * STEP
   ffi.copy(c, view, HEAD --[[@as integer]])
   ffi.copy(steps, view.steps, count * STEP)
   ffi.copy(points, view.points, count * POINT)
   c.steps, c.points = ffi.cast("void *", steps), ffi.cast("void *", points)
   local status = enums.status.names[view.status]
   local path = { status = status, cost = view.cost, count = count, _c = c, _bytes = bytes, _map = map }
   -- These take the map to work out, and it may be gone by the time that they are read.
   if map._type == "navmesh" then
      path.points, path.goal = lazy.points(c, map), lazy.goal(c, map)
   end
   return (setmetatable(path, meta))
end

---@return wend.Answer
function paths.answer(view, map)
   return { status = enums.status.names[view.status], path = paths.new(view, map), expanded = get.int64(view.expanded) }
end

--- A path as C takes it, which lasts as long as `call`.
function paths.pointer(path, name, call)
   if getmetatable(path) ~= meta then check.refuse(path, name, "a Path") end
   if path._map ~= call.map then fail("%s belongs to another map", name) end
   call[#call + 1] = path
   return path._c
end

return paths
