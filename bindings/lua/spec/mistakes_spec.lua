local wend = require "wend"
local support = require "spec.support"
local walled, refuses = support.walled, support.refuses

describe("a mistake", function()
   it("has Wend's message and the caller's line", function()
      local map, line = walled(), debug.getinfo(1, "l").currentline
      refuses((":%d: wend: the goal 10,0 is off"):format(line + 1), function() map:find({ 0, 0 }, { 10, 0 }) end)
      refuses((":%d: wend: moves must"):format(line + 2), function() wend.grid(1, 1, { rules = { moves = "4" } }) end)
      refuses("with a colon", map.find, { 0, 0 }, { 1, 1 })
   end)

   it("never shows an earlier call's message", function()
      local map = walled()
      local crowd = map:crowd()
      refuses("5,0", crowd.add, crowd, { 5, 0 })
      refuses("no such id", crowd.pose, crowd, 12345)
      refuses("99,0", map.set_terrain, map, { 99, 0 }, 1)
      refuses("wend: a place is off the map", map.neighbors, map, { 50, 0 })
   end)

   it("in an option or a name lists the choices", function()
      local map = walled()
      refuses('query has no option "smoth"; it has best_so_far', map.find, map, { 0, 0 }, { 1, 1 }, { smoth = true })
      refuses("one of free, paths, swarm, tiles", map.crowd, map, { mode = "fre" })
      refuses('has no option "reserved"', wend.graph, { reserved = 1 })
      refuses("needs neighbors", wend.callback_map, {})
   end)

   it("in a number is not rounded away", function()
      local map = walled()
      for _, place in ipairs { { 0.5, 0 }, { 0 / 0, 0 }, { 2 ^ 32, 0 }, { 1 }, { "1", 1 }, { math.huge, 0 } } do
         refuses("32-bit integers", map.terrain, map, place)
      end
      refuses("from 0 to 255", map.set_terrain, map, { 0, 0 }, 257)
      refuses("an integer", map.set_data, map, { 0, 0 }, 1.5)
      refuses("a number, not nan", map.set_extra_cost, map, { 0, 0 }, 0 / 0)
      refuses("true or false", map.find, map, { 0, 0 }, { 1, 1 }, { smooth = 0 })
      refuses("zero byte", wend.graph().add_node, wend.graph(), "a\0b")
   end)

   it("in an array's length is caught before C reads it", function()
      local map = walled()
      local field = map:field()
      refuses("3 items where 100", map.paste_terrain, map, { 0, 0, 0 })
      refuses("1 items where 4", wend.grid, 2, 2, { terrains = { 0 } })
      refuses("1 items where 2", field.flow, field, { { 0, 0 }, { 1, 1 } }, nil, { 1 })
      refuses("same size", field.costs, field, nil, field:costs { 0, 0, 1, 1 })
      refuses("same size", field.costs, field, nil, map:region_ids())
      local vertices = { { 0, 0 }, { 1, 0 }, { 0, 1 } }
      refuses("from 1 to 3", wend.navmesh_from_mesh, { vertices = vertices, indices = { 0, 1, 2 } })
      refuses("from 1 to 2", function() map:find({ 0, 0 }, { 1, 0 }):point(3) end)
   end)
end)

describe("a table of the wrong shape", function()
   it("is refused if it counts from 0 or has a gap", function()
      local field = walled():field()
      refuses("rows must be a list that starts at 1", wend.grid_from_rows, { [0] = { 1, 1 }, { 0, 0 } })
      refuses("rows[2] must be a list that starts at 1", wend.grid_from_costs, { { 1 }, { [0] = 1, 1 } })
      refuses("goals must be a list that starts at 1", field.flow, field, { [0] = { 1, 1 }, { 2, 2 } })
      refuses("goals has a nil at index 2", field.flow, field, { { 1, 1 }, nil, { 2, 2 }, nil })
      refuses("goals has a nil at index 2", field.flow, field, { { 1, 1 }, nil, nil, nil, { 2, 2 }, nil })
      refuses("goals has a nil at index 1", field.flow, field, { nil, { 2, 2 }, nil })
   end)

   it("is accepted as a list however it was filled", function()
      local field, goals = walled():field(), { name = "exits" }
      for x = 4, 1, -1 do
         goals[x] = { x, 0 }
      end
      field:flow(goals)
      assert.same({ 1, 0, 0 }, { field:cost { 0, 0 }, field:cost { 1, 0 }, field:cost { 4, 0 } })
   end)

   it("has the row and the column of its mistake named", function()
      refuses("rows[3] has 3 items where 2", wend.grid_from_rows, { { 0, 0 }, { 0, 0 }, { 0, 0, 0 } })
      refuses("rows[2][1] must be from 0 to 255, not 256", wend.grid_from_rows, { { 0, 0 }, { 256, 0 } })
      refuses("rows[1][2] must be a number, not nan", wend.grid_from_costs, { { 1, 0 / 0 } })
      refuses("the rows give them", wend.grid_from_rows, { { 0 } }, { terrains = { 1 } })
   end)

   it("is not cut down to a place or a box", function()
      local map = walled()
      refuses("place must be {x, y} or {x, y, z}", map.set_terrain, map, { 3, 3, 0, 4 }, 1)
      refuses("place must be {x, y} or {x, y, z}", map.set_terrain, map, { column = 3, row = 3 }, 1)
      refuses("two corners", map.fill_terrain, map, { { 0, 0 }, { 2, 2 }, { 4, 4 } }, 1)
      refuses("two corners", map.fill_terrain, map, { x = 0, y = 0, w = 2, h = 2 }, 1)
   end)
end)

describe("a slip in a call", function()
   it("is named if it is a dot or a colon", function()
      local costs = walled():field():costs()
      for _, method in ipairs { "get", "rows", "bytes", "clear" } do
         refuses("with a colon", costs[method], 1, 1)
      end
      refuses("with a dot", wend.grid, wend, 3, 3)
      refuses("with a dot", wend.grid_from_rows, wend, { { 0 } })
      refuses("with a dot", wend.graph, wend)
   end)

   it("is neither ignored nor left to Lua to report", function()
      local map = walled()
      local crowd = map:crowd()
      refuses("the count is 0", function() crowd:poses():id(1) end)
      refuses('no option "imovable"', crowd.set_options, crowd, crowd:add { 0, 0 }, { imovable = false })
      refuses("limit must be 0 or more", crowd.find_units, crowd, {}, -1)
      refuses("edits must be a function", map.edit, map, 3)
      refuses("never calls progress", map.baker, map, { progress = print })
      refuses("use path.points", function() return map:find({ 0, 0 }, { 1, 0 })[1] end)
   end)

   it("gets advice in Lua's terms", function()
      local map = walled()
      local crowd = map:crowd { mode = "free" }
      local unit = crowd:add { 0, 0 }
      refuses("or math.huge", map.set_terrain_cost, map, 2, 0)
      refuses("or math.huge for no limit", crowd.add, crowd, { 1, 1 }, { turn_rate = -1 })
      refuses('needs "avoid"', crowd.add, crowd, { 1, 1 }, { mover = map:mover { corners = "cut" } })
      refuses('and "offsets" need', crowd.order, crowd, unit, { place = { 1, 1 }, formation = "offsets" })
      refuses('use "free" or "paths"', function() wend.navmesh():crowd { mode = "tiles" } end)
      local graph = wend.graph()
      refuses("the goal 7 is not a node", graph.find, graph, graph:add_node("a"), 7)
   end)
end)

it("takes math.huge for no limit on a unit's acceleration", function()
   local crowd = walled():crowd()
   local unit = crowd:add({ 0, 0 }, { acceleration = 0.01 })
   crowd:set_options(unit, { acceleration = math.huge, turn_rate = math.huge })
   crowd:go(unit, { 4, 0 })
   crowd:update(2)
   assert.equal(2.5, crowd:pose(unit).position.x)
end)

it("passes a query's results straight to a follower", function()
   local map = walled()
   local follower = map:follower { 0, 0 }
   follower:set_path(map:find({ 0, 0 }, { 4, 0 }))
   follower:update(1, 2)
   assert.equal(2.5, follower:pose().position.x)
   refuses('status is "blocked_goal"', follower.set_path, follower, map:find({ 0, 0 }, { 5, 0 }))
end)

describe("an explicit 0", function()
   it("means zero where that makes sense", function()
      local map = wend.grid(2, 1, { rules = { max_climb = 0 } })
      assert.equal("gave_up", select(2, map:find({ 0, 0 }, { 1, 0 }, { cost_limit = 0 })))
      map:set_height({ 1, 0 }, 1)
      assert.is_nil((map:find({ 0, 0 }, { 1, 0 })))
      assert.is_nil((map:find({ 1, 0 }, { 0, 0 }, { mover = map:mover { max_descent = 0 } })))

      map = wend.volume(2, 1, 4, { rules = { walks = true, step = 0, drop = 0 } })
      map:set_terrain({ 1, 0, 0 }, wend.WALL)
      assert.is_nil((map:find({ 0, 0, 0 }, { 1, 0, 1 })))
      assert.is_nil((map:find({ 1, 0, 1 }, { 0, 0, 0 })))
      assert.truthy(map:find({ 0, 0, 0 }, { 1, 0, 1 }, { mover = map:mover { walks = true } }))
   end)

   it("is refused where C would take it for the default", function()
      local map = walled()
      refuses("max_nodes cannot be 0", map.find, map, { 0, 0 }, { 1, 0 }, { max_nodes = 0 })
      refuses("speed cannot be 0", function() map:crowd():add({ 0, 0 }, { speed = 0 }) end)
      refuses("radius cannot be 0", wend.navmesh_from_mesh, support.ramp, { rules = { radius = 0 } })
   end)
end)
