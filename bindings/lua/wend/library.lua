-- Finds and loads the native library, which lies in the same folder as this file.
local has_ffi, ffi = pcall(require, "ffi")
if not has_ffi then error("wend: this module needs LuaJIT", 0) end
local declarations = require "wend.generated.declarations"

local NAME = "libwend-lua." .. (({ Windows = "dll", OSX = "dylib" })[ffi.os] or "so")

--- In a LÖVE game, paths start at the game's folder or archive. The system cannot load a library from an
--- archive, so it gets a copy in the save directory, under a name that changes with its contents.
local function path_in_love(path)
   local files = love and love.filesystem
   if not (files and files.getInfo(path, "file")) then return nil end
   local real = files.getRealDirectory(path) .. "/" .. path
   local file = io.open(real, "rb")
   if file then
      file:close()
      return real
   end
   local bytes = assert(files.read(path))
   local copy = love.data.encode("string", "hex", love.data.hash("md5", bytes)) .. "-" .. NAME
   if not files.getInfo(copy, "file") then assert(files.write(copy, bytes)) end
   return files.getSaveDirectory() .. "/" .. copy
end

-- Declarations last as long as the Lua state, even if the module is loaded again.
if not pcall(ffi.typeof, "wend_lua_context") then ffi.cdef(declarations.text) end

local path = (debug.getinfo(1, "S").source:match("^@(.*[/\\])") or "./") .. NAME
local loaded, library = pcall(ffi.load, path_in_love(path) or path)
if not loaded then error("wend: cannot load the native library: " .. tostring(library), 0) end
if library.wend_lua_checksum() ~= declarations.checksum then
   error("wend: " .. path .. " belongs to another version of the module", 0)
end

return library
