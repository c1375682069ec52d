-- A value for each cell of a box, in one flat array that C reads or writes in a single call.
local ffi = require "ffi"
local enums = require "wend.generated.enums"
local check = require "wend.check"
local fail = require "wend.fail"
local get = require "wend.get"

---A flat list, row by row; a list of rows; in a volume, a list of layers of rows; or what a bulk read gave.
---@alias wend.CellValues number[]|number[][]|number[][][]|wend.Cells

---@class wend.Cells
---@field min wend.Vec # The first cell.
---@field width integer
---@field height integer
---@field depth integer
---@field package _kind table
---@field package _data any
---@field package _x integer
---@field package _y integer
---@field package _z integer
---@field package _width integer
---@field package _height integer
---@field package _depth integer
local Cells = { _class = "Cells" }
Cells.__index = Cells

local function same(value) return value end
local function direction(value) return enums.direction.names[value] end

local KINDS = {
   number = { type = ffi.typeof("double[?]"), check = check.number, get = get.number },
   uint8 = { type = ffi.typeof("uint8_t[?]"), check = check.uint8, get = same },
   uint32 = { type = ffi.typeof("uint32_t[?]"), check = check.uint32, get = same },
   direction = { type = ffi.typeof("uint8_t[?]"), get = direction },
}

--- The value of a cell, by the map's own numbering; or nil outside the box.
---@param x integer
---@param y integer
---@param z? integer
---@return any
function Cells:get(x, y, z)
   check.self(self, Cells, "Cells")
   x, y, z = check.int32(x, "x") - self._x, check.int32(y, "y") - self._y, check.int32(z or 0, "z") - self._z
   if x < 0 or y < 0 or z < 0 or x >= self._width or y >= self._height or z >= self._depth then return nil end
   return (self._kind.get(self._data[(z * self._height + y) * self._width + x]))
end

--- The values as lists that count from 1, so that `rows[1][1]` is the first cell's. Layers follow one another.
---@return any[][]
function Cells:rows()
   check.self(self, Cells, "Cells")
   local rows = {}
   for row = 1, self._height * self._depth do
      rows[row] = get.list(self._data + (row - 1) * self._width, self._width, self._kind.get)
   end
   return rows
end

--- The array as C has it, such as for an ImageData.
---@return string
function Cells:bytes()
   check.self(self, Cells, "Cells")
   return ffi.string(self._data, ffi.sizeof(self._data))
end

--- Sets every value to 0.
function Cells:clear()
   check.self(self, Cells, "Cells")
   ffi.fill(self._data, ffi.sizeof(self._data) or 0)
end

local cells = {}

local function sides(box)
   local width, height, depth = box.max.x - box.min.x + 1, box.max.y - box.min.y + 1, box.max.z - box.min.z + 1
   if width < 1 or height < 1 or depth < 1 then fail("the box is empty: its min exceeds its max") end
   if width * height * depth >= 2 ^ 28 + 1 then fail("the box has too many cells for one array") end
   return width, height, depth
end

local function fits(array, kind, width, height, depth)
   return array._kind == kind and array._width == width and array._height == height and array._depth == depth
end

function cells.box(width, height)
   if width < 1 or height < 1 then fail("a grid needs at least one cell, not %d x %d", width, height) end
   return { min = { x = 1, y = 1, z = 0 }, max = { x = width, y = height, z = 0 } }
end

--- Returns `into` or a new array for C to fill, and its memory.
---@return wend.Cells, any
function cells.reuse(kind_name, into, box)
   local kind, width, height, depth = KINDS[kind_name], sides(box)
   if into == nil then
      into = { _kind = kind, _data = kind.type(width * height * depth) }
      into._width, into._height, into._depth = width, height, depth
      into.width, into.height, into.depth = width, height, depth
      setmetatable(into, Cells)
   elseif getmetatable(into) ~= Cells or not fits(into, kind, width, height, depth) then
      fail("into must come from the same call, with a box of the same size")
   end
   into.min, into._x, into._y, into._z = get.vec(box.min), box.min.x, box.min.y, box.min.z
   return into, into._data
end

--- Copies nested lists. `shape` has the length of a list at each level.
local function copy(data, at, list, shape, level, kind, name)
   local count = shape[level]
   if #check.list(list, name) ~= count then fail("%s has %d items where %d are needed", name, #list, count) end
   if level < #shape then
      for i = 1, count do
         at = copy(data, at, list[i], shape, level + 1, kind, ("%s[%d]"):format(name, i))
      end
      return at
   end
   for i = 1, count do
      local value = list[i]
      -- Only a value that is wrong pays for its name.
      if not pcall(kind.check, value, name) then kind.check(value, ("%s[%d]"):format(name, i)) end
      data[at + i - 1] = value
   end
   return at + count
end

--- Returns a C array of the game's values for a box.
function cells.read(kind_name, values, name, box)
   local kind, width, height, depth = KINDS[kind_name], sides(box)
   if getmetatable(values) == Cells then
      if not fits(values, kind, width, height, depth) then fail("%s has another size or type of value", name) end
      return values._data
   end
   local shape = { width * height * depth }
   if type(check.table(values, name)[1]) == "table" then
      shape = type(values[1][1]) == "table" and { depth, height, width } or { depth * height, width }
   end
   local data = kind.type(width * height * depth)
   copy(data, 0, values, shape, 1, kind, name)
   return data
end

--- The rows of a new grid.
---@return wend.Cells
function cells.from_rows(kind_name, rows, width, height)
   local result, data = cells.reuse(kind_name, nil, cells.box(width, height))
   copy(data, 0, rows, { height, width }, 1, KINDS[kind_name], "rows")
   return result
end

return cells
