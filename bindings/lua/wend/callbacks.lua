-- Calls from C back into Lua.
--
-- LuaJIT has room for only a few FFI callbacks, so there is just one. The shim packs a callback's arguments into a
-- struct for it, and it finds the game's function among the hooks of the call that is running.
local ffi = require "ffi"
local C = require "wend.library"
local NAMES = require("wend.generated.declarations").callbacks
local enums = require "wend.generated.enums"
local results = require "wend.generated.results"
local check = require "wend.check"
local fail = require "wend.fail"
local get = require "wend.get"
local handles = require "wend.handles"

---One convex polygon of a mover's navigation mesh.
---@class wend.Polygon
---@field points wend.Vec[]
---@field neighbors (integer|false)[] # The polygon beyond the side from each point to the next, or false at a wall.
---@field cost number # For each unit of length.
---@field terrain integer

local MAX_DEPTH = 32 -- Each nested callback takes room on the C stack.
local MAX_STEPS = enums.constants.CALLBACK_MAX_STEPS

local callbacks = {}
local handlers = {}
local running, depth = nil, 0

function handlers.callback_neighbors(c, hook, call)
   local count, steps = 0, c.neighbors
   local function add(place, cost, kind)
      local x, y, z = check.cell(place, "place")
      cost, kind = check.number(cost, "cost"), check.uint8(kind or 0, "kind")
      if not steps then fail("add() works only until the neighbors function returns") end
      if count == MAX_STEPS then fail("a place can have at most %d neighbors", MAX_STEPS) end
      local step = steps[count]
      step.place.x, step.place.y, step.place.z, step.cost, step.kind = x, y, z, cost, kind
      count = count + 1
   end
   local ok, problem = pcall(hook, get.place(c.place, call.map), add)
   steps = nil
   if not ok then error(problem, 0) end
   c.result = count
end

function handlers.callback_terrain(c, hook) c.result = check.uint8(hook(get.vec(c.place)), "terrain's result") end

function handlers.callback_heuristic(c, hook)
   c.result = check.number(hook(get.vec(c.from), get.vec(c.to)), "heuristic's result")
end

function handlers.callback_has_failed(c) c.result = false end

function handlers.bake_progress(c, hook) c.result = hook(c.done) ~= false end
handlers.navmesh_progress = handlers.bake_progress

function handlers.place_test(c, hook, call) c.result = not not hook(get.place(c.place, call.map)) end

function handlers.canvas_polygon(c, hook, call)
   hook(get.list(c.points, c.count, get.vec), results.ink(c.ink, call.map))
end

function handlers.canvas_line(c, hook, call) hook(get.vec(c.from), get.vec(c.to), results.ink(c.ink, call.map)) end
function handlers.canvas_circle(c, hook, call) hook(get.vec(c.center), results.ink(c.ink, call.map)) end
function handlers.canvas_text(c, hook, call) hook(get.vec(c.at), get.text(c.text), results.ink(c.ink, call.map)) end

function handlers.trace(c, hook, call) hook(results.trace_step(c.step, call.map)) end

local function polygon_number(number) return number >= 0 and number + 1 end

function handlers.polygon_visitor(c, hook)
   local polygon = c.polygon
   hook {
      points = get.list(polygon.points, polygon.count, get.vec),
      neighbors = get.list(polygon.neighbors, polygon.count, polygon_number),
      cost = get.number(polygon.cost),
      terrain = polygon.terrain,
   }
end

function handlers.files_read(c, hook, call)
   local bytes = hook(get.text(c.path))
   if not bytes then return end
   c.bytes[0], c.size[0] = check.bytes(bytes, "a file's contents")
   call[#call + 1] = bytes
   c.result = true
end

-- Once a callback has raised an error, these results end the C call soonest. The others are zero.
local GIVE_UP = { callback_neighbors = -1, callback_has_failed = true, place_test = true }

local POINTERS = {}
for _, name in ipairs(NAMES) do
   POINTERS[name] = ffi.typeof("wend_lua_" .. name .. "_call *")
end

local function find_hook(name, call)
   local map, changed = call.map or {}, call.changed or {}
   return (call.hooks or {})[name] or (changed._hooks or {})[name] or (map._hooks or map._edit_hooks or {})[name]
end

--- An error must not unwind through C, so it waits until the C call has returned.
local function dispatch(number, pointer)
   local name, call = NAMES[number], running
   local c = ffi.cast(POINTERS[name], pointer) --[[@as any]]
   if call and not call.failed then
      call.inside = name
      local ok, problem = pcall(handlers[name], c, find_hook(name, call), call)
      if ok then return end
      call.failed, call.problem = true, problem
   end
   if GIVE_UP[name] then c.result = GIVE_UP[name] end
end

callbacks.context = ffi.new("wend_lua_context", { dispatch })

--- Makes `hook` the function that `call` uses for a callback, and returns the C function that leads to it.
function callbacks.hook(callback, hook, name, call)
   call.hooks = call.hooks or {}
   call.hooks[callback] = check.callable(hook, name)
   return C["wend_lua_" .. callback .. "_relay"]()
end

--- Calls `use(search, ...)`, which is allowed even though the search is busy, if its own trace is asking.
function callbacks.lend_if_tracing(search, use, ...)
   if not (running and running.changed == search and running.inside == "trace") then return use(search, ...) end
   search._busy = false
   local ok, problem = pcall(use, search, ...)
   search._busy = true
   if not ok then error(problem, 0) end
end

--- Calls a C function that may call back. Meanwhile `changed` cannot be used, and the map cannot be changed.
---@return any
function callbacks.run(call, changed, native, ...)
   if depth == MAX_DEPTH then fail("callbacks are nested more than %d deep", MAX_DEPTH) end
   local outer, map, object = running, call.map or { _readers = 0 }, changed or {}
   running, depth, call.changed = call, depth + 1, changed
   map._readers, object._busy = map._readers + 1, true
   local ok, result = pcall(native, ...)
   map._readers, object._busy = map._readers - 1, false
   running, depth = outer, depth - 1
   if not ok then error(result, 0) end
   if call.failed then
      handles.take_message(changed)
      if call.discard then call.discard(result) end
      error(call.problem, 0)
   end
   return result
end

-- A callback from a compiled call would abort the process.
jit.off(callbacks.run)

return callbacks
