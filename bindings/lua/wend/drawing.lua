-- Debug drawing on a canvas, which is a table of the game's own functions, and a canvas for LÖVE.
local calls = require "wend.generated.calls"
local check = require "wend.check"
local fail = require "wend.fail"
local handles = require "wend.handles"
local paths = require "wend.path"

---@class wend.Map
local Map = handles.class("Map")
---@class wend.Mover
local Mover = handles.class("Mover")
---@class wend.Field
local Field = handles.class("Field")
---@class wend.Crowd
local Crowd = handles.class("Crowd")
---@class wend.Path
local Path = paths.methods

Mover.draw, Map.draw = calls.draw_map, calls.draw_map
Map.draw_places = calls.draw_places
Field.draw = calls.draw_field
Crowd.draw = calls.draw_crowd

---@param canvas wend.Canvas
---@param mover? wend.Mover # The one that found the path, if it is not the default.
function Path:draw(canvas, mover) calls.draw_path(mover or paths.map_of(self), self, canvas) end

local function channel(color, shift) return bit.band(bit.rshift(color, shift), 255) / 255 end

local function use_ink(ink)
   love.graphics.setColor(channel(ink.color, 24), channel(ink.color, 16), channel(ink.color, 8), channel(ink.color, 0))
end

local LOVE = {}

function LOVE.polygon(points, ink)
   local vertices = {}
   for i, point in ipairs(points) do
      vertices[2 * i - 1], vertices[2 * i] = point.x, point.y
   end
   use_ink(ink)
   love.graphics.polygon("fill", vertices)
end

function LOVE.line(from, to, ink)
   use_ink(ink)
   love.graphics.setLineWidth(ink.size)
   love.graphics.line(from.x, from.y, to.x, to.y)
end

function LOVE.circle(center, ink)
   use_ink(ink)
   love.graphics.circle("fill", center.x, center.y, ink.size, 20)
end

function LOVE.text(at, text, ink)
   local font = love.graphics.getFont()
   local scale = ink.size / font:getHeight()
   use_ink(ink)
   love.graphics.print(text, at.x, at.y, 0, scale, scale, font:getWidth(text) / 2, font:getHeight() / 2)
end

local drawing = {}

--- A canvas that draws with love.graphics, at world x and y. It changes the colour and the line width.
---@param options? wend.Canvas # Such as `details`, or a function to replace one of its own.
---@return wend.Canvas
function drawing.love_canvas(options)
   if not (love and love.graphics) then fail("love_canvas() needs love.graphics") end
   local canvas = {}
   for _, source in ipairs { LOVE, check.table(options or {}, "options") } do
      for key, value in pairs(source) do
         canvas[key] = value
      end
   end
   return canvas
end

return drawing
