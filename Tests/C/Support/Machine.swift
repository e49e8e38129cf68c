import Foundation
import Testing
import WirejigAdapterSupport
import WirejigCore

/// Something that runs the adapter. All but the host need the packages that `.ci/c` installs.
enum Machine: CaseIterable {
  case host, cortexM0, bigEndian, avr

  static let available = CBuild.isComplete ? allCases : [.host]
  static let boards = CBuild.sources + "/Boards"
  static let microbit =
    "-nostartfiles --specs=nano.specs -T \(boards)/microbit.ld \(boards)/microbit.c"
  static let qemu =
    "timeout 60 qemu-system-arm -M microbit -display none -monitor none -serial none -nic none -semihosting-config enable=on,target=native -kernel"

  var compiler: String {
    let small =
      "\(CBuild.strict) -Os -ffunction-sections -fdata-sections -Wl,--gc-sections -I. -I\(Self.boards)"
    return switch self {
    case .host: CBuild.sanitized
    case .cortexM0: "arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb \(small)"
    case .bigEndian: "powerpc-linux-gnu-gcc \(CBuild.strict) -O2 -static"
    case .avr: "avr-gcc -mmcu=atmega1284p -mrelax \(small)"
    }
  }
}

extension CBuild {
  func compile(for machine: Machine) throws {
    try run("\(machine.compiler) -c *.wire.c wirejig.c wj_*.c")
  }

  /// A board has room for one message at a time.
  func ask(_ questions: [String], on machine: Machine) throws -> [String] {
    guard machine == .cortexM0 || machine == .avr else {
      try run("\(machine.compiler) adapter*.c *.o -o adapter")
      return try ask(questions, "\(machine == .host ? "" : "qemu-ppc ")./adapter --offsets")
    }
    var answers = [String](repeating: "", count: questions.count)
    for (message, indices) in Dictionary(
      grouping: questions.indices, by: { questions[$0].prefix { $0 != " " } })
    {
      try run(
        #"awk '/^  \{"/ { skip = !index($0, "\"\#(message)\"") } /^  \{NULL/ { skip = 0 } !skip' adapter_table.c >one.inc"#
      )
      let link =
        "\(machine.compiler) -Wno-unused-function -xc one.inc -xnone \(Machine.boards)/answering.c *.o -o image"
      let own = indices.map { questions[$0] } + [""]
      var lines: [String]
      if machine == .cortexM0 {
        try run("\(link) \(Machine.microbit)")
        lines = try ask(own, "\(Machine.qemu) image")
      } else {
        try write(
          own.flatMap { $0.utf8 + [0x0A] }.map(String.init).joined(separator: ","), to: "input.inc")
        try run("\(link) \(Machine.boards)/avr.c")
        let digits = try run(
          #"timeout 120 simavr -m atmega1284p -f 16000000 image 2>&1 >/dev/null | sed 's/\x1b\[[0-9]*m//g' | tr -d '.\n'"#
        )
        lines = (Hex.bytes(digits) ?? []).split(separator: 0x0A).map {
          String(decoding: $0, as: UTF8.self)
        }
      }
      for (index, line) in zip(indices, lines) { answers[index] = line }
    }
    return answers
  }
}
