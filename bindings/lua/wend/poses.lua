-- The poses of a whole crowd, read in one call. They stay in C's layout, so that reading them makes no garbage.
local ffi = require "ffi"
local calls = require "wend.generated.calls"
local enums = require "wend.generated.enums"
local results = require "wend.generated.results"
local check = require "wend.check"
local get = require "wend.get"
local handles = require "wend.handles"

---@class wend.Poses
---@field count integer # How many units there were. Each method takes an index from 1 to this.
---@field package _count integer
---@field package _capacity integer
---@field package _ids any
---@field package _poses any
---@field package _map any
local Poses = { _class = "Poses" }
Poses.__index = Poses

local function at(poses, index)
   check.self(poses, Poses, "Poses")
   return (check.index(index, poses._count))
end

--- The array stays alive here, as it would not for a reference to one of its items.
local function vector(poses, index, member)
   local i = at(poses, index)
   local c = poses._poses[i][member]
   local x, y, z = c.x, c.y, c.z
   handles.keep(poses)
   return x, y, z
end

---@param index integer
---@return wend.Id
function Poses:id(index)
   local i = at(self, index)
   return (get.id(self._ids[i]))
end

---@param index integer
---@return number x, number y, number z
function Poses:position(index)
   local x, y, z = vector(self, index, "position")
   return x, y, z
end

---@param index integer
---@return number x, number y, number z
function Poses:velocity(index)
   local x, y, z = vector(self, index, "velocity")
   return x, y, z
end

---@param index integer
---@return number x, number y, number z
function Poses:heading(index)
   local x, y, z = vector(self, index, "heading")
   return x, y, z
end

---@param index integer
---@return wend.Activity
function Poses:activity(index)
   local i = at(self, index)
   local activity = enums.activity.names[self._poses[i].activity]
   handles.keep(self)
   return activity
end

--- The whole pose, as a new table.
---@param index integer
---@return wend.Pose
function Poses:get(index)
   local i = at(self, index)
   if self._map._type == "navmesh" then handles.use(self._map, "Map", "map") end
   local pose = results.pose(self._poses[i], self._map)
   handles.keep(self)
   return pose
end

--- Where every unit is after the last update.
---@param crowd wend.Crowd
---@param into? wend.Poses # An earlier result, to use again.
---@return wend.Poses
return function(crowd, into)
   local count = calls.crowd_units(crowd, nil, nil, 0)
   if into ~= nil and getmetatable(into) ~= Poses then check.refuse(into, "into", "a Poses") end
   local poses = into or setmetatable({ _capacity = -1 }, Poses)
   if count > poses._capacity then
      local capacity = into and count * 2 or count
      poses._ids, poses._poses = ffi.new("wend_id[?]", capacity), ffi.new("wend_pose[?]", capacity)
      poses._capacity = capacity
   end
   poses.count, poses._count, poses._map = count, count, handles.use(crowd, "Crowd", "self")
   calls.crowd_units(crowd, poses._ids, poses._poses, count)
   return poses
end
