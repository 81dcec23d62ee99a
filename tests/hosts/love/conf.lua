function love.conf(t)
  t.window.width, t.window.height = 64, 64
  t.modules.audio = false
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end
