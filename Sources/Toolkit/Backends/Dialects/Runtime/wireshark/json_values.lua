-- The values that a spec declares, out of JSON.
local wire = ...

local Scanner = wire.class("Scanner")

function wire.phrase(kind, content)
  return kind == "number" and "the number " .. wire.abridged(content) or kind == "string" and "the string " .. wire.quote(content)
    or (kind == "array" or kind == "object") and "an " .. kind or content
end

--- Returns what moves past its end.
function Scanner:enter_item()
  self.offset = self.offset + 1
  local leave = self:open("{")
  leave()
  self:key()
  return leave
end

function Scanner:refuse_type(expected)
  local start, kind = self:start_of_value(), self:peek_kind()
  local found
  if self:is_at_item("$bytes") then
    found = "bytes"
  elseif self:is_at_item() then
    local noun, content = self:is_at_item("$tag") and "the tag " or "the simple value ", self.data:match('^.{"[^"]*":("?[^",}]*)', start + 1)
    found = content:match('^"(.*)') or noun .. content
  elseif kind == "array" or kind == "object" then
    found = kind == "array" and "an array" or self:object_phrase()
  else
    -- JSON that was put into a string by mistake may hold secrets.
    found = self.data:find('^"[{%[]', start + 1) and "a string" or wire.phrase(self:ahead():skip())
  end
  error(wire.fault("wrong-type", start, expected, found))
end

--- A whole message counts with the white space around it.
function Scanner:expect_size_at_most(limit, start)
  wire.expect_at_most(self.depth == 0 and #self.data or self.offset - start, limit, start)
end

function Scanner:any_value()
  local start, _, count = self:start_of_value(), self:skip()
  local text = self.data:sub(start + 1, self.offset)
  return {text = self.source == "json" and text or text:gsub(wire.ITEM_MARK .. '{"%$', '{"$'), count = count}
end

function Scanner:any_object()
  self:ahead():open("{")
  return self:any_value()
end

function Scanner:spelled_boolean(yes, no)
  local expected = wire.quote(yes) .. " or " .. wire.quote(no)
  local text = self:peek() == '"' and self:string() or self:refuse_type(expected)
  return text == yes or text ~= no and error(wire.unknown_value(wire.quote(text), expected, self.string_start))
end

--- Other spellings of a whole number, such as 1.0, are fine.
function Scanner:whole_number(allowed, convert)
  local start, literal = self:start_of_value(), self:number_literal("an integer")
  local sign, digits, point = wire.decimal(literal)
  if point < #digits then error(wire.fault("wrong-type", start, "an integer", wire.phrase("number", literal))) end
  return point <= 20 and convert(digits .. ("0"):rep(point - #digits), sign) or error(wire.out_of_range(wire.abridged(literal), allowed, start))
end

function Scanner:integer(least, most, allowed)
  return self:whole_number(allowed, function(digits, sign)
    local value = tonumber(sign .. "0" .. digits)
    return value >= least and value <= most and value
  end)
end

function Scanner:long(allowed, is_unsigned)
  return self:whole_number(allowed, function(digits, sign)
    return wire.with_sign(wire.parse_word(digits), sign == "-", 64, not is_unsigned)
  end)
end

function Scanner:unsigned_long(allowed) return self:long(allowed, true) end

function Scanner:f64(round)
  local start = self:start_of_value()
  if self:is_at_item("$float") then
    local leave, name = self:enter_item(), self:string()
    return leave() or name == "NaN" and 0 / 0 or name == "Infinity" and 1 / 0 or -1 / 0
  end
  local literal = self:number_literal()
  local value = round and round(wire.parse_number(literal)) or wire.parse_number(literal)
  return value * 0 == 0 and value or error(wire.out_of_range(wire.abridged(literal), "a number that does not overflow its float", start))
end

function Scanner:f32() return self:f64(wire.single) end

function Scanner:array(least, most, element)
  local start, elements = self:start_of_value(), {}
  for index in self:open("[") do elements[index + 1] = wire.element(self, index, element) end
  wire.expect_length(#elements, "element", least, most, start)
  return elements
end

--- Only the count of a map matters to any rule.
function Scanner:entries(declared, keys, value)
  local seen, count = {}, 0
  for _ in self:open("{") do
    local key = self:key()
    if declared[key] then
      self:skip()
    else
      if seen[key] then error(wire.duplicate_key(key, self.string_start)) end
      seen[key], count = true, count + 1
      wire.element(self, key, function()
        if keys then keys:verify(key, self.string_start) end
        value()
      end)
    end
  end
  return {count = count}
end

function Scanner:map(least, most, keys, value)
  local start, entries = self:start_of_value(), self:entries({}, keys, value)
  wire.expect_length(entries.count, "key", least, most, start)
  return entries
end

--- Goes through the object that has just been read again, for the keys that it does not declare.
function Scanner:other_members(start, declared, keys, value)
  self.offset = start
  wire.forget_undeclared()
  return self:entries(declared.indices, keys, value)
end

function Scanner:only_member(label, value)
  local start, has_more = self:start_of_value(), self:open("{")
  if not has_more() then error(wire.wrong_length(0, "key", 1, 1, start)) end
  local key = self:key()
  local result = wire.under_key(label or key, value)
  if has_more() then error(wire.out_of_range("a second", "1 key", self.offset)) end
  return result
end

function Scanner:tagged(number, content)
  if not self:is_at_item('$tag":' .. number .. ",") then self:refuse_type("the tag " .. number) end
  local leave = self:enter_item()
  self.offset = self.offset + #number + 1
  self:key()
  local value = content()
  leave()
  return value
end

--- For all that stands in the value which was read since an offset.
local function place_of(input, start)
  local stop = input.offset
  return function() return input.place(start, stop) end
end

--- Reads a string that holds JSON. Faults inside are reported at the string, which is whole and sound.
function Scanner:quoted(allows_space, content)
  local start, text = self:start_of_value(), self:string()
  local inner = Scanner(text, place_of(self, start))
  inner.depth = self.depth + 1
  return wire.guarded(function(fault)
    if wire.set_of({"truncated", "invalid-json", "invalid-utf8"})[fault.code] then fault.code = "invalid-format" end
    fault.reason = "inside the string:  " .. fault.reason
    return wire.moved(fault, start)
  end, function()
    if self.depth >= wire.DEEPEST_JSON then error(wire.too_deep(wire.DEEPEST_JSON, 0)) end
    if not allows_space and inner:take("^[^ \t\n\r]*") ~= text then inner:refuse("no white space") end
    inner.offset = 0
    return inner:whole(content)
  end)
end

local function bytes_in(input, text, is_base64, least, most)
  local coding = is_base64 and wire.Base64Coding() or wire.HexCoding()
  local bytes = wire.attempt(coding.decoded, coding, text)
  if not bytes then
    -- The text may spell a message with secrets, so only what is no digit is quoted.
    local stray, size = text:gsub("==?$", ""):match("[^A-Za-z0-9+/]"), wire.counted(#text, "character")
    local found = not is_base64 and (#text % 2 > 0 and size or "another character") or not stray and size .. ", which is no multiple of 4"
      or stray:byte() < 128 and "the character " .. wire.quote(stray) or "text beyond ASCII"
    error(wire.fault("invalid-format", input.string_start, is_base64 and "base64" or "pairs of hex digits", found))
  end
  wire.expect_length(#bytes, "byte", least, most, input.string_start)
  return bytes
end

function wire.scan_base64(input, least, most) return bytes_in(input, input:string(), true, least, most) end

function wire.scan_hex(input, least, most) return bytes_in(input, input:string(), false, least, most) end

function wire.scan_byte_string(input, least, most)
  if not input:is_at_item("$bytes") then input:refuse_type("bytes") end
  local leave, bytes = input:enter_item(), wire.scan_hex(input, least, most)
  return leave() or bytes
end

local function refuse_form(input, text, expected) error(wire.fault("invalid-format", input.string_start, expected, wire.quote(text))) end

function wire.scan_data_uri(input, least, most)
  local text = input:string()
  local media_type = text:match("^[^,]*,") and text:match("^[^,]*"):lower():match("^data:([!-~]*);base64$")
  if not media_type or not (media_type:find("^[^;]+/[^;]") or (media_type .. ";"):find("^;")) then
    refuse_form(input, text, "a data URI such as data:image/jpeg;base64,\xe2\x80\xa6")
  end
  return {text = text, data = bytes_in(input, text:sub(#media_type + 14), true, least, most)}
end

function wire.scan_uuid(input)
  local text = input:string()
  return text:gsub("%x", "0") == "00000000-0000-0000-0000-000000000000" and text:lower()
    or refuse_form(input, text, "a UUID of 8-4-4-4-12 hex digits")
end

local function is_date(text)
  local parts = {text:match("^(%d%d%d%d)%-(%d%d)%-(%d%d)[Tt](%d%d):([0-5]%d):[0-5]%d(%.?%d*)(.*)")}
  local sign, hours, minutes = (parts[7] or ""):gsub("^[Zz]$", "+00:00"):match("^([+-])(%d%d):([0-5]%d)$")
  if not sign or #parts[6] > 10 or parts[6] ~= "" and not parts[6]:find("^%.%d") then return false end
  local year, month, day, hour = tonumber(parts[1]), tonumber(parts[2]), tonumber(parts[3]), tonumber(parts[4])
  local is_leap = year % 4 == 0 and (year % 100 > 0 or year % 400 == 0)
  local days = ({31, is_leap and 29 or 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31})[month] or 0
  local in_utc = 60 * hour + tonumber(parts[5]) - tonumber(sign .. "1") * (60 * tonumber(hours) + tonumber(minutes))
  local is_beyond = in_utc < 0 and text:find("^0000%-01%-01") or in_utc >= 1440 and text:find("^9999%-12%-31")
  return day >= 1 and day <= days and hour < 24 and tonumber(hours) < 24 and not is_beyond
end

function wire.scan_date(input)
  local text = input:string()
  return is_date(text) and text or refuse_form(input, text, "a date such as 2023-11-14T22:15:23.456Z")
end

--- Reads bytes that hold a message. Faults inside are reported at their start, and no more input can mend them.
function wire.scan_embedded(input, spelling, content)
  local scan = ({base64 = wire.scan_base64, byteString = wire.scan_byte_string})[spelling] or wire.scan_hex
  local start, bytes = input:start_of_value(), scan(input, 0, math.huge)
  local inner = wire.Reader(bytes, place_of(input, start))
  return wire.guarded(function(fault)
    fault.code = ({truncated = "length-mismatch", ["invalid-json"] = "invalid-format"})[fault.code] or fault.code
    fault.reason = fault.reason .. ", at byte " .. wire.spell(fault.offset) .. " of its content"
    return wire.moved(fault, start)
  end, function()
    local value = content(inner)
    inner:expect_end()
    return value
  end)
end
