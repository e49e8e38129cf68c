-- The errors for a spec's rules.
local wire = ...

local fault, spell, counted, quote = wire.fault, wire.spell, wire.counted, wire.quote

function wire.out_of_range(found, allowed, offset) return fault("out-of-range", offset, allowed, spell(found)) end

function wire.unknown_value(found, expected, offset) return fault("unknown-value", offset, expected, spell(found)) end

function wire.wrong_constant(found, expected, offset)
  return fault("wrong-constant", offset, wire.hex_number(expected), wire.hex_number(found))
end

function wire.length_mismatch(stated, actual, offset)
  local reason = "it states a length of " .. spell(stated) .. ", but the length is " .. spell(actual)
  return fault("length-mismatch", offset, spell(actual), spell(stated), reason)
end

function wire.wrong_length(found, noun, least, most, offset)
  local expected = least == most and counted(least, noun) or most == 0x7fffffff and "at least " .. counted(least, noun)
    or (least == 0 and "at most " or spell(least) .. " to ") .. counted(most, noun)
  return wire.out_of_range(found, expected, offset)
end

function wire.expect_length(found, noun, least, most, offset)
  if found < least or found > most then error(wire.wrong_length(found, noun, least, most, offset)) end
end

function wire.expect_at_most(size, limit, offset)
  if size > limit then error(fault("too-large", offset, "at most " .. counted(limit, "byte"), spell(size))) end
end

function wire.too_deep(levels, offset)
  return fault("too-deep", offset, "at most " .. levels .. " levels of nesting", "more")
end

function wire.key_fault(code, key, offset, expected, reason)
  return wire.within(fault(code, offset, expected, "", reason:format(quote(key))), wire.key_step(key))
end

function wire.missing_key(key, offset)
  return wire.key_fault("missing-field", key, offset, "the key " .. quote(key), "the required key %s is missing")
end

function wire.duplicate_key(key, offset)
  return wire.key_fault("duplicate-key", key, offset, "each key once", "the key %s appears twice")
end

function wire.broken_rule(rule, offset) return fault("broken-rule", offset, rule, "", "breaks the rule: " .. rule) end

function wire.not_in_version(version, offset)
  return fault("not-in-version", offset, "a version that has it", "", "it does not exist in " .. version)
end

function wire.version_name(names, index) return names[index + 1] end

function wire.no_such_case() return wire.unknown_value("something else", "one of its cases", 0) end

function wire.unreachable() error(wire.no_such_case()) end

function wire.invalid_utf8(byte, offset)
  return fault("invalid-utf8", offset, "UTF-8 text", "a malformed sequence that starts with " .. wire.hex_number(byte))
end

--- A fault is placed at the offset.
function wire.checked_utf8(text, offset)
  local index = wire.utf8_fault(text)
  if index then error(wire.invalid_utf8(text:byte(index + 1), offset)) end
  return text
end

function wire.has_element(elements, before_last, test)
  for index = 1, #elements - (before_last and 1 or 0) do
    if test(elements[index]) then return true end
  end
  return false
end

--- Elements with no key may repeat.
function wire.is_unique(elements, key_of)
  local seen = {}
  for _, element in ipairs(elements) do
    local key = key_of(element)
    if key ~= nil then
      key = type(key) == "table" and spell(key.value or key.text) or spell(key)
      if seen[key] then return false end
      seen[key] = true
    end
  end
  return true
end
