function love.conf(t)
  t.window.title = "Virga in LÖVE"
  t.window.width, t.window.height = 640, 480
  t.modules.audio = false
end
