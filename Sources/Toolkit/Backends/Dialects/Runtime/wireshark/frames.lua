-- What Wireshark's own dissectors have found in the frame at hand.
local wire = ...

local extractors = {}
for _, name in ipairs({
  "btatt", "btatt.opcode", "btcommon.eir_ad.entry.type", "frame.number", "mqtt.retain", "mqtt.topic", "tcp.analysis.lost_segment",
  "tcp.flags.fin", "tcp.flags.reset", "tcp.stream", "udp.length",
}) do
  extractors[name] = Field.new(name)
end

function wire.found(name) return {extractors[name]()} end

--- A frame may hold several packets, of which the last so far is the one at hand.
function wire.latest(name)
  local all = wire.found(name)
  return #all > 0 and all[#all].value or nil
end

--- By the opcodes of ATT.
wire.OPERATIONS = {
  [0x09] = "read", [0x0b] = "read", [0x0d] = "read", [0x12] = "write", [0x52] = "write", [0xd2] = "write",
  [0x18] = "write", [0x1b] = "notify", [0x23] = "notify", [0x1d] = "indicate",
}
