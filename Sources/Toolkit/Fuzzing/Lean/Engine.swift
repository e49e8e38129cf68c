import WirejigBinary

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
/// | `--bytes-only` | turns structure-aware mutation off |
/// | `--hurried` | makes only spot checks on the inputs that it starts from, too |
package final class Engine {
  package typealias Mutate = (UnsafeMutablePointer<UInt8>?, _ size: Int, _ room: Int) -> Int

  /// Starts the line that reports what an oracle found.
  package static let findingMark = "FINDING: "

  private let target: any FuzzTarget
  private let usesStructure = !CommandLine.arguments.contains("--bytes-only")
  private let mutate: Mutate
  private let blocks: () -> (allocated: Int, freed: Int)
  private let leaks: LeakCheck
  /// The size of the latest mutation, and how many blocks had been allocated before it.
  private var latest: (size: Int, start: Int)?
  private var budget = SizeBudget()

  /// - Parameters:
  ///   - mutate: `LLVMFuzzerMutate`.
  ///   - blocks: What the heap has done so far.
  package init(
    _ entries: [TargetEntry], mutate: @escaping Mutate,
    blocks: @escaping () -> (allocated: Int, freed: Int)
  ) {
    (self.mutate, self.blocks) = (mutate, blocks)
    leaks = LeakCheck { blocks().allocated - blocks().freed }
    let program = CommandLine.arguments[0].split(separator: "/").last.map(String.init)
    let flag = CommandLine.arguments.first { $0.hasPrefix("--target=") }
    let name = flag.map { String($0.dropFirst("--target=".count)) } ?? program
    guard let entry = entries.first(where: { $0.name == name }) else {
      Self.say("name a target with --target=: \(Wording.list(entries.map(\.name)))")
      exit(2)
    }
    SpotChecks.areOn = CommandLine.arguments.contains("--hurried")
    Milestones.areWatched = true
    do { target = try entry.make() } catch {
      Self.say("\(entry.name): \(error)")
      exit(2)
    }
  }

  package func test(_ data: UnsafePointer<UInt8>?, size: Int) {
    do {
      try leaks.watch { try target.check(UnsafeRawBufferPointer(start: data, count: size)) }
    } catch {
      Self.say("\(Self.findingMark)\(error)")
      abort()
    }
    if let (size, start) = latest { budget.note(size: size, blocks: blocks().allocated - start) }
    latest = nil
  }

  /// - Returns: The new size.
  package func mutate(_ data: UnsafeMutablePointer<UInt8>, size: Int, room: Int, seed: UInt32)
    -> Int
  {
    SpotChecks.areOn = true
    let start = blocks().allocated
    var mutation = Mutation(seed: UInt64(seed), usesStructure: usesStructure) { [mutate] bytes in
      let room = bytes.count + 16 + min(bytes.count, 256)
      return Array(unsafeUninitializedCapacity: room) { buffer, count in
        buffer.initialize(repeating: 0)
        _ = buffer.update(fromContentsOf: bytes)
        // libFuzzer changes nothing that is empty.
        count = mutate(buffer.baseAddress, max(1, bytes.count), room)
      }
    }
    // Minimising leaves less room than the input takes.
    let (given, isMinimising) = (Array(UnsafeBufferPointer(start: data, count: size)), room < size)
    let input = isMinimising ? given : budget.affordable(given)
    mutation.room = min(room, budget.room)
    var changed = target.mutate(input, &mutation)
    // Cutting only its end would soon stall.
    if isMinimising, changed.count > room, room > 0, mutation.chooser.oneIn(2) {
      let start = mutation.chooser.number(in: 0...size - 1)
      let count = max(1, size >> mutation.chooser.number(in: 1...12))
      changed = Array(input[..<start] + input[start...].dropFirst(count))
    }
    if changed.isEmpty { changed = [0] }
    let count = min(changed.count, room)
    latest = (max(count, input.count), start)
    data.update(from: changed, count: count)
    return count
  }

  private static func say(_ text: String) {
    let lines = text.split(separator: "\n").map {
      $0.unicodeScalars.prefix(4000).map(Wording.printable).joined()
    }
    let bytes = Array((lines.joined(separator: "\n") + "\n").utf8)
    _ = write(STDERR_FILENO, bytes, bytes.count)
  }
}
