-- Looks at each frame after all other dissectors, for what Wireshark's tables do not hand on.
local wire = ...

local Dissection = wire.class("Dissection")

local UUID_SIZES = {[0x16] = 2, [0x20] = 4, [0x21] = 16}

--- Spelled as Wireshark's table has it. The lowest byte comes first.
local function uuid_of(bytes)
  local digits = wire.to_hex(bytes:reverse()):gsub("^(........)00001000800000805f9b34fb$", "%1"):gsub("^0000(....)$", "%1")
  return (digits:gsub("^(........)(....)(....)(....)(.+)", "%1-%2-%3-%4-%5"))
end

local function part(source, start, stop) return source(start, stop - start):tvb() end

function Dissection:watch_service_data(kind, pinfo, tree)
  local source, size, start = kind.source, UUID_SIZES[kind.value], kind.offset + 1
  local stop = kind.offset + source(kind.offset - 1, 1):uint()
  if not size or start + size > stop or stop > source:len() then return end
  local uuid = uuid_of(source:raw(start, size))
  self:dissect(self:binding("service data", uuid, "data"), uuid, part(source, start + size, stop), pinfo, tree)
end

--- Returns the characteristic whose value the packet has. The packets of discovery and the requests to read tell it.
function Dissection:follow_handles(packet, pinfo)
  local opcode = packet:byte()
  local is_request = opcode == 0x08 or opcode == 0x0a or wire.OPERATIONS[opcode] == "write"
  local server = tostring(is_request and pinfo.dst or pinfo.src) .. " " .. tostring(is_request and pinfo.src or pinfo.dst)
  local handles = self.handles[server] or {}
  self.handles[server] = handles
  if opcode == 0x08 then handles.is_discovering = packet:sub(6) == "\x03\x28" end
  if opcode == 0x0a then handles.read = handles[packet:sub(2, 3)] end
  local size = opcode == 0x09 and handles.is_discovering and packet:byte(2)
  if size == 7 or size == 21 then
    for start = 3, #packet - size + 1, size do handles[packet:sub(start + 3, start + 4)] = uuid_of(packet:sub(start + 5, start + size - 1)) end
  end
  return opcode == 0x0b and handles.read or ({[0x12] = 1, [0x52] = 1, [0x1b] = 1, [0x1d] = 1})[opcode] and handles[packet:sub(2, 3)] or nil
end

--- Wireshark hands on no empty value. Version 4.4 also misses writes without response, and all that has no direction.
function Dissection:watch_attribute(att, is_done, pinfo, tree)
  local source, stop = att.source, att.offset + att.len
  if att.len == 0 or source:len() < source:reported_len() then return end
  local packet = source:raw(att.offset, att.len)
  local uuid = self:remember(pinfo, "characteristic", function() return self:follow_handles(packet, pinfo) end)
  if is_done or not uuid then return end
  local value = part(source, att.offset + (packet:byte() == 0x0b and 1 or 3), stop)
  self:dissect(self:binding("bluetooth.uuid", uuid, wire.OPERATIONS[packet:byte()]), uuid, value, pinfo, tree)
end

function Dissection:watch()
  local watcher = Proto(self.filter .. "_watcher", self.spec.name .. " in other places (Wirejig)")
  function watcher.dissector(tvb, pinfo, tree)
    local is_done, att = self.last_frame == pinfo.number, wire.found("btatt")[1]
    wire.shows_secrets = self.protocol.prefs.show_secrets
    for _, kind in ipairs(wire.found("btcommon.eir_ad.entry.type")) do self:watch_service_data(kind, pinfo, tree) end
    if att then self:watch_attribute(att, is_done, pinfo, tree) end
    local binding = not is_done and wire.latest("udp.length") == 8 and self:port_binding("udp.port", pinfo)
    if binding then self:dissect(binding, "", part(tvb, tvb:len(), tvb:len()), pinfo, tree) end
    local is_reset = wire.latest("tcp.flags.reset")
    if is_reset or wire.latest("tcp.flags.fin") then self:finish(wire.latest("tcp.stream"), is_reset, pinfo, tree) end
    self.last_frame, self.newest_frame = nil, self:is_new(pinfo) and pinfo.number or self.newest_frame
    return 0
  end
  register_postdissector(watcher)
end
