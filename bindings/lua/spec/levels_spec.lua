local wend = require "wend"
local support = require "spec.support"
local at, refuses = support.at, support.refuses

local LEVELS = support.root .. "/levels/"

if not wend.has_io then
   it("says why it cannot read levels", function() refuses("build it again", wend.parse_level, "S.E") end)
   return
end

--- The contents of a temporary file that `write` makes.
local function written(extension, write)
   local name = os.tmpname()
   write(name .. extension)
   local bytes = support.read(name .. extension)
   os.remove(name .. extension)
   os.remove(name)
   return bytes
end

describe("a level", function()
   it("has the names that its file gives", function()
      local level = wend.parse_level("S~E\n.#.\n", { costs = { ["~"] = 2 } })
      local map, water = level:map(), level:map():terrain { 1, 0 }
      assert.equal(3, map:find(level:place("start"), level:place("goal")).cost)
      assert.same({ "text", "~", 1 }, { level:format(), level:terrain_name(water), level:terrain_count(water) })
      assert.same({ { "start", "goal" }, {} }, { level:place_names(), level:doors() })
      assert.same({ nil, "not_found" }, { level:place("inn") })
      assert.same(at(2, 1), level:cells().max)
      assert.same({ at(1, 1), at(1, 1) }, { level:from_cell { 1, 1 }, level:to_cell { 1, 1 } })
      assert.same({ nil, 0 }, { level:kind_name(9), level:kind_count(9) })
      level:set({ 1, 0 }, "#")
      assert.is_false(map:may_reach({ 0, 0 }, { 2, 0 }))
      refuses("door", level.set_door, level, "gate", true)
      assert.same(at(2, 0), wend.parse_level(written(".wend", function(path) level:save(path) end)):place("goal"))
   end)

   it("is read with the files that it refers to, from the disk or through a function", function()
      local asked = {}
      local level = wend.load_level("village.tmx", {
         files = function(path)
            asked[#asked + 1] = path
            return support.read(LEVELS .. path)
         end,
      })
      assert.same({ "village.tmx", "village.tsx" }, asked)
      assert.equal(wend.load_level(LEVELS .. "village.tmx"):map():save(), level:map():save())
      assert.is_true(level:layers()[1].filled > 0 and #level:notes()[1].text > 0)
      refuses("nowhere.txt", wend.load_level, "nowhere.txt")
   end)

   it("lives as long as its map, and no longer", function()
      local map = wend.parse_level("S.E"):map()
      support.collect()
      assert.equal(3, map:open_count())
      local level = wend.parse_level("S.E")
      map = level:map()
      level:destroy()
      refuses("has been destroyed", map.bounds, map)
   end)
end)

it("writes pictures", function()
   local map = wend.navmesh()
   map:add_grid(support.walled())
   local picture = { title = "A walk", path = map:find({ 1, 1 }, { 9, 1 }), trails = { { 1, 1 }, { 2, 2 } } }
   picture.pins = { { place = { 1, 1 }, role = "start", name = "home" } }
   assert.matches("<svg.*A walk", written(".svg", function(path) map:save_picture(path, picture) end))
   assert.matches("\nf %d", written(".obj", function(path) map:export(path, picture) end))
end)
