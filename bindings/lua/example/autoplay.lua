-- `love . --play [PICTURE.png]` plays the example by itself, and fails unless every unit arrives.
local wend = require "wend"

local GOAL_X, GOAL_Y, STEPS_A_FRAME, MAX_FRAMES = 690, 290, 60, 40

local function paint_and_send(game)
   love.mousepressed(210, 250, 2)
   for y = 270, 310, 20 do
      love.mousemoved(210, y)
   end
   love.mousereleased()
   assert(game.map:terrain { 11, 15 } == wend.WALL, "the gate was not painted shut")
   love.mousepressed(GOAL_X, GOAL_Y, 1)
   love.keypressed("space")
end

local function all_arrived(game)
   for _, unit in ipairs(game.crowd:units()) do
      local position = game.crowd:pose(unit).position
      if not game.arrived[unit] or (position.x - GOAL_X) ^ 2 + (position.y - GOAL_Y) ^ 2 > 120 ^ 2 then return false end
   end
   return true
end

local function save_screenshot(path)
   love.graphics.captureScreenshot(function(image)
      local file = assert(io.open(path, "wb"))
      file:write(image:encode("png"):getString())
      file:close()
   end)
end

return function(game, picture)
   function love.errorhandler(message) io.stderr:write(debug.traceback(message), "\n") os.exit(1) end
   if wend.has_io then
      local level = wend.load_level("town.txt", { costs = { ["~"] = 4 } })
      assert(level:map():open_count() == game.map:open_count(), "the level reader sees another town")
   end
   paint_and_send(game)

   local update, frame = love.update, 0
   local function play()
      for _ = 1, STEPS_A_FRAME do
         update(1 / 60)
      end
      frame = frame + 1
      if picture and frame == 4 then save_screenshot(picture) end
      if all_arrived(game) then
         print(("All %d units arrived."):format(game.crowd:count()))
         love.event.quit()
      end
      assert(frame < MAX_FRAMES, "some units never arrived")
   end
   rawset(love, "update", play) -- The type checker takes an assignment for a second definition.
end
