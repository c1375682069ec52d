local support = require "spec.support"

local HOT = [[find find_with_options point set_terrain to_world line_of_sight look field_cost field_next field_direction
   update go pose poses follower several]]

describe("the JIT compiles, with no abort and no stitch, a loop over", function()
   for name in HOT:gmatch("%S+") do
      it(name, function()
         local pipe = io.popen(("luajit '%s/bindings/lua/spec/hot_loop.lua' %s 2>&1"):format(support.root, name))
         assert.equal("compiled\n", pipe:read("*a"))
         pipe:close()
      end)
   end
end)
