local wend = require "wend"
local support = require "spec.support"
local at, walled = support.at, support.walled

describe("a search", function()
   it("gives a path that later queries leave alone", function()
      local map = walled()
      local path, status, expanded = map:find_any({ 0, 0 }, { { 9, 0 }, { 3, 0 } })
      map:find({ 9, 9 }, { 0, 4 })
      assert.same({ "found", "found", 3, 2, 2 }, { status, path.status, path.cost, path.count, path.goal_index })
      assert.same({ at(0, 0), at(3, 0) }, path.points)
      assert.same({ at(3, 0), at(3, 0), expanded }, { path:point(2), path.goal, path.expanded })
      assert.same({ "east", "none" }, { path.steps[1].direction8, path.steps[2].direction8 })
      assert.same({ map:revision(), false }, { path.revision, path.approximate })
   end)

   it("gives nil and a status where there is no path", function()
      local map = walled()
      map:set_terrain({ 5, 9 }, wend.WALL)
      assert.same({ nil, "unreachable", 0 }, { map:find({ 0, 0 }, { 9, 0 }) })
      assert.equal("partial", map:find({ 0, 0 }, { 9, 0 }, { nearest = true }).status)
      assert.equal(3, map:find({ 0, 0 }, { 3, 0 }, { cost_only = true }).cost)
      local starts, goals = { { 0, 0 }, { 1, 0 } }, { { 2, 0 }, { 9, 0 } }
      assert.same({ { 2, math.huge }, { 1, math.huge } }, map:find_costs(starts, goals))
   end)

   it("runs in slices", function()
      local map = walled()
      local search = map:search { preallocate = true }
      search:begin({ 0, 0 }, { 9, 0 }, { method = "astar" })
      local path, status = search:step(1)
      assert.same({ nil, "running" }, { path, status })
      assert.equal(map:find({ 0, 0 }, { 9, 0 }).cost, search:step(math.huge).cost)
      search:begin({ 0, 0 }, { 9, 0 })
      search:cancel()
      support.refuses("wend: ", search.step, search, 1)
      assert.is_true(search:bytes() > 0)
   end)

   it("checks and repairs a path after an edit", function()
      local map = walled()
      local path = map:find({ 0, 0 }, { 4, 0 }, { every_cell = true })
      assert.is_true(path:check())
      map:set_terrain({ 2, 0 }, wend.WALL)
      assert.same({ false, 2 }, { path:check() })
      assert.is_true(path:check(4))
      assert.is_true(map:repair(path, { 1, 0 }).cost > 3)
      assert.is_true(map:would_block({ 5, 9 }, { 0, 0 }, { 9, 0 }))
   end)

   it("finds places by description", function()
      local map = walled()
      local set = map:goal_set()
      for _, x in ipairs { 1, 2, 2, 3, 4 } do
         set:add { x, 0 }
      end
      set:remove { 1, 0 }
      map:set_data({ 3, 0 }, 7)
      assert.same({ 3, 2 }, { set:size(), set:count_at { 2, 0 } })
      assert.same(at(3, 0), map:find_match({ 0, 0 }, { data = 7 }).goal)
      assert.same(at(4, 0), map:find_match({ 0, 0 }, { set = set, test = function(place) return place.x > 3 end }).goal)
      assert.same({ { at(2, 0), at(3, 0) }, { 2, 3 }, "found" }, { map:find_matches({ 0, 0 }, { set = set }, 2) })
      assert.same(at(0, 0), map:find_random({ 0, 0 }, 42, { cost_limit = 0 }))
      set:clear()
      assert.equal(0, set:size())
   end)

   it("takes an overlay", function()
      local map = wend.grid(3, 1)
      local overlay = map:overlay()
      local function cost() return (map:find({ 0, 0 }, { 2, 0 }, { overlay = overlay }) or {}).cost end
      overlay:paste_costs { 0, 1, 0 }
      overlay:add({ 1, 0 }, "no_stop", 2)
      assert.equal(5, cost())
      overlay:set({ 1, 0 }, { "blocked" })
      assert.is_nil(cost())
      overlay:clear()
      overlay:ignore(map:add_object { shape = "circle", radius = 0.2, position = { 1.5, 0.5 }, solid = true })
      assert.equal(2, cost())
   end)
end)

it("answers requests in a queue or a batch", function()
   local map = walled()
   local queue = map:queue()
   local first, second = { start = { 0, 0 }, goal = { 3, 0 }, tag = 7 }, { start = { 0, 0 }, goals = { { 5, 0 } } }
   local id, dropped = queue:add(first), queue:add(second)
   assert.same({ true, false, 1 }, { queue:cancel(dropped), queue:cancel(dropped), queue:pending() })
   assert.is_true(queue:update(1000) > 0)
   local answers = {}
   for answer in queue:answers() do
      answers[answer.id] = { answer.tag, answer.status, answer.path.cost }
   end
   assert.same({ [id] = { 7, "found", 3 } }, answers)
   answers = map:batch():find { first, second }
   assert.same({ 3, "blocked_goal" }, { answers[1].path.cost, answers[2].status })
end)

it("keeps every bit of an id that is too large for a number", function()
   local queue, request = walled():queue(), { start = { 0, 0 }, goal = { 1, 0 } }
   local id = queue:add(request)
   while type(id) == "number" do
      queue:cancel(id)
      id = queue:add(request)
   end
   assert.is_true(queue:cancel(id))
   local later = queue:add(request)
   assert.is_false(later == id or queue:cancel(id))
   queue:update(100)
   assert.equal(later, queue:take().id)
end)

describe("a field", function()
   it("flows to its goals, and is read in bulk", function()
      local map = wend.grid_from_rows { { 0, 0, 0, 1 } }
      local field = map:field()
      assert.equal("ok", field:flow({ { 1, 1 } }, nil, { 10 }))
      local costs = field:costs()
      assert.same({ { 10, 11, 12, math.huge } }, costs:rows())
      assert.same({ 11, math.huge, nil, 32 }, { costs:get(2, 1), field:cost { 4, 1 }, costs:get(0, 1), #costs:bytes() })
      assert.same({ { "none", "west" } }, field:directions({ 1, 1, 2, 1 }):rows())
      assert.same({ at(2, 1), at(-1, 0) }, { (field:next { 3, 1 }), field:direction { 2.5, 0.5 } })
      assert.same({ nil, "found" }, { field:next { 1, 1 } })
      assert.same({ at(3, 1), at(1, 1) }, field:path({ 3, 1 }).points)
      map:set_terrain({ 4, 1 }, wend.FLOOR)
      assert.is_true(field:is_stale())
      field:update()
      assert.equal(13, field:costs(nil, costs):get(4, 1))
      assert.is_true(field:expanded() > 0 and field:bytes() > 0)
      map:paste_extra_cost(costs)
      assert.equal(13, map:extra_cost { 4, 1 })
   end)

   it("holds a range, or flees", function()
      local field = wend.grid(5, 1):field()
      field:range({ 0, 0 }, 1)
      assert.same({ { at(0, 0), at(1, 0) }, { 0, 1 } }, { field:places() })
      field:flee { 0, 0 }
      assert.same(at(2, 0), (field:next { 1, 0 }))
   end)
end)

it("sees along lines and all around", function()
   local map = wend.grid_from_rows { { 0, 0, 1, 0 } }
   assert.same({ false, 1 }, { map:line_of_sight({ 1, 1 }, { 4, 1 }), map:line_cost({ 1, 1 }, { 2, 1 }) })
   local fov = map:fov()
   fov:look { place = { 1, 1 } }
   assert.same({ true, false, 3 }, { fov:sees { 3, 1 }, fov:sees { 4, 1 }, #fov:places() })
   local counts = fov:add { { place = { 1, 1 } } }
   assert.same({ { 1, 1, 2, 1 } }, fov:add({ { place = { 4, 1 } } }, counts):rows())
   counts:clear()
   assert.equal(0, counts:get(3, 1))
end)
