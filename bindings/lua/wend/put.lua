-- Fills C structs and arrays from Lua tables.
--
-- A putter, `function(target, key, value, name, call)`, checks one value and stores it as `target[key]`. `call`
-- describes the call that is being prepared: its `map`, its `hooks` and its `error`. Its list part keeps alive
-- whatever the structs point to.
local ffi = require "ffi"
local callbacks = require "wend.callbacks"
local check = require "wend.check"
local fail = require "wend.fail"
local handles = require "wend.handles"
local paths = require "wend.path"

local put = {}

local function pin(call, value)
   call[#call + 1] = value
   return value
end

for _, kind in ipairs { "int8", "uint8", "int32", "uint32", "int64", "uint64", "id", "number", "boolean" } do
   local check_value = check[kind]
   put[kind] = function(target, key, value, name) target[key] = check_value(value, name) end
end

for _, kind in ipairs { "vec", "cell", "place" } do
   local check_value = check[kind]
   put[kind] = function(target, key, value, name, call)
      local x, y, z = check_value(value, name, call.map)
      local c = target[key]
      c.x, c.y, c.z = x, y, z
   end
end

function put.text(target, key, value, name, call) target[key] = pin(call, check.text(value, name)) end

function put.path(target, key, value, name, call) target[key] = paths.pointer(value, name, call) end

--- For an option that refine.lua reads.
function put.later() end

function put.enum(enum)
   return function(target, key, value, name) target[key] = check.enum(enum, value, name) end
end

function put.flags(enum)
   return function(target, key, value, name) target[key] = check.flags(enum, value, name) end
end

function put.handle(class)
   return function(target, key, value, name, call)
      if class == "Mover" then value = handles.mover_of(value) end
      if class == "Search" then value = handles.search_of(value) end
      handles.use(value, class, name, call.map)
      target[key] = pin(call, value)._box[0]
   end
end

function put.callback(callback)
   return function(target, key, value, name, call)
      target[key], target.context = callbacks.hook(callback, value, name, call), callbacks.context
   end
end

-- C takes 0 for the default. These keep an explicit 0 from meaning that.

function put.nonzero(putter)
   return function(target, key, value, name, call)
      if value == 0 then fail("%s cannot be 0; leave it out for the default", name) end
      putter(target, key, value, name, call)
   end
end

--- For a limit whose default is none.
function put.limit(putter)
   local nonzero = put.nonzero(putter)
   return function(target, key, value, name, call)
      if value ~= math.huge then nonzero(target, key, value, name, call) end
   end
end

function put.never(putter)
   return function(target, key, value, name, call)
      if check.number(value, name) < 0 then check.refuse(value, name, "0 or more") end
      putter(target, key, value == 0 and -1 or value, name, call)
   end
end

function put.least(putter)
   return function(target, key, value, name, call) putter(target, key, value == 0 and 1e-30 or value, name, call) end
end

-- Structs ---------------------------------------------------------------------------------------------------------

--- This recurses rather than loops, so that the JIT can compile it as part of the caller's own loop.
local function put_members(members, c, options, name, call, key, value)
   if key == nil then return end
   local putter = members[key]
   if not putter then fail("%s has no option %q; it has %s", name, tostring(key), check.choices(members)) end
   putter(c, key, value, key, call)
   return put_members(members, c, options, name, call, next(options, key))
end

local function require_members(keys, index, options, name)
   local key = keys[index]
   if key == nil then return end
   if options[key] == nil then fail("%s needs %s", name, key) end
   return require_members(keys, index + 1, options, name)
end

local function fill(struct, c, options, name, call)
   put_members(struct.members, c, check.table(options, name), name, call, next(options))
   if struct.required then require_members(struct.required, 1, options, name) end
   if struct.refine then struct.refine(c, options, call) end
   if struct.reports then c.error = put.report(call) end
end

--- Where the call is to write the cause of a failure.
function put.report(call)
   call.error = ffi.new("wend_error")
   return call.error
end

--- Makes a struct from a table.
function put.table(struct, options, name, call)
   local c = pin(call, struct.type())
   fill(struct, c, options, name, call)
   return c
end

--- The same, for a table that may be left out.
function put.options(struct, options, name, call)
   if options == nil and not struct.reports then return nil end
   return (put.table(struct, options == nil and {} or options, name, call))
end

function put.struct(struct)
   return function(target, key, value, name, call) fill(struct, target[key], value, name, call) end
end

function put.pointer(struct)
   return function(target, key, value, name, call) target[key] = put.table(struct, value, name, call) end
end

-- Arrays ----------------------------------------------------------------------------------------------------------

local array_types = setmetatable({}, {
   __index = function(types, item)
      types[item] = ffi.typeof(item .. "[?]")
      return types[item]
   end,
})

--- One place or id may stand for a list of one.
local function is_single(putter, value, map)
   return putter == put.place and check.is_place(value, map) or putter == put.id and type(value) ~= "table"
end

--- Makes an array from a list, which must have `needed` items if that is given. Returns it and its length.
function put.array(item, putter, list, name, call, needed)
   if list ~= nil and is_single(putter, list, call.map) then list = { list } end
   local count = #check.list(list, name)
   if needed and count ~= needed then fail("%s has %d items where %d are needed", name, count, needed) end
   local array, label = pin(call, array_types[item](count)), "each of " .. name
   for i = 1, count do
      if list[i] == nil then fail("%s has a nil at index %d", name, i) end
      putter(array, i - 1, list[i], label, call)
   end
   call.count = count
   return array, count
end

--- Makes an array of one item, or gives nil for nil.
function put.single(item, putter, value, name, call)
   if value == nil then return nil end
   local array = pin(call, array_types[item](1))
   putter(array, 0, value, name, call)
   return array
end

--- For a pointer to an array, whose length is in the member `count_key`.
function put.list(item, putter, count_key)
   return function(target, key, value, name, call)
      local outer = call.count
      target[key], target[count_key] = put.array(item, putter, value, name, call)
      call.count = outer
   end
end

--- For an array in place.
function put.tuple(putter, count)
   return function(target, key, value, name, call)
      if #check.list(value, name) ~= count then fail("%s has %d items where %d are needed", name, #value, count) end
      for i = 1, count do
         putter(target[key], i - 1, value[i], name, call)
      end
   end
end

return put
