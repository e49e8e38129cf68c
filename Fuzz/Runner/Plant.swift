import WirejigFuzzing
import WirejigHarness

/// A bug for `--planted` to find. It is put only into the copy of the source that is compiled then.
package struct Plant: Sendable, CustomStringConvertible {
  static let variable = "WIREJIG_PLANT"

  let target: String
  let fault: String
  /// The end of the file's path.
  package let file: String
  /// Text that the file has once, after `anchor` if there is one.
  let old: String
  /// What replaces it. `PLANTED` is true while this bug is on; otherwise it must act as `old`.
  let new: String
  var anchor = ""

  package var description: String { fault }

  /// Throws unless the plant still fits the code.
  package func applied(to text: String, as number: Int = 0) throws(FuzzError) -> String {
    guard let rest = anchor.isEmpty ? text[...] : text.after(anchor), let tail = rest.after(old),
      !anchor.isEmpty || tail.after(old) == nil, let afterSwitch = new.after("PLANTED")
    else { throw FuzzError("the plant '\(fault)' no longer fits \(file); mend it in Plants.swift") }
    let head = Substring(text.utf8.dropLast(tail.utf8.count + old.utf8.count))
    let beforeSwitch = new.dropLast(afterSwitch.count + "PLANTED".count)
    return "\(head)\(beforeSwitch)(plantedBug == \(number))\(afterSwitch)\(tail)"
  }

  static func planting(in original: [Module]) throws -> [Module] {
    var modules = original
    for (number, plant) in all.enumerated() {
      let places = modules.indices.flatMap { index in
        modules[index].files.filter { $0.key.hasSuffix(plant.file) }.map {
          (index, $0.key, $0.value)
        }
      }
      guard places.count == 1, let (index, path, text) = places.first else {
        throw FuzzError("\(plant.file) is not one file of the fuzzer")
      }
      modules[index].files[path] =
        "import WirejigBinary\n" + (try plant.applied(to: text, as: number))
    }
    modules[modules.firstIndex { $0.name == "WirejigBinary" } ?? 0].files["Planted.swift"] = """
      #if canImport(Glibc)
        import Glibc
      #else
        import Darwin
      #endif

      public let plantedBug = getenv("\(variable)").flatMap { Int(String(cString: $0)) } ?? -1
      """
    return modules
  }
}
