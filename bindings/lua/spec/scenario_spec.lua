-- The scene of bindings/shared/scenario.c, which must give the same bits as C.
local ffi = require "ffi"
local wend = require "wend"
local support = require "spec.support"

local WIDTH, HEIGHT, MUD = 48, 32, 2
local DIRECTIONS =
   { north = 0, northeast = 1, east = 2, southeast = 3, south = 4, southwest = 5, west = 6, northwest = 7, none = 8 }

local lines, hash, count = {}, 0, 0

local function add(number)
   local bytes = ffi.string(ffi.new("double[1]", number), 8)
   for i = 1, 8 do
      hash = (hash * 257 + bytes:byte(ffi.abi("le") and i or 9 - i)) % 2147483647
   end
   count = count + 1
end

local function report(name)
   lines[#lines + 1] = ("%s %d %d\n"):format(name, count, hash)
   hash, count = 0, 0
end

local function add_path(path, axes)
   add(path.cost)
   for _, point in ipairs(path.points) do
      for axis in axes:gmatch(".") do
         add(point[axis])
      end
   end
end

local function make_grid()
   local map = wend.grid(WIDTH, HEIGHT)
   map:fill_terrain({ 20, 0, 21, 24 }, wend.WALL)
   map:fill_terrain({ 26, 10, 34, 30 }, MUD)
   map:set_terrain_cost(MUD, 2.5)
   map:set_extra_cost({ 22, 25 }, 0.75)
   map:set_side({ 20, 25 }, "east", "wall")
   map:add_object { shape = "circle", solid = true, position = { 10, 14 }, radius = 3 }
   return map
end

local function paths(map)
   local start, goal = { 2, 3 }, { 44, 5 }
   add_path(map:find(start, goal), "xy")
   add_path(map:find(start, goal, { every_cell = true }), "xy")
   add_path(map:find(start, goal, { smooth = true }), "xy")
   add_path(map:find(start, { 21, 5 }, { next_to = true }), "xy")
   add_path(map:find(start, goal, { mover = map:mover { moves = 4, size = 2 } }), "xy")
   report("paths")
end

local function field_and_view(map)
   local field = map:field()
   field:flow { 44, 5 }
   local costs, directions = field:costs(), field:directions()
   for y = 0, HEIGHT - 1 do
      for x = 0, WIDTH - 1 do
         add(costs:get(x, y))
         add(DIRECTIONS[directions:get(x, y)])
      end
   end
   report("field")

   local fov = map:fov()
   fov:look { place = { 15, 18 }, radius = 12 }
   for _, row in ipairs(fov:cells():rows()) do
      for _, seen in ipairs(row) do
         add(seen)
      end
   end
   report("view")
end

local function crowd(map)
   local army, units = map:crowd { mode = "free" }, {}
   for i = 0, 11 do
      units[i + 1] = army:add({ 2 + i % 4, 22 + math.floor(i / 4) }, { speed = 4, radius = 0.375 })
   end
   army:order(units, { place = { 42, 20 }, formation = "box" })
   for tick = 1, 200 do
      army:update(0.0625)
      for _, unit in ipairs(tick % 50 == 0 and units or {}) do
         local position = army:pose(unit).position
         add(position.x)
         add(position.y)
      end
   end
   report("crowd")
end

local function saving(map)
   local bytes = map:save()
   for i = 1, #bytes do
      add(bytes:byte(i))
   end
   add_path(wend.load(bytes):find({ 2, 3 }, { 44, 5 }), "xy")
   report("saving")
end

local function volume()
   local map = wend.volume(16, 16, 16)
   map:fill_terrain({ { 8, 0, 0 }, { 8, 15, 11 } }, wend.WALL)
   add_path(map:find({ 1, 2, 3 }, { 14, 12, 1 }), "xyz")
   report("volume")
end

local function graph()
   local map = wend.graph()
   local inn, mill, keep = map:add_node("inn", { 0, 0 }), map:add_node("mill", { 3, 1 }), map:add_node("keep", { 5, 6 })
   map:add_edge(inn, mill)
   map:add_edge(mill, keep)
   map:add_edge(keep, inn, 8, { one_way = true })
   add_path(map:find(inn, keep), "")
   add_path(map:find(keep, inn), "")
   report("graph")
end

local function navmeshes()
   local map = wend.navmesh { rules = { radius = 0.5 } }
   map:add_outline { { 0, 0 }, { 30, 0 }, { 30, 20 }, { 0, 20 } }
   map:add_obstacle { { 10, 4 }, { 18.5, 7 }, { 13, 16.25 } }
   add_path(map:find({ 2, 9.5 }, { 27, 10 }), "xy")
   report("navmesh")
   add_path(wend.navmesh_from_mesh(support.ramp):find({ 2, 2, 0 }, { 14, 6, 2.25 }), "xyz")
   report("floors")
end

it("plays the shared scenario with the same bits as C", function()
   local map = make_grid()
   for _, part in ipairs { paths, field_and_view, crowd, saving, volume, graph, navmeshes } do
      part(map)
   end
   assert.equal(support.read(support.root .. "/bindings/shared/scenario.txt"), table.concat(lines))
end)
