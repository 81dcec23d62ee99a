function love.conf(t)
  t.window.width, t.window.height = 64, 64
  t.modules.audio = false
end
