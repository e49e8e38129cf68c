-- Matches the topics of MQTT.
local wire = ...

--- A level is the texts between its wildcards. One wildcard alone takes any level, and others at least a byte each.
local function fits(level, text)
  if #level == 1 then return text == level[1] end
  if #level == 2 and level[1] .. level[2] == "" then return true end
  if text:sub(1, #level[1]) ~= level[1] then return false end
  local done = #level[1]
  for index = 2, #level - 1 do
    done = select(2, text:find(level[index], done + 2, true))
    if not done then return false end
  end
  return #text > done + #level[#level] and text:sub(#text - #level[#level] + 1) == level[#level]
end

function wire.matches_topic(form, topic)
  local levels = {}
  for level in (topic .. "/"):gmatch("([^/]*)/") do levels[#levels + 1] = level end
  local spare = #levels - #form
  if spare < 0 or spare > 0 and not form.allows_prefix and not form.allows_suffix then return false end
  -- Topics that open with $ belong to the broker, and wildcards do not reach them.
  if not form.allows_prefix and topic:find("^%$") and (#form == 0 or form[1][1] == "") then return false end
  for start = form.allows_prefix and not form.allows_suffix and spare or 0, form.allows_prefix and spare or 0 do
    local index = 0
    local function misses(level)
      index = index + 1
      return not fits(level, levels[start + index])
    end
    if not wire.has_element(form, false, misses) then return true end
  end
  return false
end
