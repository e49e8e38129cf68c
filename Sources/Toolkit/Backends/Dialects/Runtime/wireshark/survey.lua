-- What a reading finds, as a tree of parts with leaves, each with its bytes in the message.
local wire = ...

local root, current, warnings, expected_keys

local function add(node, parent)
  node.parent = parent or current
  node.parent[#node.parent + 1] = node
  return node
end

local function own_place(from, to) return from, to end

--- Reads a message from an offset of some bytes on. Returns its tree, which has its end, any fault and any warnings.
--- In a stream it need not fill the bytes.
function wire.survey(message, version, data, start, is_in_stream)
  root, warnings, expected_keys = {field = message.field, start = start}, {}, nil
  current = root
  local input = wire.Reader(data, own_place)
  input.offset = start
  local function read(cursor) return message.read(cursor, version) end
  root.warnings, root.fault = warnings, select(2, wire.attempt(function()
    if message.syntaxes and is_in_stream then
      local scanner = wire.Scanner(data)
      scanner.offset = start
      scanner:skip()
      input.stop, root.stop = scanner.offset, scanner.offset
    end
    if message.syntaxes then message.syntaxes[version + 1]:read(input, read) else read(input) end
    if not is_in_stream then input:expect_end() end
    root.stop = input.offset
  end))
  return root
end

--- With no field, the part only adds its notes to all inside it.
function wire.enter(field, notes)
  current, root.has_secret = add({field = field, notes = notes}), root.has_secret or notes and notes.is_secret
end

function wire.has_met_secret() return root.has_secret end

function wire.leave(input)
  if #current == 0 then current.start, current.stop = input.place(input.offset, input.offset) end
  current = current.parent
end

--- Reads an element of a list by its index, or an entry of a map by its key.
function wire.element(input, key, body)
  local step = type(key) == "string" and wire.key_step(key) or "[" .. wire.spell(key) .. "]"
  current = add({step = step})
  local value = wire.guarded(function(fault) return wire.within(fault, step) end, body)
  wire.leave(input)
  return value
end

--- Returns what takes back all that is found from here on.
function wire.checkpoint()
  local part, count, warned = current, #current, #warnings
  return function()
    current = part
    for index = #part, count + 1, -1 do part[index] = nil end
    for index = #warnings, warned + 1, -1 do warnings[index] = nil end
  end
end

function wire.show(input, value, from, to, notes)
  local leaf = add({value = value, notes = notes, is_leaf = true})
  -- An element of a packed list may end inside a byte.
  leaf.start, leaf.stop = input.place(from, to + (input.left and input.left.bit > 0 and 1 or 0))
  return leaf
end

function wire.show_case(input, field, name, from, to)
  local leaf = wire.show(input, name, from, to)
  leaf.field, leaf.is_case = field, true
end

--- A value that has no bytes of its own.
function wire.imply(input, field, value)
  if type(value) == "table" and value ~= wire.null and value[1] == nil or value == "" and field.kind == "bytes" then return end
  local leaf = wire.show(input, value, input.offset, input.offset, {is_implied = true})
  leaf.field = field
end

function wire.show_undeclared(input, label, from, value)
  wire.show(input, value, from, input.offset, {label = label, is_undeclared = true})
end

--- A field of the struct around the part at hand takes them after all.
function wire.forget_undeclared()
  local kept, outer = {}, current.parent
  for index, node in ipairs(outer) do
    kept[#kept + 1], outer[index] = not (node.notes and node.notes.is_undeclared) and node or nil, nil
  end
  for _, node in ipairs(kept) do add(node, outer) end
end

function wire.expect_keys(keys) expected_keys = wire.set_of(keys) end

function wire.take_expected_keys()
  local keys = expected_keys
  expected_keys = nil
  return keys
end

function wire.warn(input, fault)
  if #warnings == 100 then return end
  local part = current
  while part ~= root do
    if part.notes and part.notes.is_secret then wire.concealing(fault, {""}) end
    wire.within(fault, part.step or part.field and part.field.label or "")
    part = part.parent
  end
  warnings[#warnings + 1] = wire.moved(fault, (input.place(fault.offset, fault.offset)))
end

function wire.warn_of_value(input, offset, expected, found)
  wire.warn(input, wire.unknown_value(type(found) == "string" and wire.quote(found) or found, expected, offset))
end

function wire.warn_of_case(input, offset, words, tag)
  wire.warn(input, wire.unknown_value(tag and "the tag " .. wire.spell(tag) or words, "a known case", offset))
end

function wire.warn_of_null(input, offset) wire.warn(input, wire.fault("null-value", offset, "a value", "", "null is taken for an absent key")) end

function wire.warn_of_rest(input, offset)
  if input.offset == offset then return end
  local reason = wire.counted(input.offset - offset, "byte") .. " ignored after the last field"
  wire.warn(input, wire.fault("trailing-bytes", offset, "no more bytes", "", reason))
end
