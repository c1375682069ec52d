-- Paint walls, and click to send a crowd. Run it with `love .` once the module is installed or copied here.
local wend = require "wend"

local CELL, MUD = 20, 2
local TERRAINS = { ["."] = wend.FLOOR, ["#"] = wend.WALL, ["~"] = MUD }
local HELP = "Left click: send the crowd     Right drag: paint or erase walls     Space: routes"

local game = { arrived = {} }
local map, crowd, poses, canvas, brush

local function read_town()
   local rows = {}
   for line in love.filesystem.lines("town.txt") do
      local row = {}
      for letter in line:gmatch("%S") do
         row[#row + 1] = TERRAINS[letter]
      end
      rows[#rows + 1] = row
   end
   return rows
end

function love.load(arguments)
   map = wend.grid_from_rows(read_town(), { frame = { cell_size = CELL } })
   map:set_terrain_cost(MUD, 4)
   crowd = map:crowd { mode = "free" }
   for y = 10, 19 do
      for x = 2, 5 do
         crowd:add({ x, y }, { speed = 6 * CELL, radius = 0.35 * CELL, nearest = true })
      end
   end
   canvas = wend.love_canvas { details = "routes" }
   game.map, game.crowd = map, crowd
   if arguments[1] == "--play" then require("autoplay")(game, arguments[2]) end
end

function love.mousemoved(x, y)
   local cell = map:from_world { x, y }
   if brush and cell then map:set_terrain(cell, brush) end
end

function love.mousepressed(x, y, button)
   local cell = map:from_world { x, y }
   if cell and button == 1 then
      crowd:order(crowd:units(), { place = cell })
      game.arrived = {}
   elseif cell and button == 2 then
      brush = map:terrain(cell) == wend.WALL and wend.FLOOR or wend.WALL
      map:set_terrain(cell, brush)
   end
end

function love.mousereleased() brush = nil end

function love.keypressed(key)
   if key == "space" then game.shows_routes = not game.shows_routes end
end

function love.update(dt)
   crowd:update(math.min(dt, 0.1))
   for _, event in ipairs(crowd:events()) do
      if event.type == "arrived" then game.arrived[event.unit] = true end
   end
end

function love.draw()
   love.graphics.clear(1, 1, 1)
   map:draw(canvas)
   if game.shows_routes then crowd:draw(canvas) end
   poses = crowd:poses(poses)
   for i = 1, poses.count do
      local x, y = poses:position(i)
      love.graphics.setColor(game.arrived[poses:id(i)] and { 0.1, 0.6, 0.3 } or { 0.2, 0.4, 0.9 })
      love.graphics.circle("fill", x, y, 0.35 * CELL)
   end
   love.graphics.setColor(0, 0, 0)
   love.graphics.print(HELP, 8, 583)
end
