-- Integers of up to 53 bits are Lua's numbers, and wider ones Wireshark's Int64 and UInt64.
local wire = ...

local ZERO, LOWEST = Int64.new(0), Int64.min()

--- Wireshark's own conversions round or clamp, so these go by hex digits.
local function digits_of(value)
  if type(value) ~= "number" then return value:tohex() end
  return ("%08x%08x"):format(math.floor(value / 2 ^ 32) % 2 ^ 32, value % 2 ^ 32)
end

function wire.word(value) return UInt64.fromhex(digits_of(value)) end

function wire.long(value) return Int64.fromhex(digits_of(value)) end

function wire.small(value) return math.floor(value:tonumber()) end

function wire.quotient(left, right) return (left < 0) == (right < 0) and math.floor(left / right) or 0 - math.floor(-left / right) end

function wire.remainder(left, right) return left - right * wire.quotient(left, right) end

function wire.rshift(value, count) return math.floor(value / 2 ^ count) end

--- The mask has at most 31 bits.
function wire.band(value, mask) return bit.band(value % 0x80000000, mask) end

function wire.sign_extend(bits, width)
  local half = math.floor(2 ^ (width - 1))
  return (bits + half) % (2 * half) - half
end

function wire.sign_extend_word(bits, width) return wire.long(bits):lshift(64 - width):arshift(64 - width) end

function wire.fitting(word) return word <= UInt64.max():rshift(1) and wire.long(word) or nil end

--- Nil on overflow, for a division by zero, or if an operand is.
function wire.checked(left, symbol, right)
  if not left or not right then return nil end
  local is_undivided = right == ZERO or left == LOWEST and right == wire.long(-1)
  if symbol == "+" then return (left + right < left) == (right < ZERO) and left + right or nil end
  if symbol == "-" then return (left - right > left) == (right < ZERO) and left - right or nil end
  if symbol == "&" then return left:band(right) end
  if symbol == "*" then return (right == ZERO or not is_undivided and left * right / right == left) and left * right or nil end
  if is_undivided then return nil end
  return symbol == "/" and left / right or left % right
end

function wire.to_length(value, offset)
  if value and value >= ZERO then return value:tonumber() end
  error(wire.fault("length-mismatch", offset, "a length", "", "the fields before it give no possible length"))
end

function wire.possible_length(length, stated, offset)
  if length >= 0 then return length end
  error(wire.fault("length-mismatch", offset, "a possible length", "", "no length can be stated as " .. wire.spell(stated)))
end

local Measure = wire.record("Measure", nil, "multiplier", "addend", "divisor")

function Measure:length(stated, offset)
  local scaled = wire.checked(wire.checked(stated, "*", self.divisor), "-", self.addend)
  local is_exact = wire.checked(scaled, "%", self.multiplier) == ZERO
  return wire.possible_length(is_exact and (scaled / self.multiplier):tonumber() or -1, stated or "so large a number", offset)
end

--- Nil if 64 bits cannot hold these digits. Wireshark 4.4 would take them for octal after a zero.
function wire.parse_word(digits, radix)
  digits = digits:gsub("^0+", "")
  if radix == 16 then return #digits <= 16 and UInt64.fromhex("0" .. digits) or nil end
  return (#digits < 20 or #digits == 20 and digits <= "18446744073709551615") and UInt64.new(digits == "" and "0" or digits) or nil
end

--- Nil if a kind of integer cannot hold it.
function wire.with_sign(magnitude, is_negative, bits, is_signed)
  local most = UInt64.max():rshift(64 - bits + (is_signed and 1 or 0))
  if is_negative then most = is_signed and most + 1 or UInt64.new(0) end
  if not magnitude or magnitude > most then return nil end
  return not is_signed and magnitude or is_negative and ZERO - wire.long(magnitude) or wire.long(magnitude)
end

function wire.from_bcd(bits, offset)
  if bits:tohex():find("%D") then error(wire.fault("invalid-format", offset, "BCD digits", wire.hex_number(bits))) end
  return wire.long(wire.parse_word(bits:tohex()))
end

function wire.from_zigzag(pattern) return wire.long(pattern:rshift(1)):bxor(ZERO - wire.long(pattern:band(1))) end

--- A number of JSON as its sign, digits with no zero at either end, and how many of them stand before the point.
function wire.decimal(literal)
  local sign, whole, fraction, power = literal:match("^(%-?)(%d*)%.?(%d*)[eE]?(.*)")
  local digits = (whole .. fraction):gsub("^0+", "")
  if digits == "" then return "", "", 0 end
  local point = #digits - #fraction + math.max(-1e9, math.min(tonumber(power) or 0, 1e9))
  return sign, digits:sub(1, #digits + 1 - digits:reverse():find("[^0]")), math.floor(point)
end

--- With no point in it, as the locale may want another. Past 800 digits, only that there are more counts.
function wire.parse_number(literal)
  local sign, digits, point = wire.decimal(literal)
  if digits == "" then return literal:sub(1, 1) == "-" and -0.0 or 0.0 end
  digits = #digits > 800 and digits:sub(1, 800) .. "1" or digits
  return tonumber(sign .. digits .. "e" .. wire.spell(point - #digits))
end

function wire.single(value)
  if math.abs(value) >= 2 ^ 128 - 2 ^ 103 then return value * math.huge end
  return (Struct.unpack("<f", Struct.pack("<f", value)))
end

function wire.from_half(bits)
  local exponent, fraction = wire.rshift(bits, 10) % 32, bits % 1024
  local size = exponent == 0 and fraction * 2 ^ -24 or (1024 + fraction) * 2 ^ (exponent - 25)
  return (bits >= 0x8000 and -1 or 1) * (exponent < 31 and size or fraction == 0 and math.huge or 0 / 0)
end

local Varint = wire.record("Varint", nil, "bits", "is_little", "is_minimal")

function Varint:read(input)
  local start, pattern, shift = input.offset, UInt64.new(0), 0
  while true do
    local byte = input:u8()
    local group = UInt64.new(byte % 128)
    local lead = self.is_little and byte % 128 or input:peek(start) % 128
    if shift + 7 >= self.bits and (byte >= 128 or lead >= 2 ^ (self.bits - shift)) then
      error(wire.out_of_range("a longer one", "a varint of " .. self.bits .. " bits", start))
    end
    pattern = self.is_little and pattern:bor(group:lshift(shift)) or pattern:lshift(7):bor(group)
    if byte < 128 and self.is_minimal and shift > 0 and lead == 0 then
      error(wire.fault("invalid-format", start, "a varint in the fewest bytes", "a padded one"))
    end
    if byte < 128 then return pattern end
    shift = shift + 7
  end
end

function Varint:read_signed(input) return wire.from_zigzag(self:read(input)) end

local Digits = wire.record("Digits", nil, "radix", "_", "_", "_", "_", "places", "size", "is_signed")

function Digits:read(input, bits, allowed)
  local start, outer = input.offset, self.size and input:narrow(self.size)
  local function take(pattern)
    local text = input.data:match(pattern, input.offset + 1):sub(1, input:remaining())
    input.offset = input.offset + #text
    return text
  end
  local sign = self.radix == 10 and take("^[+-]?")
  local whole = take(self.radix == 10 and "^%d*" or "^%x*")
  local fraction = self.places > 0 and take("^%.?") == "." and take("^%d*") or ""
  if fraction:find("[^0]", self.places + 1) then
    error(wire.fault("inexact-value", start, "at most " .. wire.counted(self.places, "place"), "more"))
  end
  if whole .. fraction == "" and not input.is_measured then input:require(1) end
  if whole .. fraction == "" or outer and input:remaining() > 0 then
    local found = input:slice(start, math.min(input.offset + 1, start + 32))
    error(wire.fault("invalid-format", start, sign and "a number" or "hex digits", found == "" and "nothing" or wire.quote(found)))
  end
  if outer then input:widen(outer) end
  local magnitude = wire.parse_word(whole .. (fraction .. ("0"):rep(self.places)):sub(1, self.places), self.radix)
  return wire.with_sign(magnitude, sign == "-", bits, self.is_signed)
    or error(wire.out_of_range(input:slice(start, math.min(input.offset, start + 40)), allowed, start))
end

Digits.read_signed = Digits.read
