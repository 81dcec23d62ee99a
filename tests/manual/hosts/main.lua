love.physics.setMeter(64)
local physics = love.physics.newWorld(0, 640)

-- SNIPPET c-and-lua.md: virga_love

function love.run()
  for _ = 1, 3 do
    love.update(1 / 60)
    love.draw()
  end
  assert(select(2, torch:read()) > 0 and select(2, water:positions()) > 1000)
  return function() return 0 end
end
