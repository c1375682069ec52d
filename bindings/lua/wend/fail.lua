-- Raises an error at the line that called the module, however deep inside it the mistake was found.
local folder = debug.getinfo(1, "S").source:match("^(.*[/\\])") or "@"

local function is_ours(frame)
   return frame.what == "C" or frame.source:sub(1, #folder) == folder
end

---@param format string
return function(format, ...)
   local level, frame = 2, debug.getinfo(2, "S")
   while frame and is_ours(frame) do
      level = level + 1
      frame = debug.getinfo(level, "S")
   end
   error("wend: " .. format:format(...), level)
end
