-- Finds a path from LuaJIT, through its FFI: luajit path.lua [LIBRARY]
local ffi = require("ffi")

ffi.cdef [[
typedef struct { int32_t x, y, z; } wend_place;
typedef struct {
    int32_t status, count;
    const wend_place *points;
    const void *steps;
    double cost;
    uint64_t rest[11];
} wend_path;

void *wend_grid_create(int32_t width, int32_t height, const void *options);
int32_t wend_map_set_terrain(void *map, wend_place place, uint8_t terrain);
void *wend_search_create(const void *map, const void *options);
int32_t wend_find(void *search, wend_place start, wend_place goal, const void *query, wend_path *path);
void wend_search_destroy(void *search);
void wend_map_destroy(void *map);
]]

local WALL, FOUND = 1, 1
local wend = ffi.load(arg[1] or "libwend.so.0")

local grid = wend.wend_grid_create(3, 3, nil)
for x = 0, 1 do
    wend.wend_map_set_terrain(grid, { x, 1, 0 }, WALL)
end

local search = wend.wend_search_create(grid, nil)
local path = ffi.new("wend_path")
if wend.wend_find(search, { 0, 0, 0 }, { 0, 2, 0 }, nil, path) == FOUND then
    io.write(("cost %g:"):format(path.cost))
    for i = 0, path.count - 1 do
        io.write((" %d,%d"):format(path.points[i].x, path.points[i].y))
    end
    print()
end

wend.wend_search_destroy(search)
wend.wend_map_destroy(grid)
