-- Hands each frame of the link type USER0 to the message that its first line names: protocol, type and version.
local asking, protocols = Proto("asking", "Questions"), {}
for file in io.lines("protocols") do protocols[file] = dofile(file .. ".wire.lua") end

function asking.dissector(tvb, pinfo, tree)
  local protocol, message, version, start = tvb:raw():match("^(%S+) (%S+) (%S+)\n()")
  protocols[protocol](message, tvb(start - 1, tvb:len() - start + 1):tvb(), pinfo, tree, version)
end

DissectorTable.get("wtap_encap"):add(wtap.USER0, asking)
