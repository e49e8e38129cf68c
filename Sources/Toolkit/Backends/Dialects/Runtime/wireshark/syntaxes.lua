-- How a whole message is spelled. Any other syntax is read by way of the JSON with the same keys.
local wire = ...

local Transcript = wire.class("Transcript")

--- JSON made from a message in another syntax, with the way back to that message's offsets.
function Transcript:init() self.parts, self.size, self.anchors, self.entries = {}, 0, {{json = 0, start = 0, stop = 0}}, 0 end

function Transcript:put(text) self.parts[#self.parts + 1], self.size = text, self.size + #text end

--- No value ends in an opening bracket, so the last sign tells whether a comma is due.
function Transcript:separate()
  if not self.parts[#self.parts]:find("^[{%[]", -1) then self:put(",") end
end

--- Says that the key or value to come stands for some bytes.
function Transcript:anchor(start, stop)
  self.anchors[#self.anchors + 1] = {json = self.size, start = start, stop = stop or start}
  return self.anchors[#self.anchors]
end

function Transcript:member(key, start, stop)
  self:separate()
  self:anchor(start, stop)
  self:put(wire.json_string(key) .. ":")
end

--- Each entry costs many times its size here.
function Transcript:count(most, noun, offset)
  self.entries = self.entries + 1
  if self.entries > most then error(wire.fault("too-large", offset, "at most " .. most .. " " .. noun, "more")) end
end

function Transcript:source(from, to)
  local low, high = 1, #self.anchors
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if self.anchors[middle].json <= from then low = middle else high = middle - 1 end
  end
  local anchor = self.anchors[low]
  if anchor.is_verbatim then return anchor.start + from - anchor.json, anchor.start + to - anchor.json end
  return anchor.start, from == to and anchor.start or anchor.stop
end

local Syntax = wire.class("JsonSyntax")

function Syntax:scan(data, place, body)
  if not self.transcribe then return wire.Scanner(data, place):whole(body) end
  local transcript = Transcript()
  self:transcribe(data, transcript)
  local input = wire.Scanner(table.concat(transcript.parts), function(...) return place(transcript:source(...)) end, self.source)
  local value = wire.guarded(function(fault)
    if fault.code == "truncated" and transcript.fault then return wire.within(transcript.fault, fault.path) end
    return wire.moved(fault, (transcript:source(fault.offset, fault.offset)))
  end, input.whole, input, body)
  if transcript.fault then error(transcript.fault) end
  return value
end

--- Reads the message that fills the reader up to its limit.
function Syntax:read(input, body)
  local start = input.offset
  return wire.guarded(function(fault)
    -- More input cannot mend a text whose end a length or a terminator has set.
    if fault.code == "truncated" and input.is_measured then fault.code = self.source and "length-mismatch" or "invalid-json" end
    return wire.moved(fault, start + fault.offset)
  end, self.scan, self, input:rest(), function(from, to) return input.place(start + from, start + to) end, body)
end

local MOST_ENTRIES = 100000

local WordSyntax = wire.class("WordSyntax", Syntax)

function WordSyntax.transcribe(_, data, output)
  output:anchor(0, #data)
  output:put(wire.json_string(wire.checked_utf8(data, 0)))
end

local function from_form(text, start)
  for place, sign in text:gmatch("()([\0-\31%%])") do
    if sign ~= "%" then error(wire.fault("invalid-format", start + place - 1, "a % escape", "the control character " .. wire.hex_number(sign:byte()))) end
    if not text:find("^%x%x", place + 1) then error(wire.fault("invalid-format", start + place - 1, "two hex digits after %", "something else")) end
  end
  return wire.checked_utf8(text:gsub("%+", " "):gsub("%%(%x%x)", Struct.fromhex), start)
end

local FormSyntax = wire.record("FormSyntax", Syntax, "lists")

function FormSyntax:transcribe(data, output)
  wire.expect_at_most(#data, wire.LARGEST_COPY, 0)
  local repeated = {}
  for _, key in ipairs(self.lists) do repeated[key] = {} end
  output:put("{")
  for place, pair in data:gmatch("()([^&]+)") do
    local start, name, text = place - 1, pair:match("([^=]*)=?(.*)")
    output:count(MOST_ENTRIES, "entries", start)
    local key = from_form(name, start)
    local value = wire.json_string(wire.under_key(key, from_form, text, start + #pair - #text))
    if repeated[key] then
      table.insert(repeated[key], {value, start, start + #pair})
    else
      output:member(key, start, start + #pair)
      output:put(value)
    end
  end
  for _, key in ipairs(self.lists) do
    for index, entry in ipairs(repeated[key]) do
      if index == 1 then output:member(key, entry[2]) end
      output:put(index == 1 and "[" or ",")
      output:anchor(entry[2], entry[3])
      output:put(entry[1] .. (index == #repeated[key] and "]" or ""))
    end
  end
  output:put("}")
end

local EnvelopeSyntax = wire.record("EnvelopeSyntax", Syntax, "headers")

function EnvelopeSyntax:header(line, start)
  local name, value = line:match("^([A-Za-z0-9!#$%%&'*+.^_`|~-]+):[ \t\r]*(.*)")
  if not name then error(wire.fault("invalid-format", start, "a line 'Name: value' or an empty line", wire.quote(line))) end
  for _, own in ipairs(self.headers) do name = own:lower() == name:lower() and own or name end
  return name, value:match("^.*[^ \t\r]") or ""
end

function EnvelopeSyntax:transcribe(data, output)
  output:put("{")
  local stop = 0
  while true do
    local start = stop
    stop = data:find("\n", start + 1, true) or error(wire.fault("truncated", #data, "an empty line after the headers", "the end of the input"))
    local line = data:sub(start + 1, stop - 1):gsub("\r$", "")
    if start > 0 and line == "" then break end
    output:count(MOST_ENTRIES, "entries", start)
    local key, value = "(line)", line
    if start > 0 then key, value = self:header(line, start) end
    output:member(key, start, start + #line)
    output:put(wire.json_string(wire.checked_utf8(value, start)))
  end
  local body = wire.Scanner(data)
  body.offset = stop
  if body:peek() ~= "" then
    wire.under_key("(body)", body.whole, body, body.skip)
    output:member("(body)", stop)
    output:anchor(stop).is_verbatim = true
    output:put(data:sub(stop + 1))
  end
  output:put("}")
end

-- What CBOR and protobuf have in common.

function Transcript:item(key, content) self:put(wire.ITEM_MARK .. '{"' .. key .. '":' .. content .. "}") end

function Transcript:bytes(bytes) self:item("$bytes", '"' .. wire.to_hex(bytes) .. '"') end

function Transcript:float(value)
  if value * 0 ~= 0 then return self:item("$float", '"' .. wire.spell(value) .. '"') end
  -- The shortest digits of a large whole number would be read as another integer.
  local digits = math.abs(value) > 2 ^ 53 and math.abs(value) < 2 ^ 64 and ("%.0f"):format(value) or wire.spell(value)
  self:put(digits:find("[.e]") and digits or digits .. ".0")
end

function Transcript:count_item(offset) self:count(1000000, "items", offset) end

--- What comes before a fault is still read, unless there is too much of it.
function Transcript:read_items(data, read, ...)
  wire.expect_at_most(#data, wire.LARGEST_COPY, 0)
  self.fault = select(2, wire.attempt(read, ...))
  if self.fault and self.fault.code == "too-large" then error(self.fault) end
end
