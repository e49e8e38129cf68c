-- Classes, wording and faults. Of all files it comes first. Offsets count from 0.
local wire = ...

--- The class with a name, which several files may add to.
function wire.class(name, parent)
  if not wire[name] then
    local class = {}
    class.__index = class
    wire[name] = setmetatable(class, {
      __index = parent,
      __call = function(_, ...)
        local object = setmetatable({}, class)
        if object.init then object:init(...) end
        return object
      end,
    })
  end
  return wire[name]
end

--- A class whose objects start as their arguments, under some names.
function wire.record(name, parent, ...)
  local class, keys = wire.class(name, parent), {...}
  function class:init(...)
    for index, key in ipairs(keys) do self[key] = select(index, ...) end
  end
  return class
end

--- Unlike nil it can stand in a list.
wire.null = {}
wire.MASK = ("\xe2\x80\xa2"):rep(6)
wire.LARGEST_COPY = 0x1000000
wire.DEEPEST_JSON = 128

function wire.non_null(value)
  if value ~= wire.null then return value end
  return nil
end

function wire.case_of(value) return type(value) == "table" and value[1] or value end

function wire.ignore() end

function wire.utf8_length(text) return #text end

function wire.set_of(list)
  local set = {}
  for _, element in ipairs(list) do set[element] = true end
  return set
end

--- A number in the fewest digits, whatever the version of Lua and the locale.
function wire.spell(value, is_single)
  if type(value) ~= "number" then return tostring(value) end
  if value ~= value then return "NaN" end
  if value * 0 ~= 0 then return value < 0 and "-Infinity" or "Infinity" end
  if value % 1 == 0 and math.abs(value) <= 2 ^ 53 then return ("%.0f"):format(value) end
  local text
  for digits = is_single and 1 or 15, 17 do
    text = ("%." .. digits .. "g"):format(value):gsub(",", ".")
    if (is_single and wire.single(wire.parse_number(text)) or wire.parse_number(text)) == value then break end
  end
  return (text:gsub("e%+?(%-?)0*", "e%1"))
end

function wire.counted(count, noun) return wire.spell(count) .. " " .. noun .. (count == 1 and "" or "s") end

function wire.hex_number(integer)
  local is_negative = wire.spell(integer):sub(1, 1) == "-"
  local digits = wire.word(is_negative and -integer or integer):tohex():lower():gsub("^0+", "")
  return (is_negative and "-0x" or "0x") .. (digits == "" and "00" or ("0"):rep(#digits % 2) .. digits)
end

function wire.to_hex(bytes, separator) return Struct.tohex(bytes, true, separator) end

function wire.constant_phrase(bytes)
  return wire.to_hex(bytes, " ") .. (#bytes > 1 and not bytes:find("[^ -~]") and ' ("' .. bytes .. '")' or "")
end

function wire.listed(items, conjunction)
  if #items < 2 then return items[1] or "nothing" end
  return table.concat(items, ", ", 1, #items - 1) .. " " .. (conjunction or "or") .. " " .. items[#items]
end

local LETTERS = {['"'] = '"', ["\\"] = "\\", ["\t"] = "t", ["\n"] = "n", ["\r"] = "r"}

local function escaped(sign, code) return "\\" .. (LETTERS[sign] or ("u%04x"):format(code)) end

function wire.json_string(text)
  return '"' .. text:gsub('[\0-\31"\\]', function(sign) return escaped(sign, sign:byte()) end) .. '"'
end

--- The character at an index, or as much as is good of a malformed one.
local function character_at(text, index)
  for size = 1, 4 do
    local fault, is_cut = wire.utf8_fault(text:sub(index, index + size - 1))
    if not is_cut then return text:sub(index, index + (fault and math.max(size - 1, 1) or size) - 1) end
  end
  return text:sub(index)
end

--- Text from outside in quotes, cut to a readable length and safe to show.
function wire.quote(text)
  local parts, place = {}, 1
  while place <= #text do
    local sign = character_at(text, place)
    place = place + #sign
    if #parts == 60 then return '"' .. table.concat(parts) .. '\xe2\x80\xa6"' end
    local code = wire.utf8_fault(sign) and 0xfffd or #sign == 1 and sign:byte() or sign:byte() % 2 ^ (7 - #sign)
    for index = 2, code == 0xfffd and 0 or #sign do code = code * 64 + sign:byte(index) % 64 end
    local is_unsafe = code < 0x20 or code >= 0x7f and code < 0xa0 or code == 0x61c or code == 0x200e or code == 0x200f
      or code >= 0x2028 and code <= 0x202e or code >= 0x2066 and code <= 0x2069 or code == 0xfeff
      or code >= 0xfffe and code <= 0xffff
    parts[#parts + 1] = code == 0xfffd and "\xef\xbf\xbd" or (is_unsafe or LETTERS[sign]) and escaped(sign, code) or sign
  end
  return '"' .. table.concat(parts) .. '"'
end

function wire.abridged(digits) return #digits > 40 and digits:sub(1, 40) .. "\xe2\x80\xa6" or digits end

--- Where the first malformed sequence of UTF-8 starts, and whether the text only ends inside it.
function wire.utf8_fault(text)
  local index = text:find("[\x80-\xff]")
  while index do
    local lead = text:byte(index)
    if lead < 0xc2 or lead > 0xf4 then return index - 1 end
    local least = lead == 0xe0 and 0xa0 or lead == 0xf0 and 0x90 or 0x80
    local most = lead == 0xed and 0x9f or lead == 0xf4 and 0x8f or 0xbf
    local last = index + (lead < 0xe0 and 1 or lead < 0xf0 and 2 or 3)
    for place = index + 1, last do
      local byte = text:byte(place)
      if not byte or byte < least or byte > most then return index - 1, not byte end
      least, most = 0x80, 0xbf
    end
    index = text:find("[\x80-\xff]", last + 1)
  end
end

function wire.fault(code, offset, expected, found, reason)
  return {code = code, offset = offset, expected = expected, path = "",
    reason = reason or "expected " .. expected .. ", found " .. found}
end

function wire.describe(fault)
  local place = (fault.path == "" and "" or fault.path .. " at ") .. "offset " .. wire.spell(fault.offset)
  return place .. ": " .. fault.reason .. " [" .. fault.code .. "]"
end

function wire.join_path(outer, inner)
  return outer .. (outer ~= "" and inner ~= "" and inner:sub(1, 1) ~= "[" and "." or "") .. inner
end

function wire.within(fault, step)
  fault.path = wire.join_path(step, fault.path)
  return fault
end

function wire.key_step(key)
  return #key > 0 and #key <= 64 and not key:find('[^!-~]') and not key:find('[.%[%]"]') and key or "[" .. wire.quote(key) .. "]"
end

function wire.moved(fault, offset)
  fault.offset = offset
  return fault
end

--- Takes out what a fault quotes, if it lies under one of some steps of a path. The empty step is all.
function wire.concealing(fault, steps)
  local secret = (fault.code == "invalid-json" or fault.code == "bad-checksum" and wire.has_met_secret()) and fault.path
  for _, step in ipairs(steps) do
    local start = (fault.path .. "."):sub(1, #step + 1)
    if step == "" or start == step .. "." or start == step .. "[" then secret = step end
  end
  if not secret or wire.shows_secrets then return fault end
  local is_telling = fault.code == "wrong-constant" or fault.code == "bad-checksum" or fault.code == "inexact-value"
  fault.path, fault.reason = secret, "expected " .. (is_telling and "another value" or fault.expected) .. ", found " .. wire.MASK
  return fault
end

-- Lua allows only 200 protected calls inside each other. So handlers wait here for whoever catches a fault.
local handlers = {}

--- Runs a body. A fault that leaves it goes through the handler.
function wire.guarded(handler, body, ...)
  handlers[#handlers + 1] = handler
  local value = body(...)
  handlers[#handlers] = nil
  return value
end

--- The body's value, or else nil and its fault. Any other error goes on.
function wire.attempt(body, ...)
  local count = #handlers
  local is_done, value = pcall(body, ...)
  if is_done then return value end
  local is_fault = type(value) == "table" and value.code
  for index = #handlers, count + 1, -1 do
    value, handlers[index] = is_fault and handlers[index](value) or value, nil
  end
  if not is_fault then error(value, 0) end
  return nil, value
end

function wire.under_key(key, body, ...)
  return wire.guarded(function(fault) return wire.within(fault, wire.key_step(key)) end, body, ...)
end
