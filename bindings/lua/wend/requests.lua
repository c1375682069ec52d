-- Overlays, and the queues and batches that answer many queries.
local calls = require "wend.generated.calls"
local fail = require "wend.fail"
local handles = require "wend.handles"

---@class wend.Map
local Map = handles.class("Map")

---Temporary obstacles and costs for a query.
---@class wend.Overlay
local Overlay = handles.class("Overlay")

Map.overlay = calls.overlay_create
Overlay.set = calls.overlay_set
Overlay.add = calls.overlay_add
Overlay.paste_costs = calls.overlay_paste_costs
Overlay.ignore = calls.overlay_ignore
Overlay.clear = calls.overlay_clear

-- The queues that have had a request with an overlay. C reads that overlay until the request is answered.
local queues = setmetatable({}, { __mode = "k" })

--- Frees the overlay now. This is an error while a queue holds a request with it.
function Overlay:destroy()
   for queue in pairs(queues) do
      for _, overlay in pairs(queue._overlays) do
         if overlay == self and queue._box[0] ~= nil then fail("this Overlay is in use by a request in a queue") end
      end
   end
   handles.destroy(self)
end

---Shares a budget for each frame among many queries.
---@class wend.Queue
---@field package _overlays? table<wend.Id, wend.Overlay>
local Queue = handles.class("Queue")

Map.queue = calls.queue_create
Queue.destroy = handles.destroy
Queue.update = calls.queue_update
Queue.pending = calls.queue_pending

---@param request wend.Request
---@return wend.Id
function Queue:add(request)
   local id = calls.queue_add(self, request)
   if request.query and request.query.overlay then
      self._overlays, queues[self] = self._overlays or {}, true
      self._overlays[id] = request.query.overlay
   end
   return id
end

--- Drops a request or its answer. Returns false if it is gone already.
---@param id wend.Id
---@return boolean
function Queue:cancel(id)
   local status = calls.queue_cancel(self, id)
   if self._overlays then self._overlays[id] = nil end
   return status == "ok"
end

--- Takes the oldest answer, or gives nil. A mistake in a request shows as a status such as "error_off_map".
---@return wend.Answer?
function Queue:take()
   local taken, path, status, expanded, id, tag = calls.queue_take(self)
   if not taken then return nil end
   if self._overlays then self._overlays[id] = nil end
   return { id = id, tag = tag, status = status, path = path, expanded = expanded }
end

--- For a loop that takes every answer: `for answer in queue:answers() do`.
---@return fun(queue: wend.Queue): wend.Answer?
---@return wend.Queue
function Queue:answers() return Queue.take, self end

---Answers a list of requests in one call.
---@class wend.Batch
local Batch = handles.class("Batch")

Map.batch = calls.batch_create
Batch.destroy = handles.destroy
Batch.find = calls.batch_find
