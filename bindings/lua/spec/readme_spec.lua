local support = require "spec.support"

it("runs each program in the README, which prints the text below it", function()
   local readme, count = support.read(support.root .. "/bindings/lua/README.md"), 0
   for program, expected in readme:gmatch("```lua\n(.-)```\n\n```text\n(.-)```") do
      local lines = {}
      local function print(...) lines[#lines + 1] = table.concat({ ... }, "\t") .. "\n" end
      setfenv(assert(loadstring(program)), setmetatable({ print = print }, { __index = _G }))()
      assert.equal(expected, table.concat(lines))
      count = count + 1
   end
   assert.is_true(count > 0)
   assert.equal(select(2, readme:gsub("```lua", "")), count)
end)
