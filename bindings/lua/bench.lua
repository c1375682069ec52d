-- luajit bench.lua FOLDER MICROSECONDS
--
-- The benchmark that bindings/shared/baseline.c describes. The arguments are that program's folder and its output.
local wend = require "wend"

local folder, c_query = arg[1], tonumber(arg[2])
local ROUNDS = 20

local function read(name)
   local file = assert(io.open(folder .. "/" .. name, "rb"))
   local bytes = file:read("*a")
   file:close()
   return bytes
end

--- The microseconds that `action` takes in the quickest round.
local function quickest(action)
   local least = math.huge
   for _ = 1, ROUNDS do
      local began = os.clock()
      action()
      least = math.min(least, os.clock() - began)
   end
   return least * 1e6
end

local function report(what, time, against, base, target)
   local line = "Lua: %-22s %7.1f us = %.3f of %s (%.1f us); target %.2f"
   print(line:format(what, time, time / base, against, base, target))
end

local map, queries, sum = wend.load(read("map.wend")), {}, 0
for x, y, goal_x, goal_y in read("queries.txt"):gmatch("(%d+) (%d+) (%d+) (%d+)") do
   queries[#queries + 1] = { start = { tonumber(x), tonumber(y) }, goal = { tonumber(goal_x), tonumber(goal_y) } }
end

local function find_all()
   for _, query in ipairs(queries) do
      local path = assert(map:find(query.start, query.goal))
      sum = sum + path.cost + path:point(path.count).x
   end
end
report("a query", quickest(find_all) / #queries, "C", c_query, 1.25)

local field, costs = map:field(), nil
local flow = quickest(function() field:flow(queries[1].goal) end)
report("a field's costs", quickest(function() costs = field:costs() end), "the flow", flow, 0.1)
report("the same, reused", quickest(function() field:costs(nil, costs) end), "the flow", flow, 0.1)

local crowd, poses = map:crowd { mode = "free" }, nil
for i = 0, 2999 do
   crowd:go(crowd:add({ i % 60, math.floor(i / 60) }, { speed = 4 }), queries[1].goal)
end
for _ = 1, 60 do
   crowd:update(1 / 60)
end

local function read_poses()
   poses = crowd:poses(poses)
   for i = 1, poses.count do
      local x, y = poses:position(i)
      sum = sum + x + y
   end
end
local update = quickest(function() crowd:update(1 / 60) end)
report("3,000 poses", quickest(read_poses), "the update", update, 0.1)
assert(sum > 0)
