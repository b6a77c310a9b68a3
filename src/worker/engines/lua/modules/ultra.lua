-- A dialect for components written for a 3D engine's entities. Its x and z are our x and y; its y,
-- the height, is kept in the prop `elevation`.
local Entity, Vec3, registry = GetMeta("Actor"), Vec3, _R

Abs, Min, Max, Floor, Ceil, Sqrt, Print = math.abs, math.min, math.max, math.floor, math.ceil, math.sqrt, print
function Clamp(value, least, most) return math.max(least, math.min(most, value)) end
function Mix(a, b, t) return a + (b - a) * t end
function Millisecs() return math.floor(time() * 1000 + 0.5) end
function Sign(value) return value > 0 and 1 or value < 0 and -1 or 0 end

-- A step that is NaN, as 0 / 0 gives a mover that is already there, arrives.
function MoveTowards(from, to, step)
  if math.abs(to - from) > step then return from + Sign(to - from) * step end
  return to
end

Vec3.Length, Vec3.Dot, Vec3.Cross, Vec3.Normalize, Vec3.DistanceToPoint = Vec3.length, Vec3.dot, Vec3.cross, Vec3.normalized, Vec3.distance

local function vector(x, y, z) return type(x) == "table" and x or Vec3(x, y, z) end

-- A name serves as an id, since it lasts through a save. Only later namesakes need one made up.
local madeUp, lastId = {}, 0
function Entity:GetUuid()
  if self.removed or find(self.name) == self then return self.name end
  if not madeUp[self] then
    lastId = lastId + 1
    madeUp[self] = self.name .. "#" .. lastId
  end
  return madeUp[self]
end

function Entity:GetComponent(name) return self:component(name) end
function Entity:GetPosition() return Vec3(self.x, self.props.elevation or 0, self.y) end

function Entity:SetPosition(...)
  local to = vector(...)
  self:teleport(to.x, to.z)
  if to.y ~= (self.props.elevation or 0) then self.props.elevation = to.y end
end

function Entity:Translate(...) self:SetPosition(self:GetPosition() + vector(...)) end
function Entity:GetRotation() return Vec3(0, self.heading, 0) end
function Entity:SetRotation(...) self.heading = vector(...).y end
function Entity:Turn(...) self.heading = self.heading + vector(...).y end
function Entity:GetDistance(other) return self:GetPosition():distance(type(other) == "table" and other or other:GetPosition()) end
function Entity:SetColor(...) self.color = Color(...):css() end

function Entity:HasTag(wanted)
  for _, tag in ipairs(self.tags) do
    if tag == wanted then return true end
  end
  return false
end

local scene = setmetatable({}, {
  __index = function(_, key)
    if key ~= "entities" then return nil end
    local entities = nearby(1e150)
    table.insert(entities, 1, self)
    return entities
  end,
})

function scene:GetEntity(id)
  for _, entity in ipairs(self.entities) do
    if entity:GetUuid() == id then return entity end
  end
end

function scene:RemoveEntity(entity) entity:remove() end

local function load(component, saved)
  component.entity = component.actor
  -- Calling a method fires the output of the same name.
  for _, output in ipairs(component.declaration.outputs) do
    local method = component[output]
    if type(method) == "function" then
      component[output] = function(...)
        local result = method(...)
        component:fire(output)
        return result
      end
    end
  end
  for _, property in ipairs(component.declaration.properties) do
    local value = component[property.name]
    saved[property.name] = type(value) == "userdata" and value:GetUuid() or value
  end
  if component.Load then component:Load(saved, nil, scene, 0, nil) end
end

function RegisterComponent(name, class)
  registry[name] = class
  class.load, class.start = load, class.Start
  function class:FireOutputs(output) self:fire(output) end
  function class:GetEntity() return self.entity end
  if class.Update then function class:update() self:Update() end end
  if class.Collide then function class:collide(other) self:Collide(other, other:GetPosition(), Vec3(), 0) end end
  if class.Save then
    function class:save()
      local properties = {}
      self:Save(properties, nil, scene, 0, nil)
      return properties
    end
  end
  if class.Copy then
    function class:copy()
      local fields = self:Copy()
      fields.entity = nil
      return fields
    end
  end
end
