local wend = require "wend"
local support = require "spec.support"
local at, walled, square, refuses = support.at, support.walled, support.square, support.refuses

describe("a grid", function()
   it("counts from 0, and has the library's geometry", function()
      local map = wend.grid(4, 3, { frame = { cell_size = 16 }, wrap_x = true })
      assert.matches("^%d+%.%d+%.%d+$", wend.version)
      assert.same({ "grid", true, false }, { map:type(), map:contains { 0, 0 }, map:contains { 4, 0 } })
      assert.same({ min = at(0, 0), max = at(3, 2) }, map:bounds())
      assert.same(at(24, 8), map:to_world { x = 1, y = 0 })
      assert.same(at(1, 2), map:from_world { 17, 40 })
      assert.same({ nil, "off_map", at(1, 2) }, { map:from_world { 17, 400 } })
      assert.equal(3, map:distance({ 0, 0 }, { 1, 2 }, "manhattan"))
      assert.equal(5, #map:within({ 1, 1 }, 1))
      assert.same(map:layout(), wend.grid(4, 3, map:layout()):layout())
      assert.is_true(map:layout().wrap_x and map:bytes() > 0)
   end)

   it("from rows has rows[y][x] in cell {x, y}, and its first cell at the origin", function()
      local map = wend.grid_from_rows({ { 0, 1, 0 }, { 0, 0, 2 } }, { frame = { cell_size = 32, origin = { 100, 0 } } })
      assert.same({ 1, 2 }, { map:terrain { 2, 1 }, map:terrain { 3, 2 } })
      assert.same(at(116, 16), map:to_world { 1, 1 })
      assert.same(at(0, 0), wend.grid_from_rows({ { 0 } }, { first = { 0, 0 } }):bounds().min)
      refuses("rows[2] has 1 items where 2", wend.grid_from_rows, { { 0, 0 }, { 0 } })
   end)

   it("takes and gives math.huge for a wall", function()
      local map = wend.grid_from_costs { { 1, 3, 1, math.huge } }
      assert.equal(4, map:find({ 1, 1 }, { 3, 1 }).cost)
      assert.equal(math.huge, map:cell_cost { 4, 1 })
      map:set_terrain_cost(7, math.huge)
      assert.equal(wend.IMPASSABLE, map:terrain_cost(7))
   end)

   it("sets, fills and pastes each layer", function()
      local map = wend.grid(2, 2)
      for layer, paste in pairs { terrain = "terrain", extra_cost = "extra_cost", data = "data", height = "heights" } do
         map["paste_" .. paste](map, { { 2, 3 }, { 4, 5 } })
         assert.equal(4, map[layer](map, { 0, 1 }))
         map["paste_" .. paste](map, { 6, 7 }, { 1, 0, 1, 1 })
         map["fill_" .. layer](map, { 0, 0, 0, 1 }, 8)
         map["set_" .. layer](map, { 0, 0 }, 9)
         assert.same({ 9, 8, 7 }, { map[layer](map, { 0, 0 }), map[layer](map, { 0, 1 }), map[layer](map, { 1, 1 }) })
      end
      map:set_side({ 0, 0 }, "east", "no_exit")
      assert.equal("no_entry", map:side({ 1, 0 }, "west"))
      map:clear()
      map:set_open_cells { { 1, 1 } }
      assert.same({ 1, 0 }, { map:open_count(), map:data { 0, 0 } })
   end)

   it("ends a group of edits that raises an error", function()
      local map = walled()
      local revision = map:revision()
      refuses("oops", map.edit, map, function()
         map:set_terrain({ 5, 9 }, wend.WALL)
         error("oops")
      end)
      assert.equal(2, map:region_count())
      assert.are_not.equal(revision, map:revision())
      map:begin_edit()
      refuses("edit", map.find, map, { 0, 0 }, { 1, 1 })
      assert.equal("ok", map:end_edit())
   end)

   it("has hexes", function()
      assert.equal(6, #wend.grid(5, 5, { tiling = "hex_odd_r" }):neighbors { 2, 2 })
      assert.same(at(1, 4), wend.hex_to_axial("hex_odd_r", { 3, 4 }))
      assert.same(at(3, 4), wend.hex_from_axial("hex_odd_r", { 1, 4 }))
   end)

   it("has links and objects, whose ids are table keys", function()
      local map = walled()
      local link = map:add_link({ 4, 0 }, { 6, 0 }, 0, { kind = 3 })
      local names = { [link] = "door" }
      local step = map:find({ 4, 0 }, { 6, 0 }):step(1)
      assert.same({ "door", true, 3, 0 }, { names[step.id], step.is_link, step.kind, step.cost })
      map:set_link_cost(link, 2)
      map:set_link_enabled(link, false)
      local info = map:links({ 4, 0 })[1]
      assert.same({ link, 2, false, at(6, 0) }, { info.id, info.cost, info.enabled, info.to })
      map:remove_link(link)
      assert.same({}, map:links())

      local rock = map:add_object { shape = "polygon", points = square(0, 0, 1), solid = true }
      map:move_object(rock, { 5, 9 })
      assert.is_false(map:may_reach({ 0, 0 }, { 9, 0 }))
      map:remove_object(rock)
      assert.is_true(map:may_reach({ 0, 0 }, { 9, 0 }))
   end)

   it("saves with its movers and an attachment", function()
      local map = walled()
      map:mover { moves = 4 }
      local loaded, attachment = wend.load(map:save { attachment = "a\0b" })
      assert.same({ "a\0b", 4 }, { attachment, loaded:movers()[2]:rules().moves })
      assert.equal(loaded:default_mover(), loaded:movers()[1])
      assert.is_nil(select(2, wend.load(map:save())))
      refuses("wend: ", wend.load, map:save():sub(1, 40))
   end)
end)

describe("a mover", function()
   it("has rules and costs of its own", function()
      local mover = walled():mover { size = 2, max_climb = 0 }
      mover:set_rules(mover:rules())
      assert.same({ 2, 0 }, { mover:rules().size, mover:rules().max_climb })
      mover:set_transition_cost(0, 2, 5)
      mover:set_kind_cost(1, math.huge)
      mover:set_terrain_speed(2, 0.5)
      assert.same({ 5, math.huge, 0.5 }, { mover:transition_cost(0, 2), mover:kind_cost(1), mover:terrain_speed(2) })
      assert.same(at(1, 1), mover:to_world { 0, 0 })
      assert.same(at(0, 0), mover:snap { -5, -5 })
      assert.same({ nil, "unreachable" }, { mover:snap({ -5, -5 }, 1) })
   end)

   it("follows a pattern", function()
      local map = wend.grid(8, 8)
      map:set_pattern { { offset = { 1, 2 }, cost = 1, open = { { 0, 1 } } } }
      assert.equal(3, map:find({ 0, 0 }, { 3, 6 }).cost)
   end)

   it("knows its regions", function()
      local map = wend.grid_from_rows { { 0, 0, 1, 0 } }
      local left, right = map:region_id { 1, 1 }, map:region_id { 4, 1 }
      assert.same({ { left, left, 0, right } }, map:region_ids():rows())
      assert.same({ id = left, size = 2, bounds = { min = at(1, 1), max = at(2, 1) } }, map:region_info { 2, 1 })
      assert.same({ at(4, 1) }, map:region_places { 4, 1 })
   end)

   it("is baked at once or over several frames", function()
      local map = walled()
      assert.equal("ok", map:bake())
      assert.equal("labels", map:find({ 0, 0 }, { 9, 0 }).method)
      map:unbake()
      assert.equal("none", map:index().type)
      local baker = map:baker()
      repeat until baker:step(10) == "ok"
      baker:install(map)
      assert.same({ 1, "labels", "fresh" }, { baker:progress(), map:index().type, map:index().state })
   end)
end)

describe("a volume", function()
   it("is pasted in layers, and has footings", function()
      local map = wend.volume(1, 1, 3, { rules = { walks = true, height = 1 } })
      map:paste_terrain { { { wend.LADDER } }, { { wend.LADDER } }, { { 0 } } }
      assert.equal("found", map:find({ 0, 0, 0 }, { 0, 0, 2 }).status)
      map:set_footing(wend.LADDER, "plain")
      assert.is_nil((map:find({ 0, 0, 0 }, { 0, 0, 2 })))
   end)

   it("is filled from triangles", function()
      assert.equal("volume", wend.volume_from_mesh(support.ramp):type())
      local map = wend.volume(16, 8, 8)
      local changed = map:fill_mesh(support.ramp, wend.WALL)
      assert.same({ 16 * 8 * 8 - changed, wend.WALL }, { map:open_count(), map:terrain { 15, 4, 2 } })
   end)
end)

it("names a graph's nodes by plain values or by their names", function()
   local map = wend.graph()
   local a, gone = map:add_node("a"), map:add_node()
   map:remove_node(gone)
   local b = map:add_node("b")
   map:add_edge("a", b, 2)
   assert.same({ a, b }, map:find("a", "b").points)
   assert.same({ a, b }, map:nodes())
   assert.same({ b, "b", false }, { map:node("b"), map:node_name(b), map:contains(gone) })
   assert.is_nil((map:node("c")))
   refuses('no node named "c"', map.find, map, "a", "c")
   map:set_node_enabled(b, false)
   assert.equal("blocked_goal", select(2, map:find(a, b)))
end)

describe("a navigation mesh", function()
   it("takes and gives world positions", function()
      local map = wend.navmesh { precision = 0.25 }
      map:add_outline(square(0, 0, 10))
      map:add_area({ shape = "rectangle", size = { 2, 2 }, position = { 9, 9 } }, 4)
      assert.same({ at(0.5, 1.25), at(7, 3) }, map:find({ 0.5, 1.25 }, { 7, 3 }).points)
      assert.same({ at(0.25, 0), at(10, 10) }, { map:round { 0.3, 0 }, map:bounds().max })
      assert.same({ 4, 1 }, { map:raycast({ 6, 5 }, { 20, 5 }).distance, map:nearest_wall({ 1, 5 }).distance })
      assert.near(10, map:slide({ 6, 5 }, { 20, 5 }).x, 0.3)
      assert.same({ nil, "blocked_start" }, { map:raycast({ -5, 5 }, { 5, 5 }) })
   end)

   it("is made of polygons or a grid, and lists its own", function()
      local map = wend.navmesh()
      map:add_polygons { vertices = square(0, 0, 4), indices = { 1, 2, 3, 1, 3, 4 }, terrains = { 0, 2 } }
      map:set_terrain_cost(2, 3)
      local polygons = map:polygons()
      assert.equal(2, #polygons)
      assert.equal(2, polygons[1].neighbors[1] or polygons[1].neighbors[2] or polygons[1].neighbors[3])
      refuses("sizes add up to 5", map.add_polygons, map, { vertices = square(0, 0, 4), sizes = { 5 } })
      map = wend.navmesh()
      map:add_grid(walled())
      assert.equal(4, map:find({ 1, 1 }, { 9, 1 }).count)
   end)

   it("with floors moves tile by tile to another", function()
      local done
      local source = wend.navmesh { floors = true, tile_size = 8, progress = function(fraction) done = fraction end }
      source:add_mesh(support.ramp)
      assert.same({ true, 8, "number" }, { source:has_floors(), source:tile_size(), type(done) })
      local map = wend.navmesh { floors = true, tile_size = 8 }
      for _, key in ipairs(source:tiles()) do
         assert.same(key, map:add_tile(source:save_tile(key)))
      end
      assert.equal("found", map:find({ 2, 2, 0 }, { 14, 6, 2.25 }).status)
      map:remove_tile(map:tile_at { 14, 6 })
      assert.is_nil((map:find({ 2, 2, 0 }, { 14, 6, 2.25 })))
   end)
end)
