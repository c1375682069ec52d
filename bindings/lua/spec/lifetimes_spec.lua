local wend = require "wend"
local support = require "spec.support"
local walled, refuses, collect = support.walled, support.refuses, support.collect

--- One object of each class, in use by the others, each with a call that uses it.
local function tangle()
   local map = walled()
   local mover, overlay, field, crowd, search = map:mover(), map:overlay(), map:field(), map:crowd(), map:search()
   local follower, queue, baker = mover:follower { 0, 0 }, map:queue(), mover:baker()
   local fov, set = map:fov(), map:goal_set()
   local batch, request = map:batch(), { start = { 0, 0 }, goal = { 9, 0 }, query = { mover = mover } }
   overlay:set({ 1, 1 }, "blocked", 1)
   field:flow({ 9, 0 }, { mover = mover, overlay = overlay })
   crowd:flow(crowd:add({ 0, 0 }, { mover = mover }), field)
   crowd:order(crowd:add { 0, 1 }, { place = { 9, 9 }, overlay = overlay, within = 1, sight = mover })
   follower:set_path((search:find({ 0, 0 }, { 9, 0 }, { mover = mover, overlay = overlay })))
   queue:add(request)
   return {
      [map] = function() map:find({ 0, 0 }, { 9, 0 }) end,
      [mover] = function() mover:rules() end,
      [overlay] = function() overlay:add({ 2, 2 }, "occupied") end,
      [field] = function() field:draw { line = function() end } end,
      [crowd] = function() crowd:update(0.1) end,
      [search] = function() search:draw { polygon = function() end } end,
      [follower] = function() follower:pose() follower:update(1, 0.1) end,
      [queue] = function() queue:update(1) end,
      [batch] = function() batch:find { request } end,
      [baker] = function() baker:step(1) end,
      [fov] = function() fov:look { place = { 0, 0 } } end,
      [set] = function() set:add { 0, 0 } end,
   }
end

local function try_all(uses, destroyed)
   for object, use in pairs(uses) do
      local ok, problem = pcall(use)
      assert.truthy(ok or problem:find("wend: "))
      if destroyed[object] then assert.matches("has been destroyed", problem) end
   end
end

describe("objects", function()
   it("may be destroyed in any order, after which their use is an error", function()
      for _ = 1, 40 do
         local uses, objects, destroyed = tangle(), {}, {}
         for object in pairs(uses) do
            table.insert(objects, math.random(#objects + 1), object)
         end
         for _, object in ipairs(objects) do
            object:destroy()
            object:destroy()
            destroyed[object] = true
            try_all(uses, destroyed)
         end
      end
   end)

   it("are collected, even through a callback that refers to its own map", function()
      local alive = setmetatable({}, { __mode = "k" })
      local function make()
         for object in pairs(tangle()) do
            alive[object] = true
         end
         local map
         map = wend.callback_map { neighbors = function() return map end }
         alive[map] = true
      end
      make()
      jit.flush() -- Compiled code may hold on to functions.
      collect()
      assert.is_nil(next(alive))
   end)

   it("keep alive what C still reads", function()
      local crowd, queue, unit, blocked
      local function make()
         local map = walled()
         local field, wall, other = map:field(), map:overlay(), map:overlay()
         crowd, queue = map:crowd(), map:queue()
         unit, blocked = crowd:add({ 0, 0 }, { speed = 30, mover = map:mover() }), crowd:add({ 0, 0 }, { speed = 30 })
         field:flow({ 9, 0 }, { mover = crowd:options(unit).mover })
         wall:set({ 5, 9 }, "blocked")
         other:set({ 5, 9 }, "blocked")
         crowd:flow(unit, field)
         crowd:order(blocked, { place = { 9, 0 }, overlay = wall })
         queue:add { start = { 0, 0 }, goal = { 9, 0 }, query = { overlay = other } }
         refuses("in use by a request", other.destroy, other)
      end
      make()
      collect()
      support.run(crowd, 2)
      queue:update(1e6)
      assert.same({ "arrived", "no_path" }, { crowd:pose(unit).activity, crowd:pose(blocked).activity })
      assert.equal("unreachable", queue:take().status)
   end)

   it("of another map are refused", function()
      local map, other = walled(), walled()
      refuses("mover belongs to another map", map.find, map, { 0, 0 }, { 1, 1 }, { mover = other:mover() })
      refuses("overlay belongs to another map", map.line_cost, map, { 0, 0 }, { 1, 1 }, other:overlay())
      refuses("belongs to another map", map.repair, map, other:find({ 0, 0 }, { 1, 1 }), { 0, 0 })
      refuses("must be a Mover or a Map, not a Field", map.find, map, { 0, 0 }, { 1, 1 }, { mover = map:field() })
   end)

   it("leave their paths readable", function()
      local map = wend.navmesh()
      map:add_outline(support.square(0, 0, 9))
      local path = map:find({ 1, 1 }, { 4, 5 })
      map:destroy()
      collect()
      assert.same({ 4, 4, 5 }, { path:point(2).x, path.goal.x, path.steps[1].cost })
      refuses("has been destroyed", path.check, path)
   end)

   it("are safe to use from finalizers as the Lua state closes", function()
      local program = [[
         local wend, ffi = require "wend", require "ffi"
         local map
         local function use() pcall(function() map:field():flow { 1, 1 } end) io.write("closed ") end
         early = { newproxy(true), ffi.gc(ffi.new("int[1]"), use) }
         getmetatable(early[1]).__gc = use
         map = wend.grid(9, 9)
         late = { map:crowd(), map:mover(), newproxy(early[1]), ffi.gc(ffi.new("int[1]"), use) }
      ]]
      local pipe = io.popen("luajit -e '" .. program .. "'; echo $?")
      assert.equal("closed closed closed closed 0\n", pipe:read("*a"))
      pipe:close()
   end)
end)

describe("callbacks", function()
   it("describe a map", function()
      local mud = 3
      local map = wend.callback_map {
         neighbors = support.row,
         terrain = function(place) return place.x == mud and 2 or 0 end,
         heuristic = function(from, to) return math.abs(from.x - to.x) end,
      }
      map:set_terrain_cost(2, 10)
      collect()
      for _ = 1, 300 do -- Enough for the JIT to try.
         assert.equal(14, map:find({ 0, 0 }, { 5, 0 }).cost + map:terrain { 0, 0 })
      end
      local path = map:find({ 0, 0 }, { 5, 0 })
      mud = 4
      map:report_change { 3, 0, 4, 0 }
      assert.is_false((path:check()))
   end)

   it("do not run out", function()
      local maps = {}
      for i = 1, 3000 do
         maps[i] = wend.callback_map { neighbors = function(_, add) add({ 1, 0 }, i) end }
      end
      assert.equal(2500, maps[2500]:find({ 0, 0 }, { 1, 0 }).cost)
   end)

   it("have their errors raised after the call, and leave everything usable", function()
      local map, problem = walled(), {}
      assert.equal(problem, select(2, pcall(map.find_match, map, { 0, 0 }, { test = function() error(problem) end })))
      refuses("oops", wend.navmesh_from_mesh, support.ramp, { progress = function() error("oops") end })
      refuses("yield", coroutine.wrap(map.draw), map, { polygon = coroutine.yield })
      assert.equal("gave_up", map:bake { progress = function() return false end })
      assert.equal("ok", map:set_terrain({ 0, 0 }, 2))
   end)

   it("cost a queue one request when they raise an error", function()
      local function terrain(place) return place.x == 2 and error("not loaded") or 0 end
      local queue = wend.callback_map({ neighbors = support.row, terrain = terrain }):queue()
      queue:add { start = { 0, 0 }, goal = { 3, 0 } }
      queue:add { start = { 20, 0 }, goal = { 23, 0 } }
      refuses("not loaded", queue.update, queue, 100)
      queue:update(100)
      assert.equal("error_argument", queue:take().status)
      assert.equal(3, queue:take().path.cost)
   end)

   it("may read and search, but not change or destroy what is in use", function()
      local map = walled()
      local search, set = map:search(), map:goal_set()
      set:add { 3, 0 }
      local function during(test) return search:find_match({ 0, 0 }, { set = set, test = test }) end
      assert.truthy(during(function(place) return map:find(place, { 9, 0 }) and map:terrain(place) == 0 end))
      refuses("a callback cannot", during, function() map:set_terrain({ 1, 1 }, 1) end)
      refuses("a callback cannot", during, function() search:find({ 0, 0 }, { 1, 1 }) end)
      refuses("a callback cannot", during, function() set:clear() end)
      for _, object in ipairs { map, search, set } do
         refuses("a callback cannot", during, function() object:destroy() end)
      end
      local function recurse() return map:find_match({ 0, 0 }, { test = recurse }) end
      refuses("nested more than", recurse)
   end)

   it("cannot write past the list of neighbors, or after returning", function()
      local kept
      local map = wend.callback_map {
         neighbors = function(_, add)
            kept = add
            for x = 1, 300 do
               add({ x, 0 }, 1)
            end
         end,
      }
      refuses("at most 256", map.find, map, { 0, 0 }, { 1, 0 })
      refuses("only until", kept, { 0, 0 }, 1)
   end)
end)
