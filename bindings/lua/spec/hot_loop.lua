-- luajit hot_loop.lua NAME
--
-- Runs one loop over a hot call, and prints "compiled" if the JIT made a looping trace of it, and a line for each
-- time that it gave up on that loop or had to stitch around a call. It is a process of its own, so that nothing else
-- has warmed up the JIT.
local util, vmdef = require "jit.util", require "jit.vmdef"
local wend = require "wend"

local map = wend.grid(32, 32)
map:fill_terrain({ 10, 0, 10, 20 }, wend.WALL)
local mover, field, fov, crowd = map:mover { moves = 4 }, map:field(), map:fov(), map:crowd { mode = "free" }
local path = map:find({ 0, 0 }, { 31, 0 }, { every_cell = true })
local follower, unit = map:follower { 0, 0 }, crowd:add { 0, 0 }
field:flow { 31, 0 }
follower:set_path(path)
local costs, poses = field:costs(), crowd:poses()

-- LuaJIT never compiles a call to a C function that has called back, so this must not spoil the plain calls.
local endless = wend.callback_map { neighbors = function(place, add) add({ place.x + 1, 0 }, 1) end }
endless:find({ 0, 0 }, { 3, 0 })

local calls = {
   find = function(y) return map:find({ 0, y }, { 31, 0 }).cost end,
   find_with_options = function(y) return map:find({ 0, y }, { 31, 0 }, { mover = mover, smooth = true }).cost end,
   point = function(y) return path:point(y + 1).x + path:step(y + 1).cost end,
   set_terrain = function(y) return map:set_terrain({ 20, y }, 2) and map:terrain { 20, y } end,
   to_world = function(y) return map:from_world(map:to_world { 0, y }).y end,
   line_of_sight = function(y) return map:line_of_sight({ 0, 0 }, { 5, y }) and 1 end,
   look = function(y) return fov:look { place = { 0, y }, radius = 5 } and fov:sees { 1, y } and 1 end,
   field_cost = function(y) return field:cost { 0, y } + costs:get(0, y) end,
   field_next = function(y) return field:next({ 0, y }).x end,
   field_direction = function(y) return field:direction({ 0.5, y + 0.5 }).x end,
   update = function() return crowd:update(0.01) and 1 end,
   go = function(y) return crowd:go(unit, { 5, y }) and crowd:drive(unit, { 1, 0 }) and 1 end,
   pose = function() return crowd:pose(unit).position.x end,
   poses = function() return crowd:poses(poses):position(1) + poses:id(1) end,
   follower = function() return follower:update(1, 1e-4) and follower:pose().position.x end,
}

function calls.several(y)
   local sum = calls.find(y) + calls.set_terrain(y) + calls.go(y) + calls.update() + calls.pose() + calls.poses()
   return sum
end

local function loop(call)
   local sum = 0
   for i = 1, 400 do
      sum = sum + call(i % 16)
   end
   return sum
end

local roots = {}

local function watch(what, trace, func, pc, code, detail)
   if what == "start" then
      roots[trace] = not code and func -- For a side trace, `code` is its parent.
   elseif what == "abort" and roots[trace] == loop then -- Which side traces are tried varies from run to run.
      print(("abort at %s: %s %s"):format(util.funcinfo(func, pc).loc, vmdef.traceerr[code], detail))
   elseif what == "stop" and util.traceinfo(trace).linktype == "stitch" then
      print("stitch")
   elseif what == "stop" and util.traceinfo(trace).linktype == "loop" and roots[trace] == loop then
      print("compiled")
   end
end

-- One trace of so many different calls needs more than LuaJIT's default of 500 constants, as the README says.
if arg[1] == "several" then require("jit.opt").start("maxirconst=2000") end

calls[arg[1]](0) -- The JIT cannot record the first use of a C function.
jit.attach(watch, "trace")
loop(calls[arg[1]])
jit.attach(watch)
