import WirejigCore

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// What libFuzzer's entry points call. libFuzzer passes over flags that start with two dashes.
///
/// | Flag | Does |
/// | --- | --- |
/// | `--target=NAME` | picks the target, which is otherwise the one that the program is named after |
/// | `--seeds`, `--dictionary` | prints those in hex, one a line, and exits |
/// | `--bytes-only` | turns structure-aware mutation off |
package final class Engine {
  package typealias Mutate = (UnsafeMutablePointer<UInt8>?, _ size: Int, _ room: Int) -> Int

  /// Starts the line that reports what an oracle found.
  package static let findingMark = "FINDING: "

  private let target: any FuzzTarget
  private let usesStructure = !CommandLine.arguments.contains("--bytes-only")
  private let mutate: Mutate

  /// - Parameter mutate: `LLVMFuzzerMutate`.
  package init(_ entries: [TargetEntry], mutate: @escaping Mutate) {
    self.mutate = mutate
    let program = CommandLine.arguments[0].split(separator: "/").last.map(String.init)
    let flag = CommandLine.arguments.first { $0.hasPrefix("--target=") }
    let name = flag.map { String($0.dropFirst("--target=".count)) } ?? program
    guard let entry = entries.first(where: { $0.name == name }) else {
      Self.say("name a target with --target=: \(Wording.list(entries.map(\.name)))")
      exit(2)
    }
    do {
      target = try entry.make()
      let wantsSeeds = CommandLine.arguments.contains("--seeds")
      guard wantsSeeds || CommandLine.arguments.contains("--dictionary") else { return }
      for bytes in wantsSeeds ? try target.seeds() : target.dictionary { print(Hex.string(bytes)) }
      exit(0)
    } catch {
      Self.say("\(entry.name): \(error)")
      exit(2)
    }
  }

  package func test(_ data: UnsafePointer<UInt8>?, size: Int) {
    do { try target.check(UnsafeRawBufferPointer(start: data, count: size)) } catch {
      Self.say("\(Self.findingMark)\(error)")
      abort()
    }
  }

  /// - Returns: The new size.
  package func mutate(_ data: UnsafeMutablePointer<UInt8>, size: Int, room: Int, seed: UInt32)
    -> Int
  {
    var mutation = Mutation(seed: UInt64(seed), usesStructure: usesStructure) { [mutate] bytes in
      // libFuzzer changes nothing that is empty.
      let size = max(1, bytes.count)
      var buffer = bytes + repeatElement(0, count: 16 + min(size, 256))
      let room = buffer.count
      return Array(
        buffer.prefix(buffer.withUnsafeMutableBufferPointer { mutate($0.baseAddress, size, room) }))
    }
    let input = Array(UnsafeBufferPointer(start: data, count: size))
    var changed = target.mutate(input, &mutation)
    // Minimising leaves less room than the input takes, and cutting only its end would soon stall.
    if changed.count > room, room < size, room > 0, mutation.chooser.oneIn(2) {
      let start = mutation.chooser.number(in: 0...size - 1)
      changed = Array(
        input[..<start] + input[start...].dropFirst(1 << mutation.chooser.number(in: 0...5)))
    }
    let kept = changed.isEmpty ? [0] : Array(changed.prefix(room))
    data.update(from: kept, count: min(kept.count, room))
    return min(kept.count, room)
  }

  private static func say(_ text: String) {
    let lines = text.split(separator: "\n").map {
      $0.unicodeScalars.map(Wording.printable).joined()
    }
    let bytes = Array((lines.joined(separator: "\n") + "\n").utf8)
    _ = write(STDERR_FILENO, bytes, bytes.count)
  }
}
