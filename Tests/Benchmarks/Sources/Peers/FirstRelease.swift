// `run` compiles this and PacketLoop.swift against the libraries of the first release.
import WirejigCedalo
import WirejigMQTT

nonisolated(unsafe) private var held: [Cedalo.SensorValues] = []

// swift-format-ignore: NeverUseForceTry
@_cdecl("first_packets")
public func packets(_ bytes: UnsafeRawPointer, _ size: Int, _ isVersion5: Bool) -> UInt64 {
  try! decodePackets(.init(start: bytes, count: size), version: isVersion5 ? .v5 : .v3_1_1)
}

// swift-format-ignore: NeverUseForceTry
@_cdecl("first_hold")
public func hold(_ bytes: UnsafeRawPointer, _ size: Int, _ index: Int) {
  if index == 0 { held = [] }
  held.append(try! .init(decoding: UnsafeRawBufferPointer(start: bytes, count: size), version: .r5))
}

// swift-format-ignore: NeverUseForceTry
@_cdecl("first_encode")
public func encode() -> UInt64 {
  let values = held
  return values.indices.reduce(0) { $0 + UInt64(try! values[$1].encoded(version: .r5).count) }
}
