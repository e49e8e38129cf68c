import WirejigCedalo

/// A checksum of decoded fields, in their order. Its twin for simdjson is in on-demand.hpp.
struct Digest {
  private(set) var sum: UInt64 = 0

  init() {}

  init(_ values: [some Digestible]) { values.add(to: &self) }

  mutating func add(word: UInt64) { sum = (sum ^ word) &* 0x100_0000_01B3 &+ 1 }

  mutating func add(bytes: some Sequence<UInt8>) { for byte in bytes { add(word: UInt64(byte)) } }

  mutating func add(_ fields: (any Digestible)?...) {
    for field in fields { field?.add(to: &self) }
  }
}

protocol Digestible {
  func add(to digest: inout Digest)
}

extension Int64: Digestible {
  func add(to digest: inout Digest) { digest.add(word: UInt64(bitPattern: self)) }
}

extension Bool: Digestible {
  func add(to digest: inout Digest) { digest.add(word: self ? 1 : 0) }
}

extension Double: Digestible {
  func add(to digest: inout Digest) { digest.add(word: bitPattern) }
}

extension String: Digestible {
  func add(to digest: inout Digest) { digest.add(bytes: utf8) }
}

extension Array: Digestible where Element: Digestible {
  func add(to digest: inout Digest) { for element in self { digest.add(element) } }
}

extension JSONValue: Digestible {
  func add(to digest: inout Digest) {
    switch self {
    case .object(let object): for member in object.members { digest.add(member.key, member.value) }
    case .array(let elements): digest.add(elements)
    case .string(let text): digest.add(text)
    default: digest.add(description)
    }
  }
}

extension Cedalo.SensorValues: Digestible {
  func add(to digest: inout Digest) {
    digest.add(timestamp, proximity, battery.map(Int64.init))
    digest.add(acceleration?.x, acceleration?.y, acceleration?.z)
    digest.add(gps?.longitude, gps?.latitude, gps?.altitude)
    digest.add(gravity?.x, gravity?.y, gravity?.z)
    digest.add(magneticField?.x, magneticField?.y, magneticField?.z)
    digest.add(orientation?.roll, orientation?.yaw, orientation?.pitch)
    digest.add(rotation?.roll, rotation?.yaw, rotation?.pitch)
    digest.add(altitude?.pressure, altitude?.relative)
  }
}

extension Cedalo.DialogMessage: Digestible {
  func add(to digest: inout Digest) {
    digest.add(dialog.title, dialog.subtitle)
    digest.add(bytes: dialog.image?.data ?? [])
    digest.add(dialog.comment, dialog.inputFields, dialog.options)
    digest.add([.noChoice, .single, .multiple].firstIndex(of: dialog.optionsMode).map(Int64.init))
    digest.add([.qr, .nfc, .camera].firstIndex(of: dialog.switchToTab).map(Int64.init))
    digest.add(dialog.switchDelay, dialog.alertCode, dialog.flashDuration)
  }
}

extension Cedalo.Option: Digestible {
  func add(to digest: inout Digest) { digest.add(label, topic, JSONValue.object(reply)) }
}

extension Cedalo.InputField: Digestible {
  func add(to digest: inout Digest) {
    let kinds: [Case] = [.textField, .numberField, .textView, .toggle, .slider, .stepper]
    digest.add(kinds.firstIndex(of: activeCase).map(Int64.init))
    switch self {
    case .textField(let own):
      digest.add(own.label, own.key, own.isRequired, own.sendsInstantly, own.defaultValue)
    case .numberField(let own):
      digest.add(own.label, own.key, own.isRequired, own.sendsInstantly, own.defaultValue)
    case .textView(let own):
      digest.add(own.label, own.key, own.isRequired, own.sendsInstantly, own.defaultValue)
    case .toggle(let own):
      digest.add(own.label, own.key, own.isRequired, own.sendsInstantly, own.defaultValue)
    case .slider(let own):
      digest.add(
        own.label, own.key, own.isRequired, own.sendsInstantly, own.defaultValue, own.minimum,
        own.maximum)
    case .stepper(let own):
      digest.add(
        own.label, own.key, own.isRequired, own.sendsInstantly, own.defaultValue, own.minimum,
        own.maximum)
    @unknown default: break
    }
  }
}
