-- Gives each stream its pieces.
local wire = ...

local Dissection = wire.class("Dissection")

--- The first of tshark's two passes may have no fields, and then it does not count.
function Dissection:is_new(pinfo) return pinfo.number > self.newest_frame and wire.latest("frame.number") ~= nil end

--- Wireshark shows a frame many times and in any order, so what it gave is kept from the first time.
function Dissection:remember(pinfo, key, work)
  key = pinfo.number .. " " .. key
  if self:is_new(pinfo) then self.remembered[key] = work() end
  return self.remembered[key]
end

function Dissection:stream(message, version, channel, pinfo)
  local connection = wire.latest("tcp.stream") or -1
  local key = table.concat({channel, message.name, tostring(pinfo.src), pinfo.src_port, tostring(pinfo.dst), pinfo.dst_port, pinfo.p2p_dir}, " ")
  local streams = self.streams[connection] or {}
  streams[key] = streams[key] or wire.Stream(message, version)
  self.streams[connection], streams[key].port = streams, pinfo.src_port
  return streams[key]
end

--- The buffer holds the last of the batch's bytes.
function Dissection:paint_batch(batch, tvb, pinfo, tree)
  local earlier = #batch.data - (tvb and tvb:len() or 0)
  for _, survey in ipairs(batch) do
    local is_joined = survey.start < earlier
    local buffer = is_joined and ByteArray.new(batch.data:sub(survey.start + 1, survey.stop), true):tvb("Joined " .. batch.message.name) or tvb
    self:paint(batch.message, batch.version, buffer, is_joined and -survey.start or -earlier, pinfo, tree, survey)
  end
end

function Dissection:join(message, version, channel, tvb, pinfo, tree)
  local piece, is_after_gap = tvb:len() > 0 and tvb:raw() or "", #wire.found("tcp.analysis.lost_segment") > 0
  local batch = self:remember(pinfo, table.concat({channel, tvb:offset(), piece}, " "), function()
    local stream = self:stream(message, version, channel, pinfo)
    if is_after_gap then stream:lose() end
    return stream:append(piece)
  end)
  if batch then self:paint_batch(batch, tvb, pinfo, tree) end
  if batch and not is_after_gap then return end
  local item = tree:add(self.protocol, tvb())
  item:set_text(self.spec.name .. " " .. message.name .. (is_after_gap and ", after a gap" or ", a piece that ends no message"))
  if is_after_gap then
    item:add_proto_expert_info(wire.experts.warning, "bytes are missing before this; if they come later, have TCP reassemble out-of-order segments")
  end
end

--- Shows what the streams of a connection still hold when it ends.
function Dissection:finish(connection, is_reset, pinfo, tree)
  local batches = self:remember(pinfo, "end", function()
    local found, streams = {}, self.streams[connection] or {}
    for key, stream in pairs(streams) do
      if is_reset or stream.port == pinfo.src_port then
        found[#found + 1], streams[key] = stream:append("", true), nil
      end
    end
    return found[1] and found
  end)
  for _, batch in ipairs(batches or {}) do self:paint_batch(batch, nil, pinfo, tree) end
end
