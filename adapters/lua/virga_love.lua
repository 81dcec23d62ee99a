-- Virga in LÖVE 11: in pixels with y down, with the game's own files, transform and physics.
--
--   local world = require("virga_love").world()
--   local fire = world:load("fire.toml"):play{ x = 400, y = 500 }
--   function love.update(dt) world:advance(dt) end
--   function love.draw() world:draw() end
local ffi = require("ffi")
local virga = require("virga")
local C = virga.C

ffi.cdef("virga_gl_function SDL_GL_GetProcAddress(const char* name);")
local sdl = ffi.os == "Windows" and ffi.load("SDL2") or ffi.C

local last_read -- Kept from the collector until Virga has copied it.

local host = ffi.new("virga_host", {
  read_file = function(_, path, size)
    last_read = love.filesystem.newFileData(ffi.string(path))
    size[0] = last_read and last_read:getSize() or 0
    return last_read and last_read:getFFIPointer()
  end,
  log = function(_, warning) print(ffi.string(warning.text)) end,
})

-- Compiled code may not call C that calls Lua back.
for _, name in ipairs({ "load", "load_source", "import", "reload_changed" }) do
  jit.off(virga.World[name])
end
jit.off(virga.Effect.reload)
jit.off(virga.Renderer.draw)
jit.off(virga.Renderer.prepare)

local virga_love = setmetatable({}, { __index = virga })

---@param def? table Fields of `virga_world_def`. `units` is pixels a metre, by default 64.
function virga_love.world(def)
  local whole = { units = 64, y_down = true, linear = love.graphics.isGammaCorrect(), host = host }
  for key, value in pairs(def or {}) do whole[key] = value end
  return virga.world(whole)
end

local function renderer_of(world)
  world.renderer = world.renderer or world:renderer_create({ load = sdl.SDL_GL_GetProcAddress })
  return world.renderer
end

--- Compiles now what the loaded effects need, rather than at their first draw.
function virga.World:prepare()
  renderer_of(self):prepare()
end

--- Draws through the present transform, into the screen or the present canvas.
---@param def? table Fields of `virga_draw_def`.
function virga.World:draw(def)
  local g = love.graphics
  local canvas = g.getCanvas()
  while type(canvas) == "table" do canvas = canvas[1] end
  local camera = C.virga_camera_pixels((canvas or g).getDimensions(canvas))
  local view, projection = camera.view, camera.projection
  local x, y = g.transformPoint(0, 0)
  -- Long steps lose fewer digits.
  local ax, ay = g.transformPoint(1024, 0)
  local bx, by = g.transformPoint(0, 1024)
  local transform = { (ax - x) / 1024, (ay - y) / 1024, (bx - x) / 1024, (by - y) / 1024, x, y }
  local a, b, c, d, e, f = view[0], view[1], view[4], view[5], view[12], view[13]
  for i, column in ipairs({ 0, 4, 12 }) do
    local u, v, w = transform[2 * i - 1], transform[2 * i], i == 3 and 1 or 0
    view[column], view[column + 1] = a * u + c * v + e * w, b * u + d * v + f * w
  end
  -- A canvas has its top row first.
  if canvas then projection[5], projection[13] = -projection[5], -projection[13] end
  g.flushBatch()
  renderer_of(self):draw(camera, def)
end

-- Physics.

local Link = {}
Link.__index = Link

--- Makes the liquid meet every body of a `love.physics` world. The link then steps both.
---@param physics love.World
---@param water_density? number A fixture of this density just floats. By default 1.
function virga.Liquid:link(physics, water_density)
  self:set_host_ticks(true)
  local link = setmetatable({
    liquid = self, physics = physics, tick = self:get_state().tick, ahead = 0, keys = 0,
    meter = love.physics.getMeter(), known = setmetatable({}, { __mode = "k" }), room = 0,
    link = self:link_create(love.physics.getMeter(), water_density or 1),
  }, Link)
  link:push()
  return link
end

--- A fixture's shape, in metres.
function Link:describe(fixture)
  local shape = fixture:getShape()
  local round = shape:getType() == "circle"
  local list = round and { shape:getPoint() } or { shape:getPoints() }
  local points = ffi.new("float[?]", #list)
  for i, value in ipairs(list) do points[i - 1] = value / self.meter end
  self.keys = self.keys + 1
  return { points = points, shape = ffi.new("virga_link_shape", {
    key = self.keys, points = ffi.cast("virga_vec2*", points), point_count = #list / 2,
    radius = round and shape:getRadius() / self.meter or 0, line = shape:getType() == "chain",
  }) }
end

--- What is kept of a body: its key, and its shapes, each described when it is first seen.
function Link:know(body)
  local known = self.known[body]
  if not known then
    self.keys = self.keys + 1
    known = { key = self.keys, fixtures = setmetatable({}, { __mode = "k" }), room = 0 }
    self.known[body] = known
  end
  local fixtures = body:getFixtures()
  if #fixtures > known.room then
    known.shapes, known.room = ffi.new("virga_link_shape[?]", #fixtures), #fixtures
  end
  known.count, known.held = 0, fixtures
  for _, fixture in ipairs(fixtures) do
    if not fixture:isSensor() then
      known.fixtures[fixture] = known.fixtures[fixture] or self:describe(fixture)
      known.shapes[known.count] = known.fixtures[fixture].shape
      known.count = known.count + 1
    end
  end
  return known
end

--- Tells the liquid where the bodies are. Call it before a fill that should leave room for new ones.
function Link:push()
  local all, meter = self.physics:getBodies(), self.meter
  if #all > self.room then self.list, self.room = ffi.new("virga_link_body[?]", 2 * #all), 2 * #all end
  self.bodies = {}
  for _, body in ipairs(all) do
    if body:isActive() then
      local known, row = self:know(body), self.list[#self.bodies]
      self.bodies[#self.bodies + 1] = body
      local x, y = body:getPosition()
      local vx, vy = body:getLinearVelocity()
      local cx, cy, mass, inertia = body:getMassData()
      row.key, row.shapes, row.shape_count = known.key, known.shapes, known.count
      row.position.x, row.position.y, row.angle = x / meter, y / meter, body:getAngle()
      row.velocity.x, row.velocity.y, row.spin = vx / meter, vy / meter, body:getAngularVelocity()
      -- Box2D gives the inertia about the body's origin.
      inertia = math.max(inertia - mass * (cx * cx + cy * cy), 0) / (meter * meter)
      row.mass.mass, row.mass.inertia = mass, body:isFixedRotation() and 0 or inertia
      row.mass.center.x, row.mass.center.y = cx / meter, cy / meter
    end
  end
  self.link:push(self.list, #self.bodies)
end

--- One tick of the liquid, and one as long of the physics.
function Link:step()
  self:push()
  self.liquid:step()
  local forces, count = self.link:pull()
  local meter = self.meter
  for i = 0, count - 1 do
    local push = forces[i]
    local body = self.bodies[tonumber(push.body) + 1]
    body:applyForce(push.force.x * meter, push.force.y * meter, push.wake)
    body:applyTorque(push.torque * meter * meter, push.wake)
  end
  self.physics:update(self.tick)
end

--- Runs the steps that are due. Call it in place of the physics world's `update`.
---@param dt number
function Link:update(dt)
  -- A slow frame must not make the next slower still.
  self.ahead = math.min(self.ahead + dt, 4 * self.tick)
  while self.ahead >= self.tick do
    self.ahead = self.ahead - self.tick
    self:step()
  end
end

return virga_love
