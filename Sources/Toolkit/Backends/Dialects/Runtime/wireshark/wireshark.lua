-- Registers a protocol with Wireshark, and hands it what its bindings name.
local wire = ...

local OPERATIONS = {
  [0x09] = "read", [0x0b] = "read", [0x0d] = "read", [0x12] = "write", [0x52] = "write", [0xd2] = "write",
  [0x18] = "write", [0x1b] = "notify", [0x23] = "notify", [0x1d] = "indicate",
}

local opcodes, topics = Field.new("btatt.opcode"), Field.new("mqtt.topic")

--- A frame may hold several packets, of which the last so far is the one at hand.
local function latest(field)
  local all = {field()}
  return #all > 0 and all[#all].value or nil
end

local Dissection = wire.class("Dissection")

function Dissection:init(spec)
  -- Wireshark may have a protocol of this name itself.
  local is_free, protocol = pcall(Proto, spec.filter, spec.name .. " (Wirejig)")
  local filter = is_free and spec.filter or spec.filter .. "_wire"
  protocol = is_free and protocol or Proto(filter, spec.name .. " (Wirejig)")
  self.spec, self.filter, self.protocol, self.messages = spec, filter, protocol, {}
  protocol.fields = wire.register_fields(filter)
  wire.experts = {
    invalid = ProtoExpert.new(filter .. ".wirejig.invalid", "The message breaks its spec", expert.group.MALFORMED, expert.severity.ERROR),
    warning = ProtoExpert.new(filter .. ".wirejig.warning", "The spec only tolerates this", expert.group.PROTOCOL, expert.severity.WARN),
  }
  protocol.experts = {wire.experts.invalid, wire.experts.warning}
  local versions, messages = {}, {{1, "none", 0}}
  for index, name in ipairs(spec.versions) do versions[index] = {index, name, index - 1} end
  for index, message in ipairs(spec.messages) do
    self.messages[message.name], messages[index + 1] = message, {index + 1, message.name, index}
  end
  protocol.prefs.version = Pref.enum("Version", spec.default_version, "The version of what no binding fixes", versions, false)
  protocol.prefs.message = Pref.enum("Message", 0, "What a port carries that Decode As gives to this protocol", messages, false)
  protocol.prefs.show_secrets = Pref.bool("Show secrets", false, "Whether the fields that the spec marks @secret are shown")
  protocol.init = function() self.streams, self.frames = {}, {} end
end

function Dissection:paint(message, version, tvb, shift, pinfo, tree, survey)
  local item = wire.paint(self.protocol, tree, tvb, shift, survey)
  local title = message.name .. (survey[1] and survey[1].is_case and " " .. survey[1].value or "")
  item:set_text(self.spec.name .. " " .. title .. (#self.spec.versions > 1 and ", " .. self.spec.versions[version + 1] or ""))
  pinfo.cols.protocol:set(self.spec.name)
  pinfo.cols.info:append(" | " .. title .. (survey.fault and " [" .. survey.fault.code .. "]" or ""))
end

--- Wireshark shows a frame many times and in any order, so what a piece gave is kept from the first time.
function Dissection:join(message, version, channel, tvb, pinfo, tree)
  local ends = {channel, message.name, tostring(pinfo.src), pinfo.src_port, tostring(pinfo.dst), pinfo.dst_port, pinfo.p2p_dir}
  local key, piece = table.concat(ends, " "), tvb:raw()
  local place = table.concat({pinfo.number, key, tvb:offset(), piece}, " ")
  self.streams[key] = self.streams[key] or wire.Stream(message, version)
  if not pinfo.visited then self.frames[place] = table.pack(self.streams[key]:append(piece)) end
  local data, surveys = table.unpack(self.frames[place] or {"", {}})
  if #surveys == 0 then
    self.frames[place] = nil
    tree:add(self.protocol, tvb()):set_text(self.spec.name .. " " .. message.name .. ", a piece that ends no message")
  end
  for _, survey in ipairs(surveys) do
    local is_joined = survey.start < #data - #piece
    local buffer = is_joined and ByteArray.new(data:sub(survey.start + 1, survey.stop), true):tvb("Joined " .. message.name) or tvb
    self:paint(message, version, buffer, is_joined and -survey.start or #piece - #data, pinfo, tree, survey)
  end
end

--- Returns how many bytes it took.
function Dissection:dissect(binding, channel, tvb, pinfo, tree)
  local message, prefs = binding and self.messages[binding.message], self.protocol.prefs
  if not message then return 0 end
  local version = binding.version or prefs.version
  wire.shows_secrets = prefs.show_secrets
  if tvb:len() < tvb:reported_len() then
    tree:add(self.protocol, tvb()):set_text(self.spec.name .. " " .. message.name .. ", of which the capture lacks a part")
  elseif binding.is_stream and message.sync_words then
    self:join(message, version, channel, tvb, pinfo, tree)
  else
    local survey = wire.survey(message, version, tvb:len() > 0 and tvb:raw() or "", 0)
    survey.stop = tvb:len()
    self:paint(message, version, tvb, 0, pinfo, tree, survey)
  end
  return math.max(tvb:len(), 1)
end

function Dissection:binding(table_name, key, operation)
  for _, binding in ipairs(self.spec.bindings) do
    local fits = binding.table == table_name and binding.operation == operation
    if fits and (binding.key == key or table_name == "mqtt.topic" and wire.matches_topic(binding.key, key)) then return binding end
  end
  return operation == "indicate" and self:binding(table_name, key, "notify") or nil
end

local TRANSPORTS = {[2] = "tcp.port", [3] = "udp.port"}

--- Wireshark does not say which table led here, so this goes by what the frame has.
function Dissection:choose(pinfo)
  local transport, opcode = TRANSPORTS[pinfo.port_type], latest(opcodes)
  if opcode then return self:binding("bluetooth.uuid", pinfo.match_string, OPERATIONS[opcode]), pinfo.match_string end
  if not transport then return self:binding("btcommon.eir_ad.manufacturer_company_id", pinfo.match_uint, "data") end
  local binding = self:binding(transport, pinfo.dst_port, "client") or self:binding(transport, pinfo.src_port, "server")
  local chosen = self.spec.messages[self.protocol.prefs.message]
  binding = binding or chosen and {message = chosen.name}
  return binding and {message = binding.message, version = binding.version, is_stream = binding.is_stream or transport == "tcp.port"}, ""
end

local structures, UUID_SIZES = Field.new("btcommon.eir_ad.entry.type"), {[0x16] = 2, [0x20] = 4, [0x21] = 16}

--- Wireshark 4.0 has no table for service data, so this looks at each frame after all other dissectors.
function Dissection:watch_service_data()
  local watcher = Proto(self.filter .. "_service_data", self.spec.name .. " in service data (Wirejig)")
  function watcher.dissector(_, pinfo, tree)
    for _, kind in ipairs({structures()}) do
      local source, size, start = kind.source, UUID_SIZES[kind.value], kind.offset + 1
      local stop = kind.offset + source(kind.offset - 1, 1):uint()
      if size and start + size <= stop and stop <= source:len() then
        local digits = wire.to_hex(source:raw(start, size):reverse())
        local uuid = size == 16 and digits or ("0"):rep(8 - #digits) .. digits .. "00001000800000805f9b34fb"
        self:dissect(self:binding("service data", uuid, "data"), uuid, source(start + size, stop - start - size):tvb(), pinfo, tree)
      end
    end
    return 0
  end
  register_postdissector(watcher)
end

--- Returns a function for other dissectors: it takes a message's name, a buffer, a pinfo, a tree, and perhaps a version.
function wire.register(spec)
  local self = Dissection(spec)
  local protocol, unlisted = self.protocol, {["mqtt.topic"] = false, ["service data"] = false}
  function protocol.dissector(tvb, pinfo, tree)
    local binding, channel = self:choose(pinfo)
    return self:dissect(binding, channel, tvb, pinfo, tree)
  end
  for _, transport in pairs(TRANSPORTS) do DissectorTable.get(transport):add_for_decode_as(protocol) end
  for _, binding in ipairs(spec.bindings) do
    if unlisted[binding.table] ~= nil then unlisted[binding.table] = true else DissectorTable.get(binding.table):add(binding.key, protocol) end
  end
  if unlisted["service data"] then self:watch_service_data() end
  if unlisted["mqtt.topic"] then
    protocol:register_heuristic("mqtt.topic", function(tvb, pinfo, tree)
      -- An empty payload only clears what the broker has retained.
      local topic = tvb:len() > 0 and latest(topics)
      return topic and self:dissect(self:binding("mqtt.topic", topic, "publish"), topic, tvb, pinfo, tree) > 0 or false
    end)
  end
  return function(name, tvb, pinfo, tree, version)
    local binding = {message = name}
    for index, own in ipairs(spec.versions) do binding.version = own == version and index - 1 or binding.version end
    assert(self.messages[name] and (binding.version or not version), "no such message or version")
    return self:dissect(binding, "", tvb, pinfo, tree)
  end
end
