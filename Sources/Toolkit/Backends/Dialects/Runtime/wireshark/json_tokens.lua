-- The syntax of JSON, exactly as RFC 8259 has it.
local wire = ...

local Scanner = wire.class("Scanner")

--- In the JSON that stands for CBOR or protobuf, it comes before each object that spells what JSON lacks.
wire.ITEM_MARK = "\x7f"

local KINDS = {["{"] = "object", ["["] = "array", ['"'] = "string", t = "bool", f = "bool", n = "null", ["-"] = "number"}
local ESCAPES = {['"'] = '"', ["\\"] = "\\", ["/"] = "/", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t"}
local STRANGERS = {
  ["^\xef\xbb\xbf"] = "a byte order mark", ["^/[/*]"] = "a comment", ["^\xe2\x80[\x9c\x9d]"] = "a curly quote",
  ["^\xc2\xa0"] = "a no-break space", ["^'"] = "a single quote",
}

--- The source is the format that the JSON stands for.
function Scanner:init(data, place, source)
  self.data, self.place, self.source, self.offset, self.depth = data, place, source or "json", 0, 0
end

--- Reads what a pattern matches at the cursor, if it does.
function Scanner:take(pattern)
  local text = self.data:match(pattern, self.offset + 1)
  self.offset = self.offset + #(text or "")
  return text
end

--- Skips white space, and returns what comes next.
function Scanner:peek()
  self:take("^[ \t\n\r]*")
  return self.data:sub(self.offset + 1, self.offset + 1)
end

function Scanner:start_of_value() return self:peek() and self.offset end

--- A copy, to look ahead with.
function Scanner:ahead()
  local copy = Scanner(self.data, self.place, self.source)
  copy.offset, copy.depth = self.offset, self.depth
  return copy
end

function Scanner:is_at_item(key)
  local start = wire.ITEM_MARK .. '{"' .. (key or "")
  return self.source ~= "json" and self.data:sub(self.offset + 1, self.offset + #start) == start
end

function Scanner:peek_kind()
  local sign = self:peek()
  return KINDS[sign] or (sign:find("%d") or self:is_at_item("$float")) and "number" or self:is_at_item() and "object"
    or self:refuse("a JSON value")
end

function Scanner:refuse(expected)
  if self.offset >= #self.data then error(wire.fault("truncated", self.offset, expected, "the end of the input")) end
  local ahead = self.data:sub(self.offset + 1, self.offset + 20)
  local word = ahead:match("^[A-Za-z]+") or ahead:match("^[ -~]")
  local found = word and "'" .. word .. "'" or "the byte " .. wire.hex_number(ahead:byte())
  for pattern, name in pairs(STRANGERS) do found = ahead:find(pattern) and name or found end
  error(wire.fault("invalid-json", self.offset, expected, found))
end

--- Has a body read one value, after which only white space may follow.
function Scanner:whole(body)
  local value = body(self)
  if self:peek() ~= "" then self:refuse("nothing after the JSON value") end
  return value
end

function Scanner:literal(word, expected)
  for letter in word:gmatch(".") do
    if not self:take("^" .. letter) then self:refuse(expected or word) end
  end
  return word
end

function Scanner:skip_null() return self:peek() == "n" and self:literal("null") == "null" end

function Scanner:boolean()
  local word = ({t = "true", f = "false"})[self:peek()] or self:refuse_type("true or false")
  return self:literal(word) == "true"
end

function Scanner:object_phrase() return ({cbor = "a map", protobuf = "a message"})[self.source] or "an object" end

--- Opens an array or an object. Returns what moves to its next element or member, and gives nil past its end.
function Scanner:open(bracket)
  if self:peek() ~= bracket then self:refuse_type(bracket == "[" and "an array" or self:object_phrase()) end
  if self.depth >= wire.DEEPEST_JSON then error(wire.too_deep(wire.DEEPEST_JSON, self.offset)) end
  self.depth, self.offset = self.depth + 1, self.offset + 1
  local closing, count = bracket == "[" and "]" or "}", 0
  return function()
    if self:peek() == closing then
      self.depth, self.offset = self.depth - 1, self.offset + 1
      return nil
    end
    local comma = self.offset
    if count > 0 and not self:take("^,") then self:refuse("',' or '" .. closing .. "'") end
    if self:peek() == closing then
      error(wire.fault("invalid-json", comma, "no comma", "", "JSON allows no trailing comma before '" .. closing .. "'"))
    end
    count = count + 1
    return count - 1
  end
end

--- Reads a member's key and its colon.
function Scanner:key()
  if self:peek() ~= '"' then self:refuse("a key in double quotes") end
  local key = self:string()
  if self:peek() ~= ":" then self:refuse("':'") end
  self.offset = self.offset + 1
  return key
end

function Scanner:digits() return self:take("^%d+") or self:refuse("a digit") end

function Scanner:number_literal(expected)
  if not self:peek():find("[%d-]") then self:refuse_type(expected or "a number") end
  local start, whole = self.offset, self:take("^%-?") and self.offset
  if self:digits():find("^0.") then error(wire.fault("invalid-json", whole, "a number", "a leading zero")) end
  if self:take("^%.") then self:digits() end
  if self:take("^[eE][+-]?") then self:digits() end
  return self.data:sub(start + 1, self.offset)
end

function Scanner:code_unit()
  local digits = self:take("^%x?%x?%x?%x?")
  return #digits == 4 and tonumber(digits, 16) or self:refuse("a hex digit")
end

local function utf8_of(code)
  if code < 0x80 then return string.char(code) end
  local tail, room = "", 0x40
  while code >= room do tail, code, room = string.char(0x80 + code % 64) .. tail, wire.rshift(code, 6), wire.rshift(room, 1) end
  return string.char(256 - 2 * room + code) .. tail
end

--- Reads what follows a backslash.
function Scanner:escape()
  local start, letter = self.offset - 1, self:take('^["\\/bfnrtu]') or self:refuse('one of "\\/bfnrtu after a backslash')
  if letter ~= "u" then return ESCAPES[letter] end
  local high = self:code_unit()
  if high < 0xd800 or high > 0xdfff then return utf8_of(high) end
  local low = high < 0xdc00 and self:literal("\\u", "the second half of a surrogate pair") and self:code_unit() or 0
  if low >= 0xdc00 and low <= 0xdfff then return utf8_of(0x10000 + (high - 0xd800) * 1024 + low - 0xdc00) end
  error(wire.fault("invalid-json", start, "a whole character", "half a surrogate pair"))
end

function Scanner:string()
  if self:peek() ~= '"' then self:refuse_type("a string") end
  self.string_start, self.offset = self.offset, self.offset + 1
  local parts = {}
  while true do
    local start, plain = self.offset, self:take('^[^\0-\31"\\]*')
    local index, is_cut = wire.utf8_fault(plain)
    if index and not (is_cut and self.offset == #self.data) then error(wire.invalid_utf8(plain:byte(index + 1), start + index)) end
    parts[#parts + 1] = plain
    if self:take('^"') then return table.concat(parts) end
    local code = self.data:byte(self.offset + 1) or self:refuse("a closing quote")
    if not self:take("^\\") then
      local found = (code == 10 or code == 13) and "a line break" or "the control character " .. wire.hex_number(code)
      error(wire.fault("invalid-json", self.offset, "a closing quote or an escape", found))
    end
    parts[#parts + 1] = self:escape()
  end
end

--- Checks the next value's syntax and moves past it. Returns its kind, and what it holds or how many parts.
function Scanner:skip()
  if self:is_at_item() then self.offset = self.offset + 1 end
  local kind, count = self:peek_kind(), 0
  if kind == "string" then return kind, self:string() end
  if kind == "number" then return kind, self:number_literal() end
  if kind == "bool" or kind == "null" then return kind, self:skip_null() and "null" or tostring(self:boolean()) end
  for _ in self:open(self:peek()) do
    if kind == "object" then self:key() end
    self:skip()
    count = count + 1
  end
  return kind, count
end
