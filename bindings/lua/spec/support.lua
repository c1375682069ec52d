-- What the specs share.
local assert = require "luassert"
local wend = require "wend"

local support = {}

--- The root of Wend's sources.
support.root = debug.getinfo(1, "S").source:match("^@(.*/)") .. "../../.."

function support.read(path)
   local file = io.open(path, "rb") or error("cannot open " .. path)
   local text = file:read("*a")
   file:close()
   return text
end

--- 10 x 10 cells from 0,0, with a wall in column 5 that has a gap in the last row.
function support.walled(options)
   local map = wend.grid(10, 10, options)
   map:fill_terrain({ 5, 0, 5, 8 }, wend.WALL)
   return map
end

function support.square(x, y, side) return { { x, y }, { x + side, y }, { x + side, y + side }, { x, y + side } } end

--- A yard, and a ramp up from it.
support.ramp = {
   vertices = { 0, 0, 0, 8, 0, 0, 8, 8, 0, 0, 8, 0, 16, 0, 3, 16, 8, 3 },
   indices = { 1, 2, 3, 1, 3, 4, 2, 5, 6, 2, 6, 3 },
}

--- An endless row of cells.
function support.row(place, add)
   add({ place.x - 1, 0 }, 1)
   add({ place.x + 1, 0 }, 1)
end

function support.at(x, y, z) return { x = x, y = y, z = z or 0 } end

function support.refuses(text, action, ...)
   local ok, problem = pcall(action, ...)
   assert.is_false(ok)
   assert.matches(text, problem, 1, true)
end

function support.collect()
   for _ = 1, 4 do
      collectgarbage()
   end
end

function support.run(crowd, seconds)
   for _ = 1, seconds * 10 do
      crowd:update(0.1)
   end
end

return support
