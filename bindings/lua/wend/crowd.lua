-- Units that move: a follower walks one path, and a crowd finds and walks many.
local ffi = require "ffi"
local calls = require "wend.generated.calls"
local enums = require "wend.generated.enums"
local structs = require "wend.generated.structs"
local check = require "wend.check"
local fail = require "wend.fail"
local get = require "wend.get"
local handles = require "wend.handles"

---@class wend.Map
local Map = handles.class("Map")
---@class wend.Mover
local Mover = handles.class("Mover")

---@class wend.Follower
local Follower = handles.class("Follower")

Mover.follower, Map.follower = calls.follower_create, calls.follower_create
Follower.destroy = handles.destroy
Follower.update = calls.follower_update
Follower.pose = calls.follower_pose

--- Gives it a path, which is copied. It takes a query's results as they are: `follower:set_path(map:find(a, b))`.
---@param path wend.Path?
---@param arrival_radius? number|wend.Status
---@return wend.Status
function Follower:set_path(path, arrival_radius)
   if enums.status.values[arrival_radius] then
      if path == nil then fail("there is no path to follow: the query's status is %q", arrival_radius) end
      arrival_radius = nil
   end
   return (calls.follower_set_path(self, path --[[@as wend.Path]], arrival_radius --[[@as number?]]))
end

--- The index of the last point of the path that it has reached, or 0.
---@return integer
function Follower:point() return calls.follower_point(self) + 1 end

---A crowd keeps alive the fields and overlays that its units may still read.
---@class wend.Crowd
---@field package _fields table<wend.Id, wend.Field>
---@field package _overlays table<wend.Id, table<wend.Overlay, true>>
---@field package _restored? table[]
local Crowd = handles.class("Crowd")

---@param options? wend.CrowdOptions
---@return wend.Crowd
function Map:crowd(options)
   local crowd = calls.crowd_create(self, options)
   crowd._fields, crowd._overlays = {}, {}
   return crowd
end

Crowd.destroy = handles.destroy
Crowd.update = calls.crowd_update
Crowd.events = calls.crowd_events
Crowd.stats = calls.crowd_get_stats
Crowd.poses = require "wend.poses"
Crowd.save = calls.crowd_save

Crowd.add = calls.unit_add
Crowd.go = calls.unit_go
Crowd.chase = calls.unit_chase
Crowd.stop = calls.unit_stop
Crowd.hold = calls.unit_hold
Crowd.set_speed = calls.unit_set_speed
Crowd.set_immovable = calls.unit_set_immovable
Crowd.options = calls.unit_get_options
Crowd.teleport = calls.unit_teleport
Crowd.drive = calls.unit_drive
Crowd.knock_back = calls.unit_knock_back
Crowd.pose = calls.unit_pose
Crowd.plan = calls.unit_plan
Crowd.route = calls.unit_route

--- Changes the options that are given, and keeps the others. `false` gives an option its default again.
---@param unit wend.Id
---@param changes wend.UnitOptions|table<string, false>
function Crowd:set_options(unit, changes)
   local options = calls.unit_get_options(self, unit)
   for key, value in pairs(check.table(changes, "options")) do
      -- A misspelt name stays, so that it is refused.
      if value == false and structs.unit_options.members[key] then value = nil end
      options[key] = value
   end
   calls.unit_set_options(self, unit, options)
end

--- Removes a unit. Units that chase it stop.
---@param unit wend.Id
function Crowd:remove(unit)
   calls.unit_remove(self, unit)
   self._fields[unit], self._overlays[unit] = nil, nil
end

--- Has a unit follow a flow or a flee field, which the game keeps up to date.
---@param unit wend.Id
---@param field wend.Field
function Crowd:flow(unit, field)
   calls.unit_flow(self, unit, field)
   self._fields[unit] = field
end

--- Gives one order to a unit or to a list of them. Its target is a `place`, a `position`, a `unit` or `points`.
---@param units wend.Id|wend.Id[]
---@param order wend.OrderOptions
function Crowd:order(units, order)
   calls.crowd_order(self, units, order)
   if not order.overlay then return end
   for _, unit in ipairs(type(units) == "table" and units or { units }) do
      local overlays = (order.queue or order.patrol) and self._overlays[unit] or {}
      overlays[order.overlay], self._overlays[unit] = true, overlays
   end
end

---@return integer
function Crowd:count() return calls.crowd_units(self, nil, nil, 0) end

--- The ids of all the units.
---@return wend.Id[]
function Crowd:units()
   local count = Crowd.count(self)
   local ids = ffi.new("wend_id[?]", count)
   calls.crowd_units(self, ids, nil, count)
   return get.list(ids, count, get.id)
end

--- The units that pass a filter, nearest first.
---@param filter wend.UnitFilter
---@param limit? integer # The default is all of them.
---@return wend.Id[]
function Crowd:find_units(filter, limit)
   limit = check.int64(limit or math.huge, "limit")
   if limit < 0 then check.refuse(limit, "limit", "0 or more") end
   return calls.crowd_find_units(self, filter, math.min(limit, Crowd.count(self)))
end

--- Replaces the units and options by saved ones. `parts` lists what it did for Crowd:save(), in the same order.
---@param bytes string
---@param parts? wend.CrowdParts
function Crowd:restore(bytes, parts)
   calls.crowd_restore(self, parts, bytes)
   self._fields, self._overlays, self._restored = {}, {}, {}
   for _, list in pairs(parts or {}) do
      for _, part in ipairs(list) do
         table.insert(self._restored, part)
      end
   end
end
