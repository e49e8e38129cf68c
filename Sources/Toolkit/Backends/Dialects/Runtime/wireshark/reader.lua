-- A cursor over bytes that checks every read. Each narrow gives a limit to hand to widen.
local wire = ...

local Reader = wire.class("Reader")

--- Its place turns a range of these bytes into one of the whole message.
function Reader:init(data, place)
  self.data, self.place, self.offset, self.stop, self.depth, self.left = data, place, 0, #data, 0, {bit = 0, cells = {}}
end

function Reader:remaining() return self.stop - self.offset end

function Reader:peek(at) return at < self.stop and self.data:byte(at + 1) or nil end

function Reader:slice(from, to) return self.data:sub(from + 1, math.min(to, self.stop)) end

function Reader:fault(code, expected, reason, where)
  return wire.fault(self.is_measured and "length-mismatch" or code, self.offset, expected, "none",
    reason and reason .. (self.is_measured and " within the stated length" or where))
end

function Reader:require(count)
  local rest = self:remaining()
  if count <= rest then return end
  local needed = wire.counted(count, "byte")
  error(self:fault("truncated", needed, "needs " .. needed .. ", " .. wire.spell(rest) .. (rest == 1 and " remains" or " remain"), ""))
end

function Reader:expect_end()
  if self.offset == self.stop then return end
  error(self:fault("trailing-bytes", "no more bytes", wire.counted(self:remaining(), "byte") .. " left over", " after the end"))
end

--- Passes over some bytes, and returns where they start.
function Reader:skip(count)
  self:require(count)
  self.offset = self.offset + math.floor(count)
  return self.offset - math.floor(count)
end

function Reader:take(count) return self:slice(self:skip(count), self.offset) end

function Reader:rest() return self:take(self:remaining()) end

Reader.skip_rest = Reader.rest

function Reader:peek_byte() return self:peek(self.offset) or self:require(1) end

function Reader:u8() return self.data:byte(self:skip(1) + 1) end

function Reader:i8() return wire.sign_extend(self:u8(), 8) end

for size = 2, 4 do
  for order, is_little in pairs({le = true, be = false}) do
    local function unsigned(self)
      local start, value = self:skip(size), 0
      for index = 1, size do value = value * 256 + self.data:byte(start + (is_little and size + 1 - index or index)) end
      return value
    end
    Reader["u" .. 8 * size .. order] = unsigned
    Reader["i" .. 8 * size .. order] = function(self) return wire.sign_extend(unsigned(self), 8 * size) end
  end
end

local function in_order(bytes, is_little) return wire.to_hex(is_little and bytes:reverse() or bytes) end

function Reader:word_at(at, count, is_little) return UInt64.fromhex("0" .. in_order(self:slice(at, at + count), is_little)) end

function Reader:word(count, is_little) return self:word_at(self:skip(count), count, is_little) end

function Reader:f32(is_little) return (Struct.unpack(is_little and "<f" or ">f", self:take(4))) end

function Reader:f64(is_little) return (Struct.unpack(is_little and "<d" or ">d", self:take(8))) end

function wire.read_uuid(input, is_little)
  return (in_order(input:take(16), is_little):gsub("^(........)(....)(....)(....)", "%1-%2-%3-%4-"))
end

function wire.read_address(input, is_little) return in_order(input:take(6), is_little):gsub("..", ":%0"):sub(2) end

local SPECIALS = {"Infinity", "NaN", "NRes", "reserved", "-Infinity"}

function wire.read_medical_float(input, bits, is_little)
  local word, width = wire.small(input:word(bits / 8, is_little)), bits * 3 / 4
  local special = SPECIALS[word - 2 ^ (width - 1) + 3]
  if special then return {text = special, number = special == "Infinity" and 1 / 0 or special == "-Infinity" and -1 / 0 or 0 / 0} end
  local exponent = wire.sign_extend(wire.rshift(word, width), bits - width)
  local number = wire.parse_number(wire.spell(wire.sign_extend(word, width)) .. "e" .. wire.spell(exponent))
  return {number = number, text = exponent < 0 and exponent >= -8 and ("%." .. -exponent .. "f"):format(number) or wire.spell(number)}
end

--- The next element of a packed list.
function Reader:bits(count, is_little)
  local left, word = self.left, UInt64.new(0)
  self:require(math.ceil((left.bit + count) / 8))
  for index = 0, count - 1 do
    local one = UInt64.new(wire.rshift(self:peek(self.offset), is_little and left.bit or 7 - left.bit) % 2)
    word = word:bor(one:lshift(is_little and index or count - 1 - index))
    self.offset, left.bit = self.offset + (left.bit == 7 and 1 or 0), (left.bit + 1) % 8
  end
  return word
end

function Reader:signed_bits(count, is_little) return wire.sign_extend_word(self:bits(count, is_little), count) end

function Reader:end_bits()
  if not self.left.is_packed and self.left.bit > 0 then self.offset, self.left.bit = self.offset + 1, 0 end
end

function Reader:text()
  local start, text = self.offset, self:rest()
  return wire.checked_utf8(text, start + (wire.utf8_fault(text) or 0))
end

function Reader:expect(constant)
  local start, found = self.offset, self:take(#constant)
  if found ~= constant then error(wire.fault("wrong-constant", start, wire.constant_phrase(constant), wire.to_hex(found, " "))) end
end

function Reader:expect_separator(separator)
  if self.left.has_element then self:expect(separator) end
  self.left.has_element = true
end

function Reader:expect_rest(least, most) wire.expect_length(self:remaining(), "byte", least, most, self.offset) end

function Reader:expect_size_at_most(limit, start) wire.expect_at_most(self.offset - start, limit, start) end

function Reader:skip_filler(filler)
  while filler and self:peek(self.offset) == filler do self.offset = self.offset + 1 end
end

function Reader:skip_to_size(size, start)
  self:expect_size_at_most(size, start)
  self:skip(size - (self.offset - start))
end

function Reader:skip_to_multiple(unit, start) self:skip((start - self.offset) % unit) end

function Reader:widen(outer)
  self:expect_end()
  self.stop, self.is_measured = outer[1], outer[2]
end

function Reader:narrow_leaving(count)
  self:require(count)
  self.stop = self.stop - math.floor(count)
  return {self.stop + math.floor(count), self.is_measured}
end

function Reader:narrow(count)
  self:require(count)
  local outer = self:narrow_leaving(self:remaining() - count)
  self.is_measured = true
  return outer
end

function Reader:narrow_from(count, start)
  local read = self.offset - start
  if count < read then error(wire.fault("length-mismatch", self.offset, "a length of at least " .. wire.spell(read), wire.spell(count))) end
  return self:narrow(count - read)
end

--- How many bytes lie before a terminator, if there is one. The byte after an escape starts none.
function Reader:distance(terminator, escape)
  local index = escape and self.offset or (self.data:find(terminator, self.offset + 1, true) or math.huge) - 1
  while index + #terminator <= self.stop do
    if self:peek(index) == terminator:byte() and self:slice(index, index + #terminator) == terminator then return index - self.offset end
    index = index + (self:peek(index) == escape and 2 or 1)
  end
end

function Reader:narrow_before(terminator, escape)
  return self:narrow(self:distance(terminator, escape) or error(self:fault("truncated", "the terminator " .. wire.to_hex(terminator, " "))))
end

function Reader:narrow_up_to(stop) return self:narrow(self:distance(stop) or self:remaining()) end

--- Zero ends a text whatever follows, as in C. Any other byte is trimmed from the end.
function Reader:narrow_trimming(pad)
  if pad == 0 then return self:narrow_up_to("\0") end
  local last = self.stop
  while last > self.offset and self:peek(last - 1) == pad do last = last - 1 end
  return self:narrow(last - self.offset)
end

function Reader:nest()
  if self.depth == 32 then error(wire.too_deep(32, self.offset)) end
  self.depth = self.depth + 1
end

function Reader:unnest() self.depth = self.depth - 1 end
