-- CBOR, by RFC 8949, as JSON. An integer key is "#7", and a text key has a first # or $ twice.
local wire = ...

local UNSIGNED, NEGATIVE, BYTES, TEXT, _, MAP, TAG, SIMPLE = 0, 1, 2, 3, 4, 5, 6, 7

local function read_head(input)
  local start, first = input.offset, input:u8()
  local major, form = wire.rshift(first, 5), first % 32
  if form > 27 and (form ~= 31 or major < BYTES or major > MAP) then
    error(wire.fault("invalid-format", start, "a CBOR item", wire.hex_number(first)))
  end
  local argument = form >= 24 and form <= 27 and input:word(2 ^ (form - 24), false) or UInt64.new(form)
  return {start = start, major = major, form = form, argument = argument, length = form ~= 31 and argument:tonumber()}
end

local function digits_of(head)
  if head.major == UNSIGNED then return tostring(head.argument) end
  return head.argument == UInt64.max() and "-18446744073709551616" or "-" .. tostring(head.argument + 1)
end

local function skip_stop(input) return input:peek_byte() == 0xff and input:skip(1) end

local function read_content(input, head)
  if head.length then return input:take(head.length) end
  local chunks = {}
  while not skip_stop(input) do
    local chunk = read_head(input)
    if chunk.major ~= head.major or not chunk.length then
      error(wire.fault("invalid-format", chunk.start, "a chunk of the same type with a definite length", "another item"))
    end
    chunks[#chunks + 1] = input:take(chunk.length)
    -- No character may be split between chunks.
    if head.major == TEXT then wire.checked_utf8(chunks[#chunks], chunk.start) end
  end
  return table.concat(chunks)
end

local function read_simple(input, output, head)
  if head.form == 24 and head.length < 32 then error(wire.fault("invalid-format", head.start, "a simple value below 32 in one byte", "two")) end
  local word = ({"false", "true", "null"})[head.form - 19]
  if word then return output:put(word) end
  if head.form < 25 then return output:item("$simple", tostring(head.argument)) end
  input.offset = head.start + 1
  output:float(head.form == 25 and wire.from_half(input:u16be()) or head.form == 26 and input:f32(false) or input:f64(false))
end

local function read_key(input, output)
  output:anchor(input.offset)
  local head = read_head(input)
  if head.major > NEGATIVE and head.major ~= TEXT then error(wire.fault("wrong-type", head.start, "text or an integer as a key", "another item")) end
  output:put(wire.json_string(head.major == TEXT and read_content(input, head):gsub("^[#$]", "%0%0") or "#" .. digits_of(head)) .. ":")
end

local function read_item(input, output, depth)
  output:count_item(input.offset)
  local anchor, head = output:anchor(input.offset), read_head(input)
  if head.major <= NEGATIVE then
    output:put(digits_of(head))
  elseif head.major == BYTES then
    output:bytes(read_content(input, head))
  elseif head.major == TEXT then
    output:put(wire.json_string(read_content(input, head)))
  elseif head.major == SIMPLE then
    read_simple(input, output, head)
  elseif depth >= wire.DEEPEST_JSON then
    error(wire.too_deep(wire.DEEPEST_JSON, head.start))
  elseif head.major == TAG then
    output:put(wire.ITEM_MARK .. '{"$tag":' .. tostring(head.argument) .. ',"value":')
    read_item(input, output, depth + 1)
    output:put("}")
  else
    output:put(head.major == MAP and "{" or "[")
    for _ = 1, head.length or math.huge do
      if not head.length and skip_stop(input) then break end
      output:separate()
      if head.major == MAP then read_key(input, output) end
      read_item(input, output, depth + 1)
    end
    output:put(head.major == MAP and "}" or "]")
  end
  anchor.stop = input.offset
end

local CborSyntax = wire.class("CborSyntax", wire.JsonSyntax)
CborSyntax.source = "cbor"

function CborSyntax.transcribe(_, data, output)
  local input = wire.Reader(data)
  output:read_items(data, function()
    read_item(input, output, 0)
    input:expect_end()
  end)
end
