import WirejigCompiler
import WirejigCore

extension StepBuilder {
  func step(for scanning: Scanning, _ statement: Statement) -> Step {
    let slot = index(of: statement.result)
    let first = statement.operands.first.map(source) ?? Source(slot: 0)
    let isWanted = demand.wantsLeaves
    /// For a value that takes memory, which is made only if it is wanted.
    func leaf(_ scan: @escaping (inout JSONScanner) throws -> Datum) -> Step {
      { machine in
        machine.scanner.keepsValues = isWanted
        defer { machine.scanner.keepsValues = false }
        machine.frame[slot] = try scan(&machine.scanner)
      }
    }
    switch scanning {
    case .bool: return { $0.frame[slot] = .bool(try $0.scanner.bool()) }
    case .spelledBool(let yes, let no):
      return { $0.frame[slot] = .bool(try $0.scanner.bool(true: yes, false: no)) }
    case .integer(let kind, let allowed):
      return scanInteger(kind, allowed: allowed ?? IntegerSet([kind.range]).description, into: slot)
    case .float(32): return { $0.frame[slot] = .float(Double(try $0.scanner.float()), bits: 32) }
    case .float: return { $0.frame[slot] = .float(try $0.scanner.double(), bits: 64) }
    case .string where isWanted:
      return { $0.frame[slot] = .json(.string(try $0.scanner.stringToken().string)) }
    case .string, .token: return { $0.frame[slot] = .token(try $0.scanner.stringToken()) }
    case .base64(let length): return leaf { .data(try $0.base64(count: length)) }
    case .hex(let length): return leaf { .data(try $0.hex(count: length)) }
    case .byteString(let length): return leaf { .data(try $0.byteString(count: length)) }
    case .dataURI(let length): return leaf { .uri(try $0.dataURI(count: length)) }
    case .uuid:
      return leaf { input in
        let uuid = try input.uuid()
        return isWanted ? .json(.string(uuid.description)) : .opaque
      }
    case .date:
      return leaf { input in
        let date = try input.date()
        return isWanted ? .json(.string(date.description)) : .opaque
      }
    case .any, .object:
      return { [room = room(), isObject = scanning == .object] in
        $0.frame[slot] = try $0.any(isObject: isObject, room: isWanted ? room($0) : -1)
      }
    case .skip: return { try $0.scanner.skipValue() }
    case .expect(let constant): return { try $0.scanner.expect(constant) }
    case .expectSize(let limit):
      return { try $0.scanner.expectSize(atMost: limit, since: first.size($0)) }
    case .verifyText(let pattern):
      return { if case .token(let token) = first($0) { try pattern.verify(token) } }
    case .index(let spellings):
      let names = spellings.build()
      return {
        if case .token(let token) = first($0) { $0.frame[slot] = .size(try names.index(of: token)) }
      }
    case .select(let selection):
      let selector = selection.build()
      return { $0.frame[slot] = .size(try selector.select($0.scanner)) }
    case .array(let length): return array(statement, length, into: slot)
    case .map(let length, let keys):
      return map(statement, keys, into: slot) { _, input, entry in
        _ = try input.map(count: length, entry)
      }
    case .otherMembers(let table, let keys):
      let declared = table.build()
      return map(statement, keys, into: slot) { machine, input, entry in
        _ = try input.otherMembers(ofObjectAt: first.size(machine), besides: declared, entry)
      }
    case .embedded(let spelling): return embedded(statement, in: spelling, into: slot)
    case .quoted(let allowsSpace):
      let body = step(statement.blocks[0], yieldingTo: slot)
      return { machine in
        try machine.observer.readingQuotation(
          at: machine.scanner, value: machine.frame[slot].json
        ) {
          try machine.scanning { input throws(DecodeError) in
            try input.quoted(allowsSpace: allowsSpace) { inner throws(DecodeError) in
              try machine.run(body, on: &inner)
            }
          }
        }
      }
    case .tagged(let number):
      let body = step(statement.blocks[0], yieldingTo: slot)
      return { machine in
        try machine.scanning { input throws(DecodeError) in
          try input.tagged(number) { inner throws(DecodeError) in try machine.run(body, on: &inner)
          }
        }
      }
    case .onlyMember(let label):
      let body = step(statement.blocks[0], yieldingTo: slot)
      return { machine in
        try machine.scanning { input throws(DecodeError) in
          try input.onlyMember(label: label) { inner throws(DecodeError) in
            try machine.run(body, on: &inner)
          }
        }
      }
    }
  }

  private func scanInteger(_ kind: IntegerKind, allowed: String, into slot: Int) -> Step {
    guard kind != .uint64 else {
      return { $0.frame[slot] = Datum(try $0.scanner.integer(UInt64.self, allowed: allowed)) }
    }
    let ends = [kind.range.lowerBound, kind.range.upperBound].map {
      Int64(bitPattern: $0.bitPattern)
    }
    let range = ends[0]...ends[1]
    return { machine in
      let start = machine.scanner.startOfValue()
      let value = try machine.scanner.integer(Int64.self, allowed: allowed)
      guard range.contains(value) else {
        throw DecodeError.outOfRange(value, allowed: allowed, at: start)
      }
      machine.frame[slot] = .integer(value)
    }
  }

  private func array(_ statement: Statement, _ length: ClosedRange<Int>, into slot: Int) -> Step {
    let item = freeSlot()
    let type = statement.result?.sort.type.element ?? .any
    let element = step(statement.blocks[0], yieldingTo: item, demand.ofElements(type))
    let (empty, room) = (Gathering(of: type, demand), room())
    return { machine in
      var elements = empty
      let (observer, room) = (machine.observer, room(machine))
      observer.printer?.openList(isSecret: observer.isInSecret)
      let _: [Void] = try machine.scanning { input throws(DecodeError) in
        try input.array(count: length) { input throws(DecodeError) in
          try observer.noting(under: FieldPath.step(index: elements.count)) {
            () throws(DecodeError) in
            try machine.run(element, on: &input)
          }
          elements.append(machine.frame[item], endingAt: input.offset, room: room)
        }
      }
      observer.printer?.closeList()
      machine.frame[slot] = elements.value
    }
  }

  private typealias EntryReading = (inout JSONScanner, JSONString) throws(DecodeError) -> Void

  /// - Parameter forEach: Goes through the entries.
  private func map(
    _ statement: Statement, _ keys: TextPattern?, into slot: Int,
    forEach: @escaping (Machine, inout JSONScanner, EntryReading) throws -> Void
  )
    -> Step
  {
    let item = freeSlot()
    let element = step(statement.blocks[0], yieldingTo: item, demand.inner)
    let (room, builds) = (room(), demand.buildsValues)
    return { machine in
      var (entries, count) = (JSONObject(), 0)
      let (observer, room) = (machine.observer, builds ? room(machine) : -1)
      observer.printer?.openObject(isSecret: observer.isInSecret)
      var own = machine.scanner
      defer { machine.scanner = own }
      try forEach(machine, &own) { input, key throws(DecodeError) in
        try keys?.verify(key)
        observer.trace?.evidence.count(against: .catchAll)
        observer.print(key)
        try observer.noting(under: FieldPath.step(key: key.string)) { () throws(DecodeError) in
          try machine.run(element, on: &input)
        }
        count += 1
        if input.offset <= room {
          entries.append(key.string, machine.frame[item].json(keeping: room))
        }
      }
      observer.printer?.closeObject()
      machine.frame[slot] =
        !builds
        ? .tally(count: count, seen: 0, repeated: 0)
        : .json(entries.members.count == count ? .object(entries) : .integer(count))
    }
  }
}

extension Machine {
  /// Reads a value of any content, and prints it as it stands.
  /// - Parameter room: One of more bytes is given as `{}`.
  func any(isObject: Bool = false, room: Int) throws(DecodeError) -> Datum {
    let start = scanner.startOfValue()
    var again = scanner
    if isObject { _ = try scanner.object() } else { try scanner.skipValue() }
    if let printer = observer.printer, let survey = observer.survey {
      printer.json(
        scanner.text(from: start), places: survey.place(of:), isSecret: observer.isInSecret)
    }
    guard scanner.offset - start <= room else { return room < 0 ? .opaque : .json([:]) }
    again.keepsValues = true
    return .json(try again.value())
  }
}
