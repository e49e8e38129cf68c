import WirejigCore

/// Reads the values that `ValueFinder` finds, in the light of the lines around them.
final class LogReader {
  private typealias Doubt = (line: Int, bytes: [UInt8], subject: Subject, isIntroduced: Bool)

  private static let mostRemembered = 1024

  let output: TextOutput
  private let finder: ValueFinder
  /// The line before, if it held no value.
  private(set) var heading = Text()
  private var part: (line: Int, value: AdvertisedPart)?
  /// A tool's log has said that the next line holds this value.
  private var promise: (line: Int, subject: Subject)?
  /// A value that a log may go on to print a second time.
  private var latest: (bytes: [UInt8], isBeingWritten: Bool)?
  /// The patterns of lines that have held bytes beyond doubt, and the lines that wait for that.
  private var proven: Set<[String]> = []
  private var doubts: [[String]: [Doubt]] = [:]
  private var doubtCount = 0

  init(_ output: TextOutput) { (self.output, finder) = (output, ValueFinder(sink: output.sink)) }

  var isAwaitingValue: Bool { promise != nil }

  func expect(_ subject: Subject) { promise = (output.line, subject) }

  /// False if a document holds no bytes.
  func search(_ document: Text) -> Bool {
    guard let match = read(document, from: document.startIndex + 1) else { return false }
    if case .done = match { return true } else { return false }
  }

  /// - Parameter start: Where the value must be, or after; it then ends with the line.
  func read(_ line: Text, from start: Int? = nil) -> Match? {
    if start == nil, output.options.input == .hex, let bytes = HexText.read(line)?.bytes,
      DumpRow(line)?.canOpenDump != true,
      !line.trimmed.before(" ").has(":") || !line.trimmed.has(" ")
    {
      return output.emit(.bytes(bytes))
    }
    // nRF Connect logs each call that it makes, and then its result.
    if line.has("gatt.write") || line.has(".writeValue(") { return output.passOverDetail() }
    var (rest, match) = (line, Match?.none)
    while let find = finder.first(in: rest, from: max(start ?? 0, rest.startIndex)) {
      match = take(find, in: line, mayWrap: start == nil) ?? match
      if case .block = match { break }
      // Nothing says where a faulty value ends.
      if case .value = find.kind, find.bytes == nil { break }
      guard (1..<max(1, find.text.count)).contains(find.rest.count) else { break }
      rest = find.rest
    }
    if match == nil { match = withoutValue(line) }
    if match != nil || start != nil { heading = [] }
    let leadsUp = heading.trimmed.ends(":") && Label(heading).introducesBytes
    return match ?? (leadsUp ? output.passOverDetail() : nil)
  }

  func finish() {
    breakPromise()
    let isOnlyCandidate = !output.hasEmitted
    for doubt in doubts.values.joined().sorted(by: { $0.line < $1.line }) {
      giveUp(doubt, refusing: isOnlyCandidate)
    }
  }

  func breakPromise() {
    guard let (line, subject) = promise.take() else { return }
    at(line) { output.emit(.bytes([]), about: subject) }
  }

  private func withoutValue(_ line: Text) -> Match? {
    breakPromise()
    heading = line.count < 512 ? line : []
    let mayNamePart =
      part != nil || line.has("anufacturer") || line.has("ervice") || line.has("Company")
    if mayNamePart { notePart(in: Label(line)) }
    let end = line.trimmed.dropping(suffix: " 0 bytes")
    guard end.ends("value:") || end.ends("descriptor:"), let access = Label(line).access,
      end.count < line.trimmed.count || !line.has("(") && line.has("andle")
        || end.ends("descriptor:")
    else { return nil }
    return output.emit(.bytes([]), about: Subject(carrier: .gatt(access)))
  }

  private func notePart(in label: Label) {
    let earlier = part.flatMap { output.line - $0.line <= 2 ? $0.value : nil }
    part = AdvertisedPart(label, after: earlier).map { (output.line, $0) }
  }

  private func take(_ find: ValueFinder.Find, in line: Text, mayWrap: Bool) -> Match? {
    let (expects, prefix) = (output.options.expects, line[..<find.text.startIndex])
    guard let subject = subject(of: find, in: line) else {
      // It may be the number of a service whose data follows.
      if case .doubtful = find.kind { return nil }
      return output.passOverDetail()
    }
    switch find.kind {
    case .json:
      guard expects != .text else { return nil }
      let length = find.text.bracketedLength
      let goesOn = length == nil && find.text.trimmed.last?.isOne(of: "{[,") == true
      // What follows a whole document is the logger's.
      let document = length.map { find.text.prefix($0) }.flatMap { $0.isJSON ? $0 : nil }
      let block = JSONBlock(
        output,
        search: find.label.text.has("{") ? { _ in false } : { [self] in mayWrap && search($0) })
      if goesOn { return .block(block, startingWith: find.text, prefix: prefix) }
      _ = block.take(document ?? find.text)
      block.finish()
      return .done
    case .dump:
      return .block(DumpBlock(output, about: subject), startingWith: find.text, prefix: prefix)
    case .doubtful(let bytes):
      guard suits(bytes, subject) else { return nil }
      if find.label.text.ends("\""), latest?.bytes == bytes { return output.passOverDetail() }
      if proven.contains(find.pattern) || subject.count == bytes.count {
        return output.emit(.bytes(bytes), about: subject)
      }
      let isIntroduced =
        find.label.introducesBytes && find.label.isSetOff
        || line.trimmed.count == find.text.trimmed.count
      let doubt: Doubt = (output.line, bytes, subject, isIntroduced)
      doubtCount += 1
      if doubtCount > Self.mostRemembered {
        giveUp(doubt)
      } else {
        doubts[find.pattern, default: []].append(doubt)
      }
      if find.label.text.startIndex == line.startIndex { _ = withoutValue(line) }
      return .done
    case .row(let bytes), .value(.bytes(let bytes)):
      let isRow = if case .row = find.kind { true } else { false }
      guard isRow || suits(bytes, subject) else { return nil }
      prove(find.pattern)
      let deliver: ([UInt8]) -> Void = { [self] in
        self.deliver($0, about: subject, find, isRow: isRow)
      }
      let isWhole =
        subject.count == bytes.count || subject.isNamed && !isRow && !find.label.isWordless
      if mayWrap, !isWhole, find.rest.trimmed.isEmpty,
        let rows = WrappedRows(find, bytes, count: subject.count, output, deliver: deliver)
      {
        return .block(rows, startingWith: [])
      }
      deliver(bytes)
      return .done
    case .value(let fault):
      return subject.isNamed || expects == .binary || expects == .anything
        ? output.emit(fault, about: subject) : nil
    }
  }

  /// Where text is expected, a word that happens to be hex or base64 is not the message.
  private func suits(_ bytes: [UInt8], _ subject: Subject) -> Bool {
    guard !subject.isNamed, output.options.input == .auto else { return true }
    return output.options.expects == .json
      ? bytes.first { !$0.isJSONSpace }?.isOne(of: "{[") == true : output.options.expects != .text
  }

  /// Nil if the value is no message.
  private func subject(of find: ValueFinder.Find, in line: Text) -> Subject? {
    if let promised = promise.take() { return promised.subject }
    let (label, options) = (find.label, output.options)
    let heading = Label(label.mentionsBytes && label.wording.count > 1 ? [] : heading)
    guard !label.words.isEmpty || !heading.words.isEmpty || !find.rest.isEmpty else {
      return Subject()
    }
    let near = find.rest.prefix(128)
    let tail = Label(near.has("len") ? near : near.prefix { !$0.isOne(of: ":{[<#|") })
    let isHeaded = heading.text.trimmed.ends(":")
    if isHeaded && heading.namesOtherThing { return nil }
    let echo = near.trimmed.dropping(suffix: ")").after("(").flatMap {
      find.rest.begins(" (") && find.rest.startIndex - find.text.startIndex > 4 ? $0.number() : nil
    }
    var subject = Subject(
      count: label.statedCount ?? tail.statedCount ?? echo
        ?? (heading.mentionsBytes ? heading.statedCount : nil))
    subject.isOutgoing = label.isOutgoing ?? heading.isOutgoing
    notePart(in: label)
    if let part = part?.value {
      // The next entry of a dictionary is on the same line.
      if !find.rest.begins(",") { self.part = nil }
      let bytes = find.bytes ?? [0]
      if bytes.isEmpty { return nil }
      // Some scanners print the whole structure.
      if part.head == nil, options.expectsAdvertising, bytes.count > 3, bytes[0] == bytes.count - 1,
        bytes[1] == (part.isService ? 0x16 : 0xFF)
      {
        subject.carrier = .advertising(isScanResponse: false)
      } else if part.head != nil || options.expects == .anything || options.expectsAdvertising {
        // Most tools leave the company in the data. ESPHome does not, but prints the whole too.
        let isDotted = find.text.dropFirst(2).begins(".")
        guard let head = part.head ?? (part.isService || isDotted ? nil : [0xFF]) else {
          return nil
        }
        (subject.carrier, subject.head) = (.advertising(isScanResponse: false), head)
      }
    } else if let access = label.access
      ?? (tail.uuid == nil ? nil : Label(label.text + tail.text).access)
      ?? (isHeaded || label.isWordless && heading.mentionsBytes ? heading.access : nil)
    {
      subject.carrier = .gatt(access)
    } else if options.expects == .anything,
      (isHeaded ? heading : label).words.suffix(2).contains(where: {
        $0 == "adv" || $0.hasPrefix("advertis")
      })
    {
      subject.carrier = .advertising(isScanResponse: false)
    }
    return subject
  }

  /// nRF Connect quotes a value that it has just logged, and bluetoothctl dumps it again.
  private func deliver(
    _ bytes: [UInt8], about subject: Subject, _ find: ValueFinder.Find, isRow: Bool
  ) {
    let isEcho = !subject.isNamed && (isRow || find.label.text.ends("\""))
    let isResult = latest?.isBeingWritten == true && find.label.words.contains("wrote")
    let isRepeat = (isEcho || isResult) && latest?.bytes == bytes
    latest = subject.isNamed && !isRepeat ? (bytes, find.label.words.contains("writing")) : nil
    if isRepeat { output.passOverDetail() } else { output.emit(.bytes(bytes), about: subject) }
  }

  private func prove(_ pattern: [String]) {
    if proven.count < Self.mostRemembered { proven.insert(pattern) }
    for doubt in doubts.removeValue(forKey: pattern) ?? [] {
      at(doubt.line) { output.emit(.bytes(doubt.bytes), about: doubt.subject) }
    }
  }

  private func giveUp(_ doubt: Doubt, refusing: Bool = false) {
    guard doubt.isIntroduced || refusing else { return output.passOver(line: doubt.line) }
    at(doubt.line) {
      output.emit(.ambiguous("as bytes or as a number; --input hex reads it as bytes"))
    }
  }

  private func at(_ line: Int, _ body: () -> Void) {
    let current = output.line
    output.line = line
    body()
    output.line = current
  }
}
