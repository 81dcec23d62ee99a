-- Virga for LuaJIT. Each call of virga.h is a method of the first handle that it takes, without the
-- prefix of its name. Its results are returned, and its errors raised.
--
--   local world = require("virga").world{ units = 64, y_down = true }
--   local fire = world:load("fire.toml"):play{ x = 400, y = 500 }
--   fire:set("wind", 2)
--
-- A table stands for a struct. An array comes back as a pointer, counted from 0, and its length.
local ffi = require("ffi")

local declarations = [[@declarations@]]
ffi.cdef(declarations)

local library = package.searchpath("libvirga_lua", package.cpath)
local C = ffi.load(assert(library, "libvirga_lua is not on package.cpath"))

local virga = { C = C, version = ffi.string(C.virga_version()) }

local classes = {}
for _, kind in ipairs({ "world", "effect", "instance", "liquid", "link", "renderer", "builder" }) do
  local class = {}
  class.__index = class
  classes["virga_" .. kind] = class
  virga[kind:gsub("^.", string.upper)] = class
end
local World, Effect, Instance = virga.World, virga.Effect, virga.Instance

local function fail(world)
  error(ffi.string(C.virga_last_error(world.id).text), 3)
end

--- C types by name. Given a name, `ffi.new` would parse it at every call.
local types = setmetatable({}, {
  __index = function(known, name)
    known[name] = ffi.typeof(name)
    return known[name]
  end,
})

local function filled(struct, fields)
  if not fields then return struct end
  for key, value in pairs(fields) do struct[key] = value end
  return struct
end

--- A table of fields as a struct, and a list of tables as an array.
---@param struct string
local function pointed(struct, value)
  if type(value) ~= "table" then return value end
  -- Unlike an initialiser, this is compiled, and it refuses a field that the struct lacks.
  if value[1] == nil then return filled(types[struct](), value) end
  if type(value[1]) == "table" then return types[struct .. "[?]"](#value, value) end
  return types[struct](value)
end

--- The Lua that gives out the result `slot[0]`, of this C type.
---@param slot string
---@param type string
---@return string
local function result(slot, type)
  local value = slot .. "[0]"
  if classes[type] then
    return ("setmetatable({ world = world, id = types[%q](%s), bits = cast(types['uint64_t*'], %s)[0] }, classes.%s)")
      :format(type, value, slot, type)
  elseif type == "size_t" then
    return "tonumber(" .. value .. ")"
  elseif declarations:find("typedef struct " .. type .. " {", 1, true) then
    return ("types[%q](%s)"):format(type, value)
  end
  return value
end

--- Adds the method for one function. It is written out and compiled, so a call does no more work
--- than one written by hand.
---@param name string
---@param parameters string
local function bind(name, parameters)
  local owner, taken, passed, slots, results = "virga_world", { "self" }, {}, {}, {}
  local i, callee = 0, "virga_" .. name
  for parameter in parameters:gsub("%s+", " "):gmatch(" ?([^,]+)") do
    i = i + 1
    local type, own = parameter:match("^(.-) ?[%w_]+$") or "", "_" .. i
    if i == 1 then
      passed[i] = "world.id"
    elseif i == 2 and classes[type] then
      owner, passed[i] = type, "self.id"
      -- LuaJIT compiles no call that takes a struct, and these ABIs pass a handle as they do a number.
      if ffi.abi("64bit") then
        callee, passed[i] = "virga_quick_" .. name, "self.bits"
        ffi.cdef(("virga_status %s(%s) __asm__(\"virga_%s\");"):format(callee,
          (parameters:gsub(type .. " ", "uint64_t ", 1)), name))
      end
    elseif type:find("%*%*$") or (type:find("%*$") and not type:find("^const") and type ~= "void*") then
      slots[#slots + 1] = ("local %s = types[%q]()"):format(own, type:sub(1, -2) .. "[1]")
      results[#results + 1], passed[i] = result(own, type:sub(1, -2)), own
    elseif type:find("^const virga_") then
      taken[#taken + 1], passed[i] = own, ("pointed(%q, %s)"):format(type:sub(7, -2), own)
    else
      taken[#taken + 1], passed[i] = own, classes[type] and own .. ".id" or own
    end
  end
  local source = ([[
    local C, types, cast, fail, pointed, classes = ...
    %s
    return function(%s)
      local world = self.world
      if C.%s(%s) ~= 0 then fail(world) end
      return %s
    end]]):format(table.concat(slots, "\n"), table.concat(taken, ", "), callee,
    table.concat(passed, ", "), table.concat(results, ", "))
  local short = name:gsub("^" .. owner:sub(7) .. "_", "")
  classes[owner][short] = assert(load(source, "=virga_" .. name))(C, types, ffi.cast, fail, pointed, classes)
end

for name, parameters in declarations:gmatch("virga_status virga_([%w_]+)%((virga_world%* [^;]*)%);") do
  bind(name, parameters)
end

-- What follows spares Lua the C way of giving defaults, places and lists.

local function release(pointer)
  C.virga_world_destroy(ffi.new("virga_world*[1]", pointer))
end

---@param def? table Fields of `virga_world_def`.
function virga.world(def)
  local pointer = C.virga_world_create(filled(C.virga_default_world_def(), def))
  assert(pointer ~= nil, "out of memory")
  local world = setmetatable({ id = ffi.gc(pointer, release) }, World)
  world.world = world
  return world
end

--- Frees it now, rather than when it is collected. Later calls raise an error.
function World:destroy()
  if self.id then release(ffi.gc(self.id, nil)) end
  self.id = nil
end

local add_liquid = World.add_liquid
function World:add_liquid(name, def)
  return add_liquid(self, name, filled(C.virga_default_liquid_def(), def))
end

local liquid_create = World.liquid_create
function World:liquid_create(def)
  return liquid_create(self, filled(C.virga_default_liquid_def(), def))
end

local builder_create = World.builder_create
function World:builder_create(def)
  return builder_create(self, filled(C.virga_default_builder_def(), def))
end

local place = ffi.new("virga_transform")

--- `angle` is in radians, from +x towards +y.
local function at(x, y, angle, scale, z)
  local position, rotation, half = place.position, place.rotation, (angle or 0) / 2
  position.x, position.y, position.z, place.scale = x or 0, y or 0, z or 0, scale or 1
  rotation.z, rotation.w = math.sin(half), math.cos(half)
  return place
end

local play = Effect.play
local placing = { x = true, y = true, z = true, angle = true, scale = true }
---@param def? table `x`, `y`, `z`, `angle`, `scale` and `seed`, and fields of `virga_play_def`.
function Effect:play(def)
  def = def or {}
  local given = C.virga_default_play_def()
  given.place, given.has_seed = at(def.x, def.y, def.angle, def.scale, def.z), def.seed ~= nil
  for key, value in pairs(def) do
    if not placing[key] then given[key] = value end
  end
  return play(self, given)
end

for _, name in ipairs({ "move", "teleport" }) do
  local raw = Instance[name]
  --- Takes x, y, angle, scale and z, or a `virga_transform`.
  Instance[name] = function(self, x, y, angle, scale, z)
    return raw(self, type(x) == "number" and at(x, y, angle, scale, z) or x)
  end
end

local set, numbers = Instance.set, ffi.new("float[4]")
--- Takes one to four numbers.
function Instance:set(param, a, b, c, d)
  numbers[0], numbers[1], numbers[2], numbers[3] = a, b or 0, c or 0, d or 0
  return set(self, param, numbers, d and 4 or c and 3 or b and 2 or 1)
end

function Instance:finished()
  return C.virga_finished(self.world.id, self.id)
end

-- Shapes.

function virga.circle(x, y, radius)
  return ffi.new("virga_shape", { type = C.VIRGA_CIRCLE, center = { x, y }, radius = radius })
end

--- About its centre.
function virga.rectangle(x, y, width, height)
  return ffi.new("virga_shape",
    { type = C.VIRGA_RECTANGLE, center = { x, y }, size = { width, height } })
end

-- A pointer in a struct does not keep its array from being collected.
local points_of = setmetatable({}, { __mode = "k" })

local function through(type, list, loop)
  local points = ffi.new("float[?]", #list, list)
  local shape = ffi.new("virga_shape", { type = type, points = ffi.cast("virga_vec2*", points),
    point_count = #list / 2, loop = loop or false })
  points_of[shape] = points
  return shape
end

---@param list number[] x, y, x, y and so on.
function virga.polygon(list) return through(C.VIRGA_POLYGON, list) end

---@param list number[]
---@param loop? boolean
function virga.chain(list, loop) return through(C.VIRGA_CHAIN, list, loop) end

return virga
