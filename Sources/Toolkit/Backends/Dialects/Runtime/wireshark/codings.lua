-- Ways to spell some bytes as others. Each hands over the content, byte by byte, with the places that spell it.
local wire = ...

local Coding = wire.class("Coding")

local function refuse(data, index, expected)
  error(wire.fault("invalid-format", index, expected, index < #data and wire.hex_number(data:byte(index + 1)) or "the end"))
end

local function expect_groups(data, size)
  if #data % size > 0 then error(wire.fault("length-mismatch", 0, "a multiple of " .. size .. " bytes", wire.spell(#data))) end
end

--- The content, with where each of its bytes starts and ends on the wire.
function Coding:decoded(data)
  local bytes, starts, stops = {}, {}, {}
  self:decode(data, function(byte, place, count)
    bytes[#bytes + 1], starts[#bytes + 1], stops[#bytes + 1] = string.char(byte % 256), place, place + (count or 1)
  end)
  return table.concat(bytes), starts, stops
end

--- Has a body read the content of all bytes up to the limit.
function Coding:read(input, body)
  wire.expect_at_most(input:remaining(), wire.LARGEST_COPY, input.offset)
  local start, data = input.offset, input:rest()
  local bytes, starts, stops
  wire.guarded(function(fault) return wire.moved(fault, start + fault.offset) end, function()
    bytes, starts, stops = self:decoded(data)
  end)
  local content = wire.Reader(bytes, function(from, to)
    local first, last = starts[from + 1] or #data, 0
    for index = from + 1, to do first, last = math.min(first, starts[index]), math.max(last, stops[index]) end
    return input.place(start + first, start + math.max(first, last))
  end)
  content.is_measured, content.depth, content.left = true, input.depth, input.left
  return wire.guarded(function(fault) return wire.moved(fault, start + (starts[fault.offset + 1] or #data)) end, function()
    local value = body(content)
    content:expect_end()
    return value
  end)
end

local function give_all(data, give)
  for index = 1, #data do give(data:byte(index), index - 1) end
end

local Escaping = wire.record("Escaping", Coding, "escape", "specials", "codes", "xor")

function Escaping:decode(data, give)
  local index = 0
  while index < #data do
    local byte, code = data:byte(index + 1, index + 2)
    if byte == self.escape then
      local place = code and self.codes:find(string.char(code), 1, true)
      byte = code and self.xor and bit.bxor(code, self.xor) or place and self.specials:byte(place)
      give(byte or refuse(data, index + 1, "a code after the escape byte"), index, 2)
      index = index + 2
    else
      if self.specials:find(string.char(byte), 1, true) then refuse(data, index, "this byte to be escaped") end
      give(byte, index)
      index = index + 1
    end
  end
end

local Cobs = wire.class("Cobs", Coding)

function Cobs.decode(_, data, give)
  local index = 0
  repeat
    local code = data:byte(index + 1) or 0
    if code == 0 or index + code > #data then refuse(data, index, "a COBS code whose block fits the frame") end
    for place = index + 1, index + code - 1 do
      if data:byte(place + 1) == 0 then refuse(data, place, "no zero in COBS") end
      give(data:byte(place + 1), place)
    end
    index = index + code
    if index < #data and code < 255 then give(0, index) end
  until index >= #data
end

local Base64Coding = wire.class("Base64Coding", Coding)
local BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

function Base64Coding.decode(_, data, give)
  expect_groups(data, 4)
  local bits = 0
  for index = 0, #data - #data:sub(-2):match("=*$") - 1 do
    local digit = BASE64:find(data:sub(index + 1, index + 1), 1, true) or refuse(data, index, "a base64 digit")
    bits = bits % 64 * 64 + digit - 1
    if index % 4 > 0 then give(wire.rshift(bits, 6 - 2 * (index % 4)), index - 1, 2) end
  end
end

local HexCoding = wire.class("HexCoding", Coding)

function HexCoding.decode(_, data, give)
  expect_groups(data, 2)
  if data:find("%X") then refuse(data, data:find("%X") - 1, "a hex digit") end
  for index = 1, #data, 2 do give(tonumber(data:sub(index, index + 1), 16), index - 1, 2) end
end

local TrimmedZeros = wire.record("TrimmedZeros", Coding, "size", "_", "are_leading")

function TrimmedZeros:decode(data, give)
  if not self.are_leading then give_all(data, give) end
  for _ = #data + 1, self.size do give(0, self.are_leading and 0 or #data, 0) end
  if self.are_leading then give_all(data, give) end
end

local TrimmedSign = wire.record("TrimmedSign", Coding, "size")

function TrimmedSign:decode(data, give)
  for _ = #data + 1, self.size do give((data:byte() or 0) < 128 and 0 or 255, 0, 0) end
  give_all(data, give)
end

local Shuffling = wire.record("Shuffling", Coding, "places")

function Shuffling:decode(data, give)
  local size = #self.places
  expect_groups(data, size)
  for index = 0, #data - 1 do
    local source = index - index % size + self.places:find(string.char(index % size), 1, true) - 1
    give(data:byte(source + 1), source)
  end
end

local HalfFloat = wire.record("HalfFloat", Coding, "is_little")

function HalfFloat:decode(data, give)
  local bytes = Struct.pack(">f", wire.from_half(Struct.unpack(self.is_little and "<I2" or ">I2", data)))
  for index = 1, 4 do give(bytes:byte(index), 0, 2) end
end
