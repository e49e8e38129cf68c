-- Registers a protocol with Wireshark, and hands it what its bindings name.
local wire = ...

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
  protocol.init = function() self.streams, self.remembered, self.handles, self.newest_frame = {}, {}, {}, 0 end
end

function Dissection:paint(message, version, tvb, shift, pinfo, tree, survey)
  local item = wire.paint(self.protocol, tree, tvb, shift, survey)
  local title = message.name .. (survey[1] and survey[1].is_case and " " .. survey[1].value or "")
  item:set_text(self.spec.name .. " " .. title .. (#self.spec.versions > 1 and ", " .. self.spec.versions[version + 1] or ""))
  pinfo.cols.protocol:set(self.spec.name)
  pinfo.cols.info:append(" | " .. title .. (survey.fault and " [" .. survey.fault.code .. "]" or ""))
end

--- Returns how many bytes it took.
function Dissection:dissect(binding, channel, tvb, pinfo, tree)
  local message, prefs = binding and self.messages[binding.message], self.protocol.prefs
  if not message then return 0 end
  wire.shows_secrets = prefs.show_secrets
  local version = binding.version or prefs.version
  self.last_frame = pinfo.number
  if tvb:len() < tvb:reported_len() then
    tree:add(self.protocol, tvb()):set_text(self.spec.name .. " " .. message.name .. ", of which the capture lacks a part")
    if self:is_new(pinfo) and binding.is_stream and message.sync_words then self:stream(message, version, channel, pinfo):lose() end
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

function Dissection:port_binding(transport, pinfo)
  return self:binding(transport, pinfo.dst_port, "client") or self:binding(transport, pinfo.src_port, "server")
end

local TRANSPORTS = {[2] = "tcp.port", [3] = "udp.port"}

--- Wireshark does not say which table led here, so this goes by what the frame has.
function Dissection:choose(pinfo)
  local transport, opcode = TRANSPORTS[pinfo.port_type], wire.latest("btatt.opcode")
  if opcode then return self:binding("bluetooth.uuid", pinfo.match_string, wire.OPERATIONS[opcode]), pinfo.match_string end
  if not transport then return self:binding("btcommon.eir_ad.manufacturer_company_id", pinfo.match_uint, "data") end
  local binding = self:port_binding(transport, pinfo)
  local chosen = self.spec.messages[self.protocol.prefs.message]
  binding = binding or chosen and {message = chosen.name}
  return binding and {message = binding.message, version = binding.version, is_stream = binding.is_stream or transport == "tcp.port"}, ""
end

--- Returns a function for other dissectors: it takes a message's name, a buffer, a pinfo, a tree, and perhaps a version.
function wire.register(spec)
  local self = Dissection(spec)
  local protocol, has_topics = self.protocol, false
  function protocol.dissector(tvb, pinfo, tree)
    local binding, channel = self:choose(pinfo)
    return self:dissect(binding, channel, tvb, pinfo, tree)
  end
  for _, transport in pairs(TRANSPORTS) do DissectorTable.get(transport):add_for_decode_as(protocol) end
  for _, binding in ipairs(spec.bindings) do
    if binding.table == "mqtt.topic" then
      has_topics = true
    elseif binding.table ~= "service data" then
      DissectorTable.get(binding.table):add(binding.key, protocol)
    end
  end
  self:watch()
  if has_topics then
    protocol:register_heuristic("mqtt.topic", function(tvb, pinfo, tree)
      -- An empty payload may only clear what the broker has retained.
      local topic = (tvb:len() > 0 or not wire.latest("mqtt.retain")) and wire.latest("mqtt.topic")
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
