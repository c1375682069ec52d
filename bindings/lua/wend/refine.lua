-- The options that are not one for one with a member of a C struct. Each function here is named for its struct,
-- and finishes it after the plain members have been stored.
local C = require "wend.library"
local enums = require "wend.generated.enums"
local callbacks = require "wend.callbacks"
local cells = require "wend.cells"
local check = require "wend.check"
local fail = require "wend.fail"
local put = require "wend.put"

local refine = {}

function refine.query(c, options) c.has_cost_limit = options.cost_limit ~= nil end
refine.field_query = refine.query

function refine.frame(c, options, call)
   local size = options.cell_size
   if size == nil then return end
   put.vec(c, "cell_size", type(size) == "number" and { size, 0 } or size, "cell_size", call)
   if c.cell_size.x == 0 then fail("cell_size cannot be 0; leave it out for the default") end
end

local function refuse_zero_radius(rules)
   if rules and rules.radius == 0 then
      fail("radius cannot be 0 on a mesh with floors; leave it out for the default")
   end
end

function refine.rules(_, options, call)
   if call.map and C.wend_lua_navmesh_has_floors(call.map._box[0]) then refuse_zero_radius(options) end
end

function refine.navmesh_options(_, options, call)
   if options.floors or call.has_mesh then refuse_zero_radius(options.rules) end
end

function refine.grid_options(c, options, call)
   if options.terrains == nil then return end
   call.terrains = cells.read("uint8", options.terrains, "terrains", cells.box(call.width, call.height))
   c.terrains = call.terrains
end

function refine.viewer(c, options) c.radius = options.radius or math.huge end

function refine.request(c, options)
   if options.goal == nil and c.goal_count == 0 then fail("a request needs a goal or goals") end
end

function refine.match(c, options)
   if options.data ~= nil and options.data_mask == nil then c.data_mask = 0xFFFFFFFF end
end

local TARGETS = { place = "place", position = "position", unit = "unit", points = "path" }

--- The kind follows from the target. `call.count` is the number of units.
function refine.order(c, options, call)
   local kind = options.kind == "stop" and "stop" or nil
   for key, implied in pairs(TARGETS) do
      if options[key] ~= nil then
         if kind or (options.kind or implied) ~= implied then
            fail("an order has one target, and %s is one too many", key)
         end
         kind = implied
      end
   end
   if not kind then fail('an order needs a place, a position, a unit, points, or kind = "stop"') end
   c.kind = enums.order_kind.values[kind]
   if options.offsets ~= nil then
      c.offsets = put.array("wend_vec", put.vec, options.offsets, "offsets", call, call.count)
      c.formation = enums.formation.values[options.formation or "offsets"]
   end
end

local function bits_of(numbers, name, max)
   local bits = 0ULL
   if numbers == nil then return bits end
   if #check.list(numbers, name) == 0 then fail("%s cannot be empty; leave it out for all", name) end
   for i = 1, #numbers do
      bits = bit.bor(bits, bit.lshift(1ULL, check.integer(numbers[i], "each of " .. name, 0, max)))
   end
   return bits
end

function refine.unit_filter(c, options)
   c.has_box = options.corners ~= nil
   c.teams, c.layers = bits_of(options.teams, "teams", 63), bits_of(options.layers, "layers", 7)
end

--- A putter for indices that count from 1 in Lua, and from 0 in C.
local function index_below(count)
   return function(target, key, value, name) target[key] = check.integer(value, name, 1, count) - 1 end
end

local function triples(count, name)
   if count % 3 ~= 0 then fail("%s has %d items, which is not a multiple of 3", name, count) end
   return count / 3
end

--- The vertices are a list of positions, or one flat list of x, y and z.
function refine.mesh(c, options, call)
   call.has_mesh, c.doubles = true, true
   local count
   if type(check.list(options.vertices, "vertices")[1]) == "number" then
      c.vertices, count = put.array("double", put.number, options.vertices, "vertices", call)
      count = triples(count, "vertices")
   else
      c.vertices, count = put.array("wend_vec", put.vec, options.vertices, "vertices", call)
   end
   c.vertex_count = count
   if options.indices ~= nil then
      c.indices, count = put.array("uint32_t", index_below(count), options.indices, "indices", call)
   end
   c.triangle_count = triples(count, options.indices and "indices" or "vertices")
   if options.terrains ~= nil then
      c.terrains = put.array("uint8_t", put.uint8, options.terrains, "terrains", call, c.triangle_count)
   end
end

function refine.polygons(c, options, call)
   local corners = c.vertex_count
   if options.indices ~= nil then
      c.indices, corners = put.array("int32_t", index_below(corners), options.indices, "indices", call)
   end
   if options.sizes == nil then
      c.polygon_count = triples(corners, options.indices and "indices" or "vertices")
   else
      c.sizes, c.polygon_count = put.array("int32_t", put.int32, options.sizes, "sizes", call)
      local total = 0
      for i = 0, c.polygon_count - 1 do
         total = total + check.integer(c.sizes[i], "each of sizes", 3, 2 ^ 31 - 1)
      end
      if total ~= corners then fail("sizes add up to %d, but there are %d corners", total, corners) end
   end
   if options.terrains ~= nil then
      c.terrains = put.array("uint8_t", put.uint8, options.terrains, "terrains", call, c.polygon_count)
   end
end

function refine.callback_options(c) c.has_failed = C.wend_lua_callback_has_failed_relay() end

function refine.canvas(c, options, call)
   if options.node_positions == nil then return end
   if call.map._type ~= "graph" then fail("node_positions is only for a graph") end
   local slots = check.box(nil, call.map).max.x + 1
   c.node_positions = put.array("wend_vec", put.vec, options.node_positions, "node_positions", call, slots)
end

function refine.picture(c, options, call)
   if options.trails == nil then return end
   local trails, count = put.array("wend_vec", put.vec, options.trails, "trails", call)
   if count % 2 ~= 0 then fail("trails needs two positions for each segment") end
   c.trails, c.trail_count = trails, count / 2
end

function refine.save_options(c, options, call)
   if options.attachment == nil then return end
   call.attachment = options.attachment
   c.attachment.bytes, c.attachment.size = check.bytes(call.attachment, "attachment")
end

function refine.load_options(c, options) c.attachment = options.attachment end

local function put_named_cost(target, key, pair, _, call)
   put.text(target[key], "terrain", tostring(pair[1]), "a key of costs", call)
   put.number(target[key], "cost", pair[2], "each of costs")
end

function refine.level_options(c, options, call)
   local costs, rules = {}, options.rules or {}
   for terrain, cost in pairs(check.table(options.costs or {}, "costs")) do
      costs[#costs + 1] = { terrain, cost }
   end
   -- The order of pairs() varies, and must not decide which terrain gets which number.
   table.sort(costs, function(a, b) return tostring(a[1]) < tostring(b[1]) end)
   c.costs, c.cost_count = put.array("wend_named_cost", put_named_cost, costs, "costs", call)
   if options.files ~= nil then
      c.files.read, c.files.context = callbacks.hook("files_read", options.files, "files", call), callbacks.context
   end
   -- Some formats have jumps of their own, which C would keep for a 0.
   if options.navmesh and rules.jump_length == 0 then c.rules.jump_length = -1 end
   if options.navmesh and rules.jump_height == 0 then c.rules.jump_height = -1 end
end

return refine
