-- The keys of structs, and what tells the case of an enum or a union in JSON.
local wire = ...

local Scanner = wire.class("Scanner")
local Keys = wire.class("Keys")

--- Each key has its other spellings with it. Any other key is "ignored", "kept" or "refused".
function Keys:init(spellings, forbidden, undeclared)
  self.spellings, self.undeclared, self.indices = spellings, undeclared, {}
  for index, own in ipairs(spellings) do
    for _, key in ipairs(own) do self.indices[key] = index - 1 end
  end
  for _, key in ipairs(forbidden) do self.indices[key] = #spellings end
end

local Members = wire.record("Members", nil, "input", "keys", "is_array", "has_more", "expected", "seen")

function Scanner:members(keys) return Members(self, keys, false, self:open("{"), wire.take_expected_keys(), {}) end

function Scanner:elements(keys) return Members(self, keys, true, self:open("["), wire.take_expected_keys(), {}) end

function Members.kept() return {count = 0} end

--- Moves to the value of the next field, and deals with those on the way that no field takes.
function Members:next()
  for place in self.has_more do
    if self[self.is_array and "take_element" or "take_member"](self, self.input, place) then return true end
  end
  return false
end

function Members:take_element(input, place)
  self.index = place
  if #(self.keys.spellings[place + 1] or {}) > 0 then return true end
  if self.keys.undeclared == "refused" then
    error(wire.out_of_range("more", "at most " .. wire.counted(place, "element"), input:start_of_value()))
  end
  wire.show_undeclared(input, "[" .. place .. "]", input:start_of_value(), input:any_value())
end

function Members:take_member(input)
  local key, start = input:key(), input.string_start
  local function unwanted(code, verdict) return wire.key_fault(code, key, start, "a declared key", "the key %s " .. verdict) end
  self.index = self.keys.indices[key]
  if self.index == #self.keys.spellings then error(unwanted("forbidden-key", "is not allowed here")) end
  if not self.index and self.keys.undeclared == "refused" then error(unwanted("undeclared-key", "is not declared")) end
  if self.seen[self.index or key] then error(wire.duplicate_key(key, start)) end
  self.seen[self.index or key] = true
  if self.index then return true end
  if self.expected and not self.expected[key] then wire.warn(input, unwanted("undeclared-key", "is not declared")) end
  wire.show_undeclared(input, wire.key_step(key), input:start_of_value(), wire.under_key(key, input.any_value, input))
end

local Constant = wire.class("Constant")

function Constant:init(json) self.json = json end

--- The next value in one spelling.
local function normal_form(input)
  if input:is_at_item() then input.offset = input.offset + 1 end
  local kind, parts = input:peek_kind(), {}
  if kind ~= "array" and kind ~= "object" then
    local _, content = input:skip()
    return kind == "number" and table.concat({wire.decimal(content)}, " ") or kind .. wire.json_string(content)
  end
  for index in input:open(input:peek()) do parts[index + 1] = (kind == "object" and wire.json_string(input:key()) or "") .. normal_form(input) end
  if kind == "object" then table.sort(parts) end
  return kind .. "(" .. table.concat(parts, ",") .. ")"
end

function Constant:expect(input)
  local start, before = input:start_of_value(), input:ahead()
  if normal_form(input) == normal_form(Scanner(self.json)) then return true end
  error(wire.fault("wrong-constant", start, wire.phrase(Scanner(self.json):skip()), wire.phrase(before:skip())))
end

local Names = wire.record("Names", nil, "spellings", "are_numbers", "is_open", "ignores_case")

function Names:folded(name) return self.ignores_case and name:gsub("[A-Z]", string.lower) or name end

--- If it is open, any other name is the case after the last.
function Names:index(name, offset)
  for index, own in ipairs(self.spellings) do
    for _, spelling in ipairs(own) do
      if self:folded(spelling) == self:folded(name) then return index - 1 end
    end
  end
  if self.is_open then return #self.spellings end
  local shown, known = self.are_numbers and tostring or wire.quote, {}
  for index, own in ipairs(self.spellings) do known[index] = shown(own[1]) end
  error(wire.unknown_value(shown(name), wire.listed(known), offset))
end

--- Goes through the keys of an object until one is enough, and tells whether one was.
local function seek(input, is_enough)
  for _ in input:open("{") do
    local key = input:key()
    if is_enough(key) then return true end
    wire.under_key(key, input.skip, input)
  end
end

local TagSelector = wire.record("TagSelector", nil, "keys", "names")

function TagSelector:select(input)
  local start, ahead, keys = input:start_of_value(), input:ahead(), wire.set_of(self.keys)
  if not seek(ahead, function(key) return keys[key] end) then error(wire.missing_key(self.keys[1], start)) end
  return wire.under_key(self.keys[1], function()
    local place = ahead:start_of_value()
    local name = self.names.are_numbers and tostring(ahead:long("-9223372036854775808...9223372036854775807")) or ahead:string()
    return self.names:index(name, place)
  end)
end

local KeySelector = wire.record("KeySelector", nil, "names")

function KeySelector:select(input)
  local start, ahead = input:start_of_value(), input:ahead()
  if not ahead:open("{")() then
    error(input.source == "protobuf" and wire.fault("missing-field", start, "one of its cases", "none") or wire.wrong_length(0, "key", 1, 1, start))
  end
  local index = self.names:index(ahead:key(), ahead.string_start)
  ahead = input:ahead()
  -- An unknown case is read as any value, which would let a second key pass.
  if index == #self.names.spellings then ahead:only_member(nil, function() ahead:skip() end) end
  return index
end

local Shape = wire.record("Shape", nil, "kinds", "keys", "constants")

function Shape:has_keys(present)
  return not wire.has_element(self.keys, false, function(key) return not present[key] end)
end

function Shape:has_constants(input)
  local has_more = #self.constants > 0 and input:open("[")
  return not wire.has_element(self.constants, false, function(json)
    return not (has_more() and (json == "" and input:skip() or wire.attempt(Constant.expect, Constant(json), input)))
  end)
end

local ShapeSelector = wire.record("ShapeSelector", nil, "shapes")
local KINDS = {"null", "bool", "number", "string", "array", "object"}
local KIND_PHRASES = {"null", "a boolean", "a number", "a string", "an array", "an object"}

--- The first shape that fits is the case.
function ShapeSelector:select(input)
  local kind, present, kinds, choices, has_constants = input:peek_kind(), nil, {}, {}, false
  for index, shape in ipairs(self.shapes) do
    local is_of_kind = wire.set_of(shape.kinds)[kind]
    if is_of_kind and kind == "object" and not present then
      -- Once the first shape of this kind has its keys, no later key can change the case.
      present = {}
      if #shape.keys > 0 and not input:is_at_item() then
        seek(input:ahead(), function(key) return rawset(present, key, true) and shape:has_keys(present) end)
      end
    end
    if is_of_kind and (kind ~= "object" or shape:has_keys(present)) and (kind ~= "array" or shape:has_constants(input:ahead())) then
      return index - 1
    end
    local keys = {}
    for place, key in ipairs(shape.keys) do keys[place] = wire.quote(key) end
    for _, own in ipairs(shape.kinds) do kinds[own] = true end
    choices[#choices + 1], has_constants = #keys > 0 and wire.listed(keys, "and") or nil, has_constants or #shape.constants > 0
  end
  if kind == "array" and has_constants then error(wire.unknown_value("another", "an array with the constants of a case", input.offset)) end
  if kind == "object" and #choices > 0 then error(wire.unknown_value("one without", "an object with " .. wire.listed(choices), input.offset)) end
  local phrases = {}
  for index, own in ipairs(KINDS) do phrases[#phrases + 1] = kinds[own] and KIND_PHRASES[index] or nil end
  input:refuse_type(wire.listed(phrases))
end
