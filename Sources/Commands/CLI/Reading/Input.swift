import WirejigArchive
import WirejigCapture
import WirejigCompiler
import WirejigFiles
import WirejigValidator

/// Something to read messages from.
enum Input {
  case standard
  case file(String)
  /// A file in a folder that was named. It may well be no input at all.
  case member(String)
  /// Text from the command line itself.
  case pasted(String)

  /// Files, folders and `-`. A folder's files leave out those that the program is writing to.
  static func named(_ paths: [String]) -> [Input] {
    let outputs = [1, 2].compactMap(FileIdentity.init(descriptor:))
    return paths.flatMap { path -> [Input] in
      guard path != "-" else { return [.standard] }
      return Folder.files(in: path)?.filter { FileIdentity(path: $0).map(outputs.contains) != true }
        .map(Input.member) ?? [.file(path)]
    }
  }

  /// One file, `-`, or else text, which needs no quotes around its spaces.
  init(operands: [String]) {
    let text = operands.joined(separator: " ")
    let isFile = Disk.exists(text) || text.looksLikePath
    self = text == "-" ? .standard : isFile ? .file(text) : .pasted(text)
  }

  var name: String {
    switch self {
    case .standard: "-"
    case .file(let path), .member(let path): path
    case .pasted: "(argument)"
    }
  }

  /// Nil if there is more, or if it is a stream, which could not be read a second time.
  func contents(upTo limit: Int) -> [UInt8]? {
    if case .pasted(let text) = self { return Array(text.utf8.prefix(limit)) }
    guard case .file(let path) = self, FileIdentity(path: path)?.isRegular == true,
      let source = try? open(),
      let size = source.size, size <= limit
    else { return nil }
    var bytes = [UInt8](repeating: 0, count: size)
    return bytes.withUnsafeMutableBytes { try? source.read(into: $0) } == size ? bytes : nil
  }

  func open() throws(SourceError) -> any ByteSource {
    switch self {
    case .standard: FileSource(descriptor: 0)
    case .file(let path), .member(let path): try FileSource(path: path)
    case .pasted(let text): MemorySource(Array(text.utf8))
    }
  }
}

final class MemorySource: ByteSource {
  let size: Int?
  private var rest: ArraySlice<UInt8>

  init(_ bytes: [UInt8]) { (size, rest) = (bytes.count, bytes[...]) }

  func read(into buffer: UnsafeMutableRawBufferPointer) -> Int? {
    let piece = rest.prefix(buffer.count)
    buffer.copyBytes(from: piece)
    rest = rest.dropFirst(piece.count)
    return piece.count
  }
}

extension String {
  /// A mistyped file name should be reported as such, not decoded.
  fileprivate var looksLikePath: Bool {
    guard allSatisfy({ $0.isLetter || $0.isNumber || "./_-~".contains($0) }),
      let dot = lastIndex(of: ".")
    else { return false }
    return hasPrefix("./") || hasPrefix("../") || self[dot...].dropFirst().first?.isLetter == true
  }
}
