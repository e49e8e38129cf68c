-- Finds the messages in a stream, and the runs of junk between them.
local wire = ...

local Stream = wire.class("Stream")

function Stream:init(message, version)
  self.message, self.version, self.sync_word = message, version, message.sync_words[version + 1]
  self.delimiter = self.sync_word == "" and message.delimiters[version + 1] or ""
  self.most = math.min(message.size_limits[version + 1], 0x100000)
  self.data, self.start = "", 0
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

--- Adds a piece. Returns the bytes that were in view, and the survey of each message or run of junk that they end.
function Stream:append(piece)
  self.data, self.start = self.data:sub(self.start + 1) .. piece, 0
  local found, boundary = {}, nil
  while self.start < #self.data do
    if self.message.syntaxes then self:skip_gap() end
    if boundary and self.start >= boundary then boundary, self.is_in_junk = nil, false end
    local survey = not self.is_in_bad_frame and self:read(self.start, boundary)
    if survey and survey.stop then
      found[#found + 1], self.start, self.is_in_junk = survey, survey.stop, false
    elseif not (survey and self:skip_gap()) then
      if survey and survey.is_unfinished and not boundary then
        boundary = self:start_of_messages()
        if not boundary then break end
      end
      local stop = self:end_of_junk()
      self.start = math.min(stop or math.max(self.start, #self.data - #self.delimiter + 1), boundary or #self.data)
      if survey and not self.is_in_junk then found[#found + 1] = survey end
      if #found > 0 and found[#found].fault then found[#found].stop = self.start end
      self.is_in_junk, self.is_in_bad_frame = true, not stop
      if not stop then break end
    end
  end
  return self.data, found
end
