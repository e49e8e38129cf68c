-- Puts what a survey found into Wireshark's tree.
local wire = ...

wire.fields = {}

--- Its kind names a constructor of ProtoField. With a factor, its values are raw integers.
function wire.field(path, label, kind, description, factor, addend)
  local field = {path = path, label = label, kind = kind, description = description, factor = factor, addend = addend}
  wire.fields[#wire.fields + 1] = field
  return field
end

--- Returns what to hand to the protocol.
function wire.register_fields(prefix)
  local all = {}
  for index, field in ipairs(wire.fields) do
    local kind = ({bool = "BOOLEAN", float = "DOUBLE"})[field.kind] or field.kind:upper()
    local display = field.kind:find("int") and base.DEC or base.NONE
    field.own = ProtoField.new(field.label, prefix .. "." .. field.path, ftypes[kind], nil, display, nil, field.description)
    all[index] = field.own
  end
  return all
end

local function text_of(value)
  if value == wire.null then return "null" end
  if type(value) ~= "table" then return wire.spell(value) end
  return value.text and value.text:gsub("[\r\n][ \t\r\n]*", " ") or wire.spell(value.value)
end

--- As in "..1. ....", for some bits of a word.
local function bit_pattern(word, width, low, high)
  local signs = {}
  for index = width - 1, 0, -1 do
    signs[#signs + 1] = (index >= low and index < high and wire.spell(wire.rshift(word, index) % 2) or ".") .. (index % 4 == 0 and " " or "")
  end
  return table.concat(signs) .. "= "
end

local Painter = wire.record("Painter", nil, "protocol", "tvb", "shift", "has_secret")

function Painter:range(node)
  local start = math.min(node.start + self.shift, self.tvb:len())
  return self.tvb(start, math.max(0, math.min(node.stop + self.shift, self.tvb:len()) - start))
end

function Painter:add_text(tree, node, text) return tree:add(self:range(node), text) end

--- Wireshark takes as many bytes of the value as the range has, and a coding may make them differ.
function Painter:add_bytes(tree, node, field)
  local range = self:range(node)
  if #node.value > range:len() then return tree:add(field.own, ByteArray.new(node.value, true):tvb(field.label)()) end
  return tree:add(field.own, self.tvb(range:offset(), #node.value), node.value):set_len(range:len())
end

function Painter:add_value(tree, node, field)
  local value, kind = node.value, field.kind
  if kind == "bytes" then return self:add_bytes(tree, node, field) end
  if kind == "string" then
    value = text_of(value)
  elseif kind:find("64") then
    value = kind == "int64" and wire.long(value) or wire.word(value)
  elseif kind ~= "bool" then
    value = type(value) == "table" and value.number or type(value) == "userdata" and value:tonumber() or value
    if field.factor then value = value * field.factor + field.addend end
  end
  -- A filter's number is a double, so 0.1 must be that and not the nearest float.
  local item = tree:add(field.own, self:range(node), kind == "float" and value * 0 == 0 and wire.parse_number(wire.spell(value, true)) or value)
  if kind == "double" then item:set_text(field.label .. ": " .. text_of(field.factor and value or node.value)) end
  if kind == "float" then item:set_text(field.label .. ": " .. wire.spell(value, true)) end
  return item
end

--- The context is what the parts around it say: a field, a unit, and whether it is secret or shown in hex.
function Painter:add_leaf(tree, node, context, step)
  local notes, field = node.notes or {}, node.field or context.field
  local label = notes.label or field and field.label or "(part)"
  local is_typed = not notes.label and field and field.kind ~= "none" and node.value ~= wire.null
  local is_hex = (notes.is_hex or context.is_hex and not notes.label) and (type(node.value) == "number" or type(node.value) == "userdata")
  if notes.is_ignored and node.start == node.stop then return end
  -- An undeclared key may be a secret's, mistyped. A checksum lets one try guesses.
  local is_secret = context.is_secret or notes.is_undeclared or notes.is_checksum and self.has_secret
  if is_secret and not wire.shows_secrets and not notes.is_ignored then return self:add_text(tree, node, label .. ": " .. wire.MASK) end
  local item = notes.is_ignored and self:add_text(tree, node, label) or is_typed and self:add_value(tree, node, field)
    or self:add_text(tree, node, label .. ": " .. text_of(node.value))
  if is_hex and wire.spell(node.value):find("^%-?%d+$") then item:append_text(" (" .. wire.hex_number(node.value) .. ")") end
  if context.unit and is_typed and not node.is_case then item:append_text(" " .. context.unit) end
  if step then item:prepend_text(step .. " ") end
  if notes.bits then item:prepend_text(bit_pattern(table.unpack(notes.bits))) end
  if notes.is_implied then item:set_generated() end
  return item
end

--- Gives each part the bytes of all in it, and a case that has no tag those of its body.
local function measure(part)
  for index = #part, 1, -1 do
    local node, following = part[index], part[index + 1]
    measure(node)
    if node.is_case and node.start == node.stop and following and following.start then node.start, node.stop = following.start, following.stop end
    if node.start and not (node.notes and node.notes.is_implied) then
      part.start, part.stop = math.min(part.start or math.huge, node.start), math.max(part.stop or 0, node.stop)
    end
  end
  if not part.start and part[1] then part.start, part.stop = part[1].start, part[1].stop end
end

--- A part that is only one value needs no level of its own.
function Painter:add(tree, node, outer, step)
  if not node.start then return end
  if node.is_leaf then return self:add_leaf(tree, node, outer, step) end
  local notes, field, label = node.notes or {}, node.field, node.step or node.field and node.field.label
  local context = {
    field = field or outer.field, unit = notes.unit or not field and outer.unit or nil, is_secret = notes.is_secret or outer.is_secret,
    is_hex = notes.is_hex or not field and outer.is_hex,
  }
  local is_container = field and field.kind == "none"
  if #node == 1 and not is_container and (not node[1].field and not node[1].step or not label) then
    return self:add(tree, node[1], context, node.step or step)
  end
  if context.is_secret and not wire.shows_secrets and label then return self:add_text(tree, node, label .. ": " .. wire.MASK) end
  local inner = is_container and tree:add(field.own, self:range(node)) or label and #node > 0 and self:add_text(tree, node, label) or tree
  for _, child in ipairs(node) do self:add(inner, child, context) end
end

--- The shift leads from the survey's offsets to those of the buffer. Returns the message's item.
function wire.paint(protocol, tree, tvb, shift, survey)
  local painter = Painter(protocol, tvb, shift, survey.has_secret)
  local item = tree:add(protocol, painter:range(survey))
  measure(survey)
  if survey.field and survey.field.kind == "none" then
    item:add(survey.field.own, painter:range(survey)):set_hidden()
  end
  for _, node in ipairs(survey) do painter:add(item, node, {field = survey.field}) end
  local function mark(fault, expert)
    local place, text = fault.offset, wire.describe(setmetatable({offset = fault.offset - survey.start}, {__index = fault}))
    item:add_tvb_expert_info(expert, painter:range({start = place, stop = place + 1}), text)
  end
  for _, warning in ipairs(survey.warnings) do mark(warning, wire.experts.warning) end
  if survey.fault then mark(survey.fault, wire.experts.invalid) end
  return item
end
