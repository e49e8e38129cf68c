import WirejigCaptureSupport
import WirejigCodecTargets
import WirejigHarness

/// An HCI event or ACL packet, in the forms that containers store it in.
struct HCIFrame {
  var packet: [UInt8]
  var isEvent = false
  var isReceived = true

  var h4: [UInt8] { [isEvent ? 4 : 2] + packet }
  var monitorOpcode: Int { isEvent ? 3 : isReceived ? 5 : 4 }
}

extension Traffic {
  /// ATT and advertising, from the host's side and off the air.
  static func bluetooth() throws -> [Traffic] {
    let hosts = try hci().enumerated().map { index, frames in
      switch index % 3 {
      case 0: Traffic(linkType: 201, frames: frames.map { big($0.isReceived ? 1 : 0, 4) + $0.h4 })
      case 1: Traffic(linkType: 187, frames: frames.map(\.h4))
      default: Traffic(linkType: 254, frames: frames.map { big($0.monitorOpcode, 4) + $0.packet })
      }
    }
    let sniffers = [
      (251, ""), (256, "00 00 00 00 00000000 0001"), (272, "00000000000000 0a 03 0000000000000000"),
    ]
    let air = try radio()
    return hosts
      + sniffers.map { type, header in
        Traffic(linkType: type, frames: air.map { bytes(header) + $0 })
      }
  }

  static func hci() throws -> [[HCIFrame]] {
    // Procedures of several steps, which samples alone would not line up.
    let procedures = [
      [
        "08 0100 ffff 0328", "09 07 1100 10 1200 372a", "1b 1200 0048", "04 1300 1300",
        "05 01 1300 0229",
      ],
      [
        "0a 1200", "0b" + String(repeating: "61", count: 22), "0c 1200 1600", "0d 62", "02 4000",
        "03 4000",
      ],
      [
        "16 1200 0000 01", "17 1200 0000 01", "16 1200 0100 02", "18 01", "20 1200 1400",
        "21 0100 07",
      ],
    ].map { $0.map { l2cap(bytes($0)) } }
    let enhanced = [
      l2cap(bytes("17 01 0a00 2700 4000 4000 0100 4000"), channel: 5),
      l2cap(bytes("18 01 0a00 4000 4000 0100 0000 4100"), channel: 5),
      l2cap(bytes("0300 0a 1200"), channel: 0x41), l2cap(bytes("0200 0b 07"), channel: 0x40),
      l2cap(bytes("06 02 0400 4100 4000"), channel: 5),
    ]
    let sampled = try samples("BLE", "ATT").map { l2cap($0) }.pieces(of: 12)
    let links = (procedures + [enhanced] + sampled).map { pdus in
      let data = pdus.enumerated().flatMap { turn, pdu in
        pdu.pieces(of: 20).enumerated().map { index, part in
          let frame = acl(part, received: turn % 2 == 1, isStart: index == 0)
          return HCIFrame(packet: Array(frame.dropFirst(5)), isReceived: turn % 2 == 1)
        }
      }
      return [event(0x3E, bytes("01 00 4000 00 00 665544332211"))] + data + [
        event(0x05, bytes("00 4000 13"))
      ]
    }
    let reports = try samples("BLE", "AdvertisingData").prefix(4).flatMap { data in
      let extended = "00 00 665544332211 01 00 01 7f c0 0000 00 000000000000"
      return [
        event(0x3E, bytes("02 01 00 00 665544332211") + [UInt8(data.count)] + data + [0xC0]),
        event(0x3E, bytes("0d 01 20" + extended) + [UInt8(data.count)] + data),
        event(0x3E, bytes("0d 01 00" + extended) + [UInt8(data.count)] + data),
        event(0x3E, bytes("0e 00 0100 01 00 665544332211 01 5000 00")),
        event(0x3E, bytes("0f 0100 7f c0 ff 00") + [UInt8(data.count)] + data),
      ]
    }
    return links + [reports]
  }

  private static func event(_ code: UInt8, _ parameters: [UInt8]) -> HCIFrame {
    HCIFrame(packet: [code, UInt8(parameters.count)] + parameters, isEvent: true)
  }

  private static func radio() throws -> [[UInt8]] {
    func pdu(_ address: String, _ header: UInt8, _ payload: [UInt8]) -> [UInt8] {
      bytes(address) + [header, UInt8(payload.count)] + payload + [0, 0, 0]
    }
    let (advertising, link, device) = ("d6be898e", "11223344", "665544332211")
    let att = try samples("BLE", "ATT").prefix(4).enumerated().map {
      pdu(link, $0 % 2 == 0 ? 0x02 : 0x0A, l2cap($1))
    }
    return [
      pdu(advertising, 0, bytes(device + "020106")),
      pdu(advertising, 7, bytes("0c 19" + device + "0100 000000 020106")),
      pdu(advertising, 7, bytes("03 08 0100 020a00")),
      pdu(advertising, 7, bytes("19 21" + device + "0100 5000 ffffffff1f 55667788 555555 0000")),
      pdu("55667788", 7, bytes("00 020a00")),
      pdu(advertising, 5, bytes(device + device + link + "555555 00")),
    ] + att + [pdu(link, 3, [5]), pdu(link, 0x0A, [1, 2]), pdu(link, 3, [6])]
  }
}
