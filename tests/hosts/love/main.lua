local virga = require("virga_love")

local function near(value, wanted, tolerance)
  assert(math.abs(value - wanted) <= tolerance, ("%g is not %g"):format(value, wanted))
end

local function raises(pattern, ...)
  local passed, message = pcall(...)
  assert(not passed and message:find(pattern), message)
end

local dot = [=[
[params]
place = [0, 0]
[[layer]]
type = "particles"
bursts = [{ count = 1 }]
life = 9
position = "place"
size = 0.5
texture = "disc"
color = "#00ff00"
]=]

local function errors_name_their_cause()
  local world = virga.world()
  raises("missing.toml", world.load, world, "missing.toml")
  raises("x.toml:2:", world.load_source, world, { text = "[[layer]]\ntype = 3", path = "x.toml" })
  local instance = world:load_source({ text = dot }):play()
  raises("'place'", instance.set, instance, "plaec", 1, 2)
  local builder, camera = world:builder_create(), virga.C.virga_camera_pixels(8, 8)
  raises("'hieght'", builder.build, builder, camera, { width = 8, hieght = 8 })
  world:advance(0.1)
  assert(builder:build(camera, { width = 8, height = 8 }).vertex_count == 4)
  instance:remove()
  assert(instance:finished())
  raises("gone", instance.move, instance, 1, 2)
  world:destroy()
  raises("null", world.advance, world, 1)
end

local function draws_through_the_transform_into_a_canvas()
  local world = virga.world({ units = 8 })
  local instance = world:load_source({ text = dot }):play({ x = 4, y = 16, seed = 3 })
  instance:set("place", 0, 1)
  world:advance(0.1)
  local particles, count = instance:read()
  assert(count == 1 and particles[0].position.x == 4 and particles[0].position.y == 8)

  local canvas = love.graphics.newCanvas(64, 32)
  canvas:renderTo(function()
    love.graphics.push()
    love.graphics.translate(50, 2)
    love.graphics.rotate(math.pi / 2)
    love.graphics.scale(2)
    world:draw()
    love.graphics.pop()
    love.graphics.setColor(1, 0, 0)
    love.graphics.rectangle("fill", 0, 0, 4, 4)
  end)
  local pixels = canvas:newImageData()
  near(select(2, pixels:getPixel(50 - 16, 2 + 8)), 1, 0.01)
  near(select(4, pixels:getPixel(50 - 16, 31 - 10)), 0, 0)
  near(pixels:getPixel(1, 1), 1, 0)
  world:destroy()
end

-- A plank whose shape lies off its body's origin, and which starts askew.
local function a_plank_floats_level_as_archimedes_says()
  love.physics.setMeter(50)
  local physics = love.physics.newWorld(0, 500)
  love.physics.newFixture(love.physics.newBody(physics),
    love.physics.newChainShape(false, 0, -200, 0, 100, 200, 100, 200, -200))
  local plank = love.physics.newBody(physics, 70, 5, "dynamic")
  love.physics.newFixture(plank, love.physics.newRectangleShape(30, 0, 80, 20), 0.5)
  plank:setAngle(0.3)
  local world = virga.world({ units = 50 })
  local water = world:add_liquid("pool", { spacing = 3, gravity = { 0, 500 } })
  local link = water:link(physics)
  water:fill(virga.polygon({ 0, 40, 200, 40, 200, 100, 0, 100 }))
  local depth, angle = 0, 0
  for tick = 1, 420 do
    link:step()
    if tick == 100 then collectgarbage() end
    if tick > 300 then
      depth, angle = depth + select(2, plank:getWorldCenter()) / 120, angle + plank:getAngle() / 120
    end
  end
  near(depth, 100 - (water:measure().area + 0.5 * 80 * 20) / 200, 1.5)
  near(angle, 0, 0.05)
  world:destroy()
end

errors_name_their_cause()
draws_through_the_transform_into_a_canvas()
a_plank_floats_level_as_archimedes_says()
love.event.quit(0)
