-- Patterns, and the bytes that stand for no value or tell a case.
local wire = ...

local Pattern = wire.class("Pattern")

--- A regular expression as a table, so that matching takes one step for each character.
function Pattern:init(expected, columns, rows)
  self.expected, self.columns, self.rows = expected, Struct.fromhex(table.concat(columns)), Struct.fromhex(table.concat(rows))
  self.width = math.max(self.columns:byte(1, -1)) + 2
end

function Pattern:cell(state, column)
  local high, low = self.rows:byte(2 * (state * self.width + column) + 1, 2 * (state * self.width + column) + 2)
  return 256 * high + low
end

function Pattern:matches(text)
  local state = 0
  for sign in text:gmatch("[^\x80-\xbf]") do state = self:cell(state, 1 + self.columns:byte(math.min(sign:byte(), 128) + 1)) end
  return self:cell(state, 0) == 1
end

function Pattern:verify(text, offset)
  if not self:matches(text) then error(wire.fault("invalid-format", offset, self.expected, wire.quote(text))) end
end

local Marker = wire.record("Marker", nil, "bytes", "is_whole")

function Marker:take(input)
  local is_there = input:slice(input.offset, input.offset + #self.bytes + (self.is_whole and 1 or 0)) == self.bytes
  if is_there then input:skip(#self.bytes) end
  return is_there
end

local NanMarker = wire.record("NanMarker", nil, "size", "is_little")

function NanMarker:take(input)
  if input:remaining() < self.size then return false end
  local value = input[self.size == 4 and "f32" or "f64"](input, self.is_little)
  if value == value then input.offset = input.offset - self.size end
  return value ~= value
end

wire.record("Sign", nil, "prefix", "size")

local BinarySelector = wire.record("BinarySelector", nil, "signs", "runs_to_end")

--- Unless the union runs to the end, too few bytes to tell mean that more must come.
function BinarySelector:select(input)
  local count, expected = input:remaining(), {}
  for index, sign in ipairs(self.signs) do
    local prefix = self.runs_to_end and sign.prefix or sign.prefix:sub(1, count)
    if input:slice(input.offset, input.offset + #prefix) == prefix and (sign.size or count) == count then return index - 1 end
    expected[index] = sign.size and wire.counted(sign.size, "byte") or "bytes that start with " .. wire.constant_phrase(sign.prefix)
  end
  local start = count > 0 and ", starting with " .. wire.to_hex(input:slice(input.offset, input.offset + 4), " ") or ""
  error(wire.unknown_value(wire.counted(count, "byte") .. start, wire.listed(expected), input.offset))
end
