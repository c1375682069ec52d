-- Level files and pictures. These need a build with wend-io.
local C = require "wend.library"
local calls = require "wend.generated.calls"
local check = require "wend.check"
local fail = require "wend.fail"
local handles = require "wend.handles"

local function need_io()
   if C.wend_lua_has_io() then return end
   fail("this build cannot read levels or write pictures: install the development packages of jansson, expat, "
      .. "libpng, zlib and zstd, and pkg-config, and build it again")
end

---@class wend.Map
local Map = handles.class("Map")

--- Writes the map, and what `picture` lists, as an SVG or PNG file.
---@param path string
---@param picture? wend.Picture
function Map:save_picture(path, picture)
   need_io()
   calls.picture_save(self, picture, path)
end

--- Writes a navigation mesh as an OBJ file, for a 3D viewer.
---@param path string
---@param picture? wend.Picture
function Map:export(path, picture)
   need_io()
   calls.picture_export(self, picture, path)
end

---A map with the names that its file gives to terrains and places. Destroying either destroys both.
---@class wend.Level
local Level = handles.class("Level")

---@return wend.Map
function Level:map() return handles.use(self, "Level", "self") end

Level.destroy = handles.destroy
Level.save = calls.level_save
Level.format = calls.level_format
Level.cells = calls.level_cells
Level.from_cell = calls.level_from_cell
Level.to_cell = calls.level_to_cell
Level.terrain_name = calls.level_terrain_name
Level.kind_name = calls.level_kind_name
Level.terrain_count = calls.level_terrain_count
Level.kind_count = calls.level_kind_count
Level.set = calls.level_set
Level.place = calls.level_place
Level.set_door = calls.level_set_door

--- Lists what `make` gives for each result of `read`, up to the first that is nil.
local function list_of(level, read, make)
   local list = {}
   while true do
      local name, detail = read(level, #list)
      if not name then return list end
      list[#list + 1] = make(name, detail)
   end
end

---@return string[]
function Level:place_names()
   return list_of(self, calls.level_place_name, function(name) return name end)
end

--- The tile layers of a Tiled or LDtk level, or a 3D file's materials, with their counts of cells or triangles.
---@return { name: string, filled: integer }[]
function Level:layers()
   return list_of(self, calls.level_layer, function(name, filled) return { name = name, filled = filled } end)
end

--- Sentences on how the file was understood. A person should look at those that warn.
---@return { text: string, warns: boolean }[]
function Level:notes()
   return list_of(self, calls.level_note, function(text, warns) return { text = text, warns = warns } end)
end

---@return { name: string, min: wend.Vec, max: wend.Vec, is_shut: boolean }[]
function Level:doors()
   return list_of(self, calls.level_door, function(name, door)
      return { name = name, min = door.min, max = door.max, is_shut = door.is_shut }
   end)
end

local function read_with_love(path) return (love.filesystem.read(path)) end

local levels = {}

--- Reads a level file of any format. In LÖVE, a path that love.filesystem knows is read through it, and so are the
--- files that the level refers to.
---@param path string
---@param options? wend.LevelOptions
---@return wend.Level
function levels.load(path, options)
   need_io()
   if not (love and love.filesystem and love.filesystem.getInfo(check.text(path, "path"), "file")) then
      return calls.level_load(path, options)
   end
   local with_files = { files = read_with_love }
   for key, value in pairs(check.table(options or {}, "options")) do
      with_files[key] = value
   end
   return calls.level_load(path, with_files)
end

--- Reads a level from a file's contents.
---@param bytes string
---@param options? wend.LevelOptions
---@return wend.Level
function levels.parse(bytes, options)
   need_io()
   return calls.level_parse(bytes, options)
end

return levels
