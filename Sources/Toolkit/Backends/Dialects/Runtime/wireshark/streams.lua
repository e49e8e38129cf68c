-- Finds the messages in a stream, and the runs of junk between them.
local wire = ...

local Stream = wire.class("Stream")

function Stream:init(message, version)
  self.message, self.version, self.sync_word = message, version, message.sync_words[version + 1]
  self.delimiter = self.sync_word == "" and message.delimiters[version + 1] or ""
  self.most = math.min(message.size_limits[version + 1], 0x100000)
  self.data, self.start, self.lead = "", 0, message.leads[version + 1]
end

function Stream:read(start, limit)
  local stop = math.min(limit or #self.data, start + self.most)
  local survey = wire.survey(self.message, self.version, stop < #self.data and self.data:sub(1, stop) or self.data, start, true)
  survey.is_unfinished = not survey.stop and survey.fault.code == "truncated"
  if survey.is_unfinished and stop - start == self.most then
    survey.is_unfinished, survey.fault = false, wire.fault("too-large", start, "at most " .. wire.counted(self.most, "byte"), "more")
  end
  return survey
end

--- The first place from an offset on at which a message could start.
function Stream:candidate(from)
  local pattern = self.message.syntaxes and "[{%[]" or self.sync_word:sub(1, 1):gsub("[^%w]", "%%%0")
  return math.min((self.data:find(pattern, from + 1) or math.huge) - 1, #self.data)
end

--- Where good messages show that the unfinished one at the start does not reach so far, as its length is damaged.
--- A payload may hold a message, or by chance look like two. It seldom goes on like that.
function Stream:start_of_messages()
  local place = self.sync_word == "" and #self.data or self:candidate(math.max(self.start + 1, #self.data - 4096))
  while place < #self.data do
    local weight, survey = 0, self:read(place)
    for _ = 1, 6 do
      if survey.fault then break end
      -- Zeros pass most checksums, and are common in data.
      weight = weight + (self.is_in_junk and 2 or self.data:sub(survey.start + #self.sync_word + 1, survey.stop):find("[^\0]") and 1 or 0)
      survey = self:read(survey.stop)
    end
    if weight >= 2 and (self.is_in_junk or survey.is_unfinished or not survey.fault) then return place end
    place = self:candidate(place + 1)
  end
end

function Stream:skip_gap()
  if self.message.syntaxes then self.start = self.data:match("^[ \t\n\r]*()", self.start + 1) - 1 end
  local size, first = #self.delimiter, self.start
  while size > 0 and self.data:sub(self.start + 1, self.start + size) == self.delimiter do self.start = self.start + size end
  return self.start > first
end

--- Where the junk at the start ends, if that is in sight.
function Stream:end_of_junk()
  if self.delimiter == "" then return self:candidate(self.start + 1) end
  return select(2, self.data:find(self.delimiter, self.start + 1, true))
end

--- Drops what waits, as bytes after it are missing. The junk that follows is then no fault.
function Stream:lose()
  self.data, self.start, self.is_in_junk, self.is_in_bad_frame, self.reported, self.brackets = "", 0, true, false, {}, nil
end

--- Whether the JSON at the start has a bracket open. Reading a large one again for each piece would take too long.
function Stream:is_open()
  local state = self.brackets or {place = 1, depth = 0}
  self.brackets = state
  while state.depth > 0 or state.place == 1 do
    local place = self.data:find(state.is_in_string and '["\\]' or '[][{}"]', state.place)
    local sign = place and self.data:sub(place, place)
    state.place = place and place + (sign == "\\" and 2 or 1) or math.max(state.place, #self.data + 1)
    if not place then return state.depth > 0 end
    state.is_in_string = state.is_in_string ~= true and sign == '"' or state.is_in_string == true and sign ~= '"'
    state.depth = state.depth + ((sign == "{" or sign == "[") and 1 or (sign == "}" or sign == "]") and -1 or 0)
  end
end

--- Junk gives one fault. A further one counts if it looks like a message of its own.
function Stream:is_news(survey)
  local last, fault = self.reported, survey.fault
  if not last then return true end
  local has_lead = self.lead ~= "" and self.data:sub(survey.start + 1, survey.start + #self.lead) == self.lead
  return has_lead and (fault.code == "bad-checksum" or fault.path == last.path and fault.code == last.code and not survey.is_unfinished)
end

--- Adds a piece. If that ends any messages or junk, it returns their surveys, with the bytes that were in view.
function Stream:append(piece, is_last)
  local is_fresh = self.start == #self.data and not self.is_in_bad_frame and piece:sub(1, #self.lead) == self.lead
  if is_fresh and self.reported and self.reported.code then self.reported = nil end
  self.data, self.start, self.brackets = self.data:sub(self.start + 1) .. piece, 0, self.start == 0 and self.brackets or nil
  if self.message.syntaxes and #self.data > 0x4000 and #self.data < self.most and not is_last and self:is_open() then return nil end
  local found, boundary = {data = self.data, message = self.message, version = self.version}, is_last and #self.data or nil
  while self.start < #self.data do
    if self.message.syntaxes then self:skip_gap() end
    if self.start == #self.data then break end
    if boundary and self.start >= boundary then boundary, self.is_in_junk, self.reported = nil, false, nil end
    local survey = not self.is_in_bad_frame and self:read(self.start, boundary)
    if survey and survey.stop then
      found[#found + 1], self.start, self.is_in_junk, self.reported = survey, survey.stop, false, nil
    elseif not (survey and self:skip_gap()) then
      if survey and survey.is_unfinished and not boundary then
        boundary = self:start_of_messages()
        if not boundary then break end
      end
      local stop = self:end_of_junk() or is_last and #self.data
      self.start = math.min(stop or math.max(self.start, #self.data - #self.delimiter + 1), boundary or #self.data)
      if survey and self:is_news(survey) then found[#found + 1], self.reported = survey, survey.fault end
      if #found > 0 and self.reported and found[#found].fault == self.reported then found[#found].stop = self.start end
      if stop and self.delimiter ~= "" then self.reported = nil end
      self.is_in_junk, self.is_in_bad_frame = true, not stop
      if not stop then break end
    end
  end
  return found[1] and found
end
