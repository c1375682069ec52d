-- Finding paths. A map has these methods too, through a search of its own.
--
-- A query gives a path, its status, and how many nodes were expanded. Where there is no path, the first is nil.
local calls = require "wend.generated.calls"
local callbacks = require "wend.callbacks"
local check = require "wend.check"
local handles = require "wend.handles"
local paths = require "wend.path"

---@class wend.Map
local Map = handles.class("Map")
---@class wend.Search
local Search = handles.class("Search")

Map.search = calls.search_create
Search.destroy = handles.destroy
Search.bytes = calls.search_bytes

Search.find, Map.find = calls.find, calls.find
Search.find_any, Map.find_any = calls.find_any, calls.find_any
Search.find_match, Map.find_match = calls.find_match, calls.find_match
Search.find_random, Map.find_random = calls.find_random, calls.find_random
Search.repair, Map.repair = calls.path_repair, calls.path_repair
Search.would_block, Map.would_block = calls.would_block, calls.would_block

Search.begin = calls.search_begin
Search.step = calls.search_step
Search.cancel = calls.search_cancel

--- The cost from each start to each goal, as `costs[start][goal]`, with math.huge where there is no path.
---@param search wend.Search|wend.Map
---@param starts wend.AnyPlace[]
---@param goals wend.AnyPlace[]
---@param query? wend.Query
---@return number[][]?, string?
local function find_costs(search, starts, goals, query)
   local costs, status = calls.find_costs(search, starts, goals, query)
   if not costs then return nil, status end
   local rows, width = {}, check.is_place(goals, handles.search_of(search)._map) and 1 or #goals
   for i, cost in ipairs(costs) do
      local row, column = math.ceil(i / width), (i - 1) % width + 1
      rows[row] = rows[row] or {}
      rows[row][column] = cost
   end
   return rows
end

--- The nearest `limit` places that match, in order of cost; their costs; and the status.
---@param search wend.Search|wend.Map
---@param start wend.AnyPlace
---@param match wend.Match
---@param limit integer
---@param query? wend.Query
---@return wend.Place[], number[], wend.Status
local function find_matches(search, start, match, limit, query)
   return calls.find_matches(search, start, match, query, check.integer(limit, "limit", 1, 2 ^ 24))
end

Search.find_costs, Map.find_costs = find_costs, find_costs
Search.find_matches, Map.find_matches = find_matches, find_matches

--- Sets a function that this search calls for each node that it expands, or with nil removes it.
---@param trace? fun(step: wend.TraceStep)
function Search:trace(trace)
   calls.search_trace(self, trace)
   self._hooks = trace and { trace = trace } or nil
end

--- Draws the open and closed sets of the last query. A trace may call this on its own search.
---@param canvas wend.Canvas
function Search:draw(canvas)
   callbacks.lend_if_tracing(self, calls.draw_search, canvas)
end

---@class wend.Path
local Path = paths.methods

--- Whether the path can still be followed from its point `first`, at no higher cost. If not, it also gives the index
--- of the first invalid step. Of `query`, only the mover and the overlay are used.
---@param first? integer # The default is 1. It may be what Follower:point() gives.
---@param query? wend.Query
---@return boolean, integer?
function Path:check(first, query)
   first = check.integer(first or 1, "first", 0, 2 ^ 31 - 1)
   local invalid, status = calls.path_check(paths.map_of(self), self, first - 1, query)
   if status == "ok" then return true end
   return false, invalid + 1
end

---Places that the game keeps from one query to the next, for the `set` of a match.
---@class wend.GoalSet
local GoalSet = handles.class("GoalSet")

Map.goal_set = calls.goal_set_create
GoalSet.destroy = handles.destroy
GoalSet.add = calls.goal_set_add
GoalSet.remove = calls.goal_set_remove
GoalSet.clear = calls.goal_set_clear
GoalSet.count_at = calls.goal_set_count_at
GoalSet.size = calls.goal_set_size
