local wend = require "wend"
local support = require "spec.support"

--- The roles of what `draw` draws, each with the last ink that had it.
local function roles(draw, canvas)
   local seen = {}
   canvas = canvas or {}
   for _, shape in ipairs { "polygon", "line", "circle", "text" } do
      canvas[shape] = function(...)
         local ink = select(select("#", ...), ...)
         seen[ink.role], seen[shape] = ink, { ... }
      end
   end
   draw(canvas)
   return seen
end

describe("a canvas", function()
   it("is given each kind of object", function()
      local map = support.walled()
      local field, crowd, path = map:field(), map:crowd(), map:find({ 0, 0 }, { 9, 0 })
      field:flow { 0, 0 }
      crowd:add { 2, 2 }
      assert.equal(5, roles(function(canvas) map:draw(canvas) end).wall.place.x)
      assert.equal(9, roles(function(canvas) path:draw(canvas) end).goal.place.x)
      assert.matches("^%d", roles(function(canvas) field:draw(canvas) end, { details = "numbers" }).text[2])
      assert.same(support.at(2, 2), roles(function(canvas) crowd:draw(canvas) end).unit.place)
      local seen = roles(function(canvas) map:draw_places({ { 1, 1 } }, 0xFF0000FF, canvas) end)
      assert.same({ 0xFF0000FF, 4 }, { seen.highlight.color, #seen.polygon[1] })
   end)

   it("places a graph's nodes", function()
      local map = wend.graph()
      map:add_node()
      assert.equal(7, roles(function(canvas) map:draw(canvas) end, { node_positions = { { 7, 7 } } }).circle[1].x)
      map:add_node()
      support.refuses("1 items where 2", map.draw, map, { node_positions = { { 7, 7 } } })
   end)
end)

it("traces a search, which the trace may draw", function()
   local search, steps, seen = support.walled():search(), 0, nil
   search:trace(function(step)
      assert.equal(steps, step.number)
      steps, seen = steps + 1, roles(function(canvas) search:draw(canvas) end)
   end)
   local path = search:find({ 0, 0 }, { 9, 0 }, { method = "astar" })
   assert.same({ path.expanded, "closed" }, { steps, seen.closed.role })
   search:trace(nil)
   search:find({ 0, 0 }, { 9, 0 })
   assert.equal(path.expanded, steps)
end)
