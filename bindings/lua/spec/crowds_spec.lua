local wend = require "wend"
local support = require "spec.support"
local at, walled, run, refuses = support.at, support.walled, support.run, support.refuses

it("walks a follower along a path", function()
   local map = walled()
   local follower = map:follower { 0, 0 }
   assert.equal(0, follower:point())
   follower:set_path((map:find({ 0, 0 }, { 3, 0 })))
   assert.is_nil(follower:update(1, 1).arrived)
   assert.same({ at(1.5, 0.5), "east" }, { follower:pose().position, follower:pose().facing4 })
   assert.is_true(follower:update(1, 5).arrived)
   assert.equal(2, follower:point())
end)

describe("a crowd", function()
   it("moves its units, and reports events and poses", function()
      local crowd = walled():crowd { muted = { "facing", "waypoint" } }
      local unit, idle = crowd:add({ 0, 0 }, { speed = 2, tag = 9 }), crowd:add { 0, 5 }
      crowd:go(unit, { 4, 0 })
      crowd:update(1)
      local poses = crowd:poses()
      assert.same({ 2, unit, idle, "walking" }, { poses.count, poses:id(1), poses:id(2), poses:activity(1) })
      assert.same({ { 2.5, 0.5, 0 }, { 2, 0, 0 } }, { { poses:position(1) }, { poses:velocity(1) } })
      assert.same({ crowd:pose(unit), 1 }, { poses:get(1), (poses:heading(1)) })
      assert.same({ at(2.5, 0.5), at(4.5, 0.5) }, crowd:route(unit))
      assert.same({ "place", 2, 1 }, { crowd:plan(unit).kind, crowd:plan(unit).distance, crowd:stats().searches })
      crowd:update(2)
      local event = crowd:events()[1]
      assert.same({ unit, 9, "arrived", at(4, 0) }, { event.unit, event.tag, event.type, event.place })
      local third = crowd:add { 1, 1 }
      assert.equal(third, crowd:poses(poses):id(3))
      crowd:remove(idle)
      assert.same({ unit, third }, crowd:units())
      refuses("index must be from 1 to 2", poses.position, crowd:poses(poses), 3)
   end)

   it("takes each command", function()
      local crowd = wend.grid(20, 20):crowd { mode = "free" }
      local unit, quarry = crowd:add { 0, 0 }, crowd:add { 9, 0 }
      local function x() return crowd:pose(unit).position.x end
      crowd:set_speed(unit, 2)
      crowd:chase(unit, quarry)
      crowd:hold(unit, true)
      run(crowd, 1)
      assert.same({ 0.5, quarry }, { x(), crowd:plan(unit).unit })
      crowd:hold(unit, false)
      crowd:stop(unit)
      crowd:teleport(unit, { 5.5, 5.5 })
      crowd:knock_back(unit, { 2, 0 }, 0.5)
      run(crowd, 1)
      assert.near(7.5, x(), 0.1)
      crowd:drive(unit, { 1, 0 })
      run(crowd, 1)
      assert.near(8.5, x(), 0.1)
   end)

   it("changes only the options that are given", function()
      local map = walled()
      local crowd, mover = map:crowd(), map:mover { moves = 4 }
      local unit = crowd:add({ 0, 0 }, { mover = mover, speed = 3, turn_rate = 1 })
      crowd:set_immovable(unit, true)
      crowd:set_options(unit, { team = 2, turn_rate = false })
      local options = crowd:options(unit)
      assert.equal(mover, options.mover)
      assert.same({ 3, 2, true, nil }, { options.speed, options.team, options.immovable, options.turn_rate })
   end)

   it("infers an order's kind from its target", function()
      local crowd = wend.grid(20, 20):crowd { mode = "free" }
      local a, b = crowd:add({ 0, 0 }, { speed = 5 }), crowd:add({ 0, 2 }, { speed = 5 })
      crowd:order({ a, b }, { position = { 10, 10 }, facing = { 1, 0 }, offsets = { { 0, 0 }, { 0, 3 } } })
      run(crowd, 8)
      assert.near(3, math.abs(crowd:pose(a).position.x - crowd:pose(b).position.x), 0.2)
      crowd:order(a, { points = { { 1, 1 }, { 2, 8 }, { 9, 9 } } })
      assert.equal(2, crowd:plan(a).queued)
      crowd:order(a, { kind = "stop" })
      assert.equal(0, crowd:plan(a).queued)
      refuses("an order needs", crowd.order, crowd, a, {})
      refuses("one too many", crowd.order, crowd, a, { place = { 1, 1 }, unit = b })
      local offsets = { { 0, 0 }, { 0, 1 }, { 1, 1 } }
      refuses("3 items where 1", crowd.order, crowd, a, { place = { 1, 1 }, offsets = offsets })
   end)

   it("finds units, where a radius of 0 picks the one under a point", function()
      local crowd = walled():crowd { mode = "free" }
      local near, far = crowd:add { 0, 0 }, crowd:add({ 4, 0 }, { team = 63 })
      assert.same({ far, near }, crowd:find_units { center = { 9, 0 } })
      assert.same({ near }, crowd:find_units({ center = { 0, 0 } }, 1))
      assert.same({ near }, crowd:find_units { center = { 0.6, 0.6 }, radius = 0 })
      assert.same({ far }, crowd:find_units { teams = { 63 } })
      assert.same({ far }, crowd:find_units { corners = { { 3, 0 }, { 5, 1 } } })
   end)

   it("goes on from a save exactly as it did", function()
      local map = walled()
      local crowd, copy, field = map:crowd(), map:crowd(), map:field()
      field:flow { 9, 0 }
      local unit = crowd:add { 0, 0 }
      crowd:flow(unit, field)
      run(crowd, 1)
      copy:restore(crowd:save { fields = { field } }, { fields = { field } })
      run(crowd, 3)
      run(copy, 3)
      assert.same(crowd:pose(unit), copy:pose(unit))
      assert.is_true(copy:pose(unit).moving)
   end)
end)
