function love.conf(t)
   t.identity = "wend-example"
   t.window.title, t.window.width, t.window.height = "Wend", 800, 600
   t.modules.audio, t.modules.sound, t.modules.joystick = false, false, false
end
