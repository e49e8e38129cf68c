-- A protobuf message as JSON in which each field is one member. An undeclared one is the hex of its records.
local wire = ...

local VARINT, EIGHT_BYTES, MEASURED, GROUP_START, GROUP_END, FOUR_BYTES = 0, 1, 2, 3, 4, 5
local PHRASES = {[0] = "a varint", "a field of 8 bytes", "a field with a length", "a group", "a group", "a field of 4 bytes"}
local WIRE_TYPES = {
  fixed32 = FOUR_BYTES, sfixed32 = FOUR_BYTES, float = FOUR_BYTES, fixed64 = EIGHT_BYTES, sfixed64 = EIGHT_BYTES,
  double = EIGHT_BYTES, string = MEASURED, bytes = MEASURED, message = MEASURED,
}
local varint = wire.Varint(64, true)

local function kind_of(text)
  local name, message = text:match("([^:]*):?(.*)")
  return {name = name, message = tonumber(message), wire_type = WIRE_TYPES[name] or VARINT}
end

--- Each field is its number, its kind and its rule, with any detail after a colon.
function wire.ProtobufTable(texts)
  local messages = {}
  for index, text in ipairs(texts) do
    local fields = {is_union = text:find(" alone")}
    for number, kind, rule, detail in text:gmatch("(%d+) (%S+) (%a+):?([^,]*)") do
      local oneof_key = rule == "oneof" and "oneof " .. tonumber(detail) + 1
      fields[tonumber(number)] =
        {kind = kind_of(kind), rule = rule, key_kind = kind_of(detail), oneof_key = oneof_key, group = rule == "alone" and rule or oneof_key}
    end
    messages[index - 1] = fields
  end
  return messages
end

local function read_value(input, number, wire_type, start)
  local size = wire_type == EIGHT_BYTES and 8 or wire_type == FOUR_BYTES and 4 or 0
  local bits = (wire_type == VARINT or wire_type == MEASURED) and varint:read(input) or input:word(size, true)
  local content = input:skip(wire_type == MEASURED and math.min(bits:tonumber(), 2 ^ 63) or 0)
  return {number = number, wire_type = wire_type, start = start, bits = bits, content = content, stop = input.offset}
end

local function read_key_and_value(input)
  local start, key = input.offset, varint:read(input)
  local number, wire_type = wire.small(key:rshift(3)), wire.small(key:band(7))
  if wire_type <= FOUR_BYTES and number > 0 and number < 2 ^ 29 then return read_value(input, number, wire_type, start) end
  local found = "the number " .. tostring(key:rshift(3)) .. " with the wire type " .. wire_type
  error(wire.fault("invalid-format", start, "the key of a protobuf field", found))
end

--- A group is passed over.
local function read_record(input)
  local first, groups = read_key_and_value(input), {}
  local last = first
  while true do
    if last.wire_type == GROUP_START then groups[#groups + 1] = last.number end
    if last.wire_type == GROUP_END and table.remove(groups) ~= last.number then
      error(wire.fault("invalid-format", last.start, "a protobuf field", "the end of a group that is not open"))
    end
    first.stop = input.offset
    if #groups == 0 then return first end
    if #groups > wire.DEEPEST_JSON then error(wire.too_deep(wire.DEEPEST_JSON, last.start)) end
    last = read_key_and_value(input)
  end
end

--- By rising number. Of a oneof only the last case counts, and only since another stood there.
local function grouped(records, fields)
  local by_number, holders, groups = {}, {}, {}
  for _, record in ipairs(records) do
    local number, group = record.number, (fields[record.number] or {}).group
    if group and holders[group] ~= number then by_number[holders[group] or 0], holders[group] = nil, number end
    -- A union has no room for undeclared fields.
    if group or not fields.is_union then
      by_number[number] = by_number[number] or {}
      table.insert(by_number[number], record)
    end
  end
  for _, own in pairs(by_number) do groups[#groups + 1] = own end
  table.sort(groups, function(left, right) return left[1].number < right[1].number end)
  return groups
end

local function number_text(name, bits)
  if name == "bool" then return tostring(bits ~= UInt64.new(0)) end
  if name == "zigzag" then return tostring(wire.from_zigzag(bits)) end
  -- Some writers give a negative int32 only its own 32 bits.
  local width = name:find("32") and bits:higher() == 0 and 32 or 64
  return tostring((name:find("^int") or name:find("^sfixed")) and wire.sign_extend_word(bits, width) or bits)
end

local Reading = wire.record("ProtobufReading", nil, "data", "messages", "output")

function Reading:read(outer, records, packing)
  local input = wire.Reader(self.data)
  input.offset, input.stop, input.is_measured = outer.content, outer.stop, outer.start ~= nil
  while input:remaining() > 0 do
    self.output:count_item(input.offset)
    records[#records + 1] = packing and read_value(input, 0, packing, input.offset) or read_record(input)
  end
  return records
end

--- The occurrences of a message merge as if they were one. The fields before a fault may have one of their own.
function Reading:message(index, parts, depth)
  if depth >= wire.DEEPEST_JSON then error(wire.too_deep(wire.DEEPEST_JSON, parts[1].content)) end
  local fields, records = self.messages[index], {}
  local _, fault = wire.attempt(function()
    for _, part in ipairs(parts) do self:read(part, records) end
  end)
  if fault and fault.code == "too-large" then error(fault) end
  self.output:put("{")
  for _, own in ipairs(grouped(records, fields)) do self:member(fields[own[1].number] or {}, own, depth + 1) end
  if fault then error(fault) end
  self.output:put("}")
end

function Reading:member(field, records, depth)
  local output, start, stop = self.output, records[1].start, records[#records].stop
  if field.oneof_key then
    output:member(field.oneof_key, start, stop)
    output:put("{")
  end
  output:member("#" .. wire.spell(records[1].number), start, stop)
  if not field.rule then
    local parts = {}
    for index, record in ipairs(records) do parts[index] = wire.to_hex(self.data:sub(record.start + 1, record.stop)) end
    output:put('"' .. table.concat(parts) .. '"')
  elseif field.rule == "repeated" or field.rule == "packed" then
    self:list(field.kind, records, depth)
  elseif field.rule ~= "map" then
    self:value(field.kind, records, depth)
  elseif not self:put_misfit(records, MEASURED) then
    self:map(field, records, depth)
  end
  if field.oneof_key then output:put("}") end
end

function Reading:list(kind, records, depth)
  self.output:put("[")
  for _, record in ipairs(records) do
    local is_packed = record.wire_type == MEASURED and kind.wire_type ~= MEASURED
    for _, element in ipairs(is_packed and self:read(record, {}, kind.wire_type) or {record}) do
      self.output:separate()
      self:value(kind, {element}, depth)
    end
  end
  self.output:put("]")
end

function Reading:content(record) return self.data:sub(record.content + 1, record.stop) end

function Reading:map(field, records, depth)
  local entries, lasts = {}, {}
  for index, record in ipairs(records) do
    local parts = {{}, {}}
    for _, part in ipairs(self:read(record, {})) do table.insert(parts[part.number] or {}, part) end
    for number, kind in ipairs({field.key_kind, field.kind}) do
      parts[number][1] = parts[number][1]
        or {wire_type = kind.wire_type, start = record.start, bits = UInt64.new(0), content = record.stop, stop = record.stop}
    end
    for _, key in ipairs(parts[1]) do
      if key.wire_type ~= field.key_kind.wire_type then
        error(wire.fault("wrong-type", key.start, PHRASES[field.key_kind.wire_type] .. " as a key", PHRASES[key.wire_type]))
      end
    end
    local key = parts[1][#parts[1]]
    local text = key.wire_type == MEASURED and self:content(key) or number_text(field.key_kind.name, key.bits)
    entries[index], lasts[text] = {text, key.start, parts[2]}, index
  end
  self.output:put("{")
  for index, entry in ipairs(entries) do
    if lasts[entry[1]] == index then
      self.output:member(entry[1], entry[2])
      self:value(field.kind, entry[3], depth)
    end
  end
  self.output:put("}")
end

--- The last record wins, unless they are messages.
function Reading:value(kind, records, depth)
  if self:put_misfit(records, kind.wire_type) then return end
  local output, name, last = self.output, kind.name, records[#records]
  output:anchor((kind.message and records[1] or last).start, last.stop)
  if kind.message then return self:message(kind.message, records, depth) end
  if name == "string" then return output:put(wire.json_string(self:content(last))) end
  if name == "bytes" then return output:bytes(self:content(last)) end
  if name == "float" or name == "double" then return output:float((Struct.unpack("<" .. name:sub(1, 1), last.bits:encode(true)))) end
  output:put(number_text(name, last.bits))
end

--- Leaves the error to the scanner, which knows the field's path and type.
function Reading:put_misfit(records, wire_type)
  return wire.has_element(records, false, function(record)
    if record.wire_type == wire_type then return false end
    self.output:anchor(record.start, record.stop)
    self.output:item("$misfit", '"' .. PHRASES[record.wire_type] .. " in place of " .. PHRASES[wire_type] .. '"')
    return true
  end)
end

local ProtobufSyntax = wire.record("ProtobufSyntax", wire.JsonSyntax, "messages", "message")
ProtobufSyntax.source = "protobuf"

function ProtobufSyntax:transcribe(data, output)
  output:read_items(data, Reading.message, Reading(data, self.messages, output), self.message, {{content = 0, stop = #data}}, 0)
end
