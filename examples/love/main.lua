-- A torch on a raft. Click to drop crates, and hold the right button to pour.
--
--   LUA_PATH='build/lua/?.lua' LUA_CPATH='build/lua/?.so' love examples/love
local virga = require("virga_love")

local world, water, link, physics, raft, torch
local crates = {}

local function add_box(x, y, width, height, density)
  local body = love.physics.newBody(physics, x, y, "dynamic")
  local fixture = love.physics.newFixture(body, love.physics.newRectangleShape(width, height), density)
  crates[#crates + 1] = fixture
  return body
end

function love.load()
  love.graphics.setBackgroundColor(0.06, 0.09, 0.16)
  love.physics.setMeter(64)
  physics = love.physics.newWorld(0, 640)
  local tank = love.physics.newChainShape(false, 0, -480, 0, 480, 640, 480, 640, -480)
  love.physics.newFixture(love.physics.newBody(physics), tank)
  raft = add_box(320, 240, 150, 28, 0.4)

  world = virga.world({ units = 64 })
  torch = world:load("torch.toml"):play({ x = 320, y = 190 })
  water = world:add_liquid("sea", { spacing = 5, gravity = { 0, 640 } })
  link = water:link(physics)
  water:fill(virga.rectangle(320, 400, 640, 160))
  world:prepare()
end

function love.mousepressed(x, y, button)
  if button == 1 then add_box(x, y, 40, 40, 0.6) end
end

function love.update(dt)
  if love.mouse.isDown(2) then
    water:fill(virga.circle(love.mouse.getX(), love.mouse.getY(), 14), { velocity = { 0, 250 } })
  end
  link:update(dt)
  torch:move(raft:getWorldPoint(0, -60))
  world:advance(dt)
end

function love.draw()
  love.graphics.setColor(0.4, 0.26, 0.14)
  love.graphics.polygon("fill", raft:getWorldPoints(-3, 0, -4, -58, 4, -58, 3, 0))
  love.graphics.setColor(0.72, 0.5, 0.26)
  for _, fixture in ipairs(crates) do
    love.graphics.polygon("fill", fixture:getBody():getWorldPoints(fixture:getShape():getPoints()))
  end
  world:draw()
  love.graphics.setColor(1, 1, 1)
  love.graphics.print("Click to drop a crate. Hold the right button to pour.", 12, 10)
end
