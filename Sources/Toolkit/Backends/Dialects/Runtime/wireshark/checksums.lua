-- Checksum algorithms of up to 64 bits.
local wire = ...

local Checksum = wire.class("Checksum")

function Checksum:verify(stated, offset, pieces)
  local computed = self:state(table.concat(pieces)):bxor(self.final_xor):band(UInt64.max():rshift(64 - self.width))
  if computed == stated then return end
  local expected = wire.hex_number(computed)
  error(wire.fault("bad-checksum", offset, expected, "", "the bytes give " .. expected .. ", but it holds " .. wire.hex_number(stated)))
end

local function algorithm(name, ...) return wire.record(name, Checksum, "width", "initial", "final_xor", ...) end

--- With words of two bytes, the first of each counts 256 times.
local function total(data, word_size)
  local sum = 0
  for index = 1, #data do sum = sum + data:byte(index) * (word_size == 2 and index % 2 == 1 and 256 or 1) end
  return wire.word(sum)
end

local Sum = algorithm("Sum")

function Sum:state(data) return self.initial + total(data) end

local Xor = algorithm("Xor")

function Xor:state(data)
  local sum = 0
  for index = 1, #data do sum = bit.bxor(sum, data:byte(index)) end
  return self.initial:bxor(wire.word(sum))
end

local CarriedSum = algorithm("CarriedSum", "word_size")

function CarriedSum:state(data)
  local sum = self.initial + total(data, self.word_size)
  return sum == UInt64.new(0) and sum or (sum - 1) % UInt64.max():rshift(64 - self.width) + 1
end

local Fletcher = algorithm("Fletcher", "modulus")

function Fletcher:state(data)
  local half, modulus = math.floor(self.width / 2), wire.small(self.modulus)
  local high, low = wire.small(self.initial:rshift(half)), self.initial:lower() % 2 ^ half
  for index = 1, #data do
    low = (low + data:byte(index)) % modulus
    high = (high + low) % modulus
  end
  return wire.word(high):lshift(half):bor(wire.word(low))
end

local function reflected(bits, width)
  local result = UInt64.new(0)
  for index = 0, width - 1 do result = result:lshift(1):bor(bits:rshift(index):band(1)) end
  return result
end

local Crc = algorithm("Crc", "polynomial", "reflects_input", "reflects_output")

--- The register sits at the top of the word, so that widths below 8 need no special case.
function Crc:prepare()
  local divisor = self.polynomial:lshift(64 - self.width)
  self.inputs, self.rests = {}, {}
  for byte = 0, 255 do
    local register = UInt64.new(byte):lshift(56)
    for _ = 1, 8 do register = register:lshift(1):bxor(divisor * register:rshift(63)) end
    self.inputs[byte], self.rests[byte] = self.reflects_input and wire.small(reflected(UInt64.new(byte), 8)) or byte, register
  end
end

function Crc:state(data)
  if not self.rests then self:prepare() end
  local register = self.initial:lshift(64 - self.width)
  for index = 1, #data do
    register = register:lshift(8):bxor(self.rests[bit.bxor(wire.rshift(register:higher(), 24), self.inputs[data:byte(index)])])
  end
  register = register:rshift(64 - self.width)
  return self.reflects_output and reflected(register, self.width) or register
end
