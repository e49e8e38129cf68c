import WirejigCompiler

/// The routines of all types, and what each needs its cursor to have.
final class Plans {
  struct Needs: OptionSet {
    let rawValue: Int

    /// The caller's storage.
    static let storage = Self(rawValue: 1)
    /// A `wj_storage`, which may be empty.
    static let room = Self(rawValue: 2)
    static let carried = Self(rawValue: 4)
  }

  private struct Job: Hashable {
    let type: ObjectIdentifier
    let purpose: Routine.Purpose
  }

  private let catalog: Catalog
  private var routines: [Job: Routine] = [:]
  private var own: [Job: (needs: Needs, callees: [Callee])] = [:]
  private var whole: [Job: Needs] = [:]

  init(_ catalog: Catalog) { self.catalog = catalog }

  func routine(_ type: NamedType, _ purpose: Routine.Purpose) -> Routine {
    let job = Job(type: ObjectIdentifier(type), purpose: purpose)
    if let known = routines[job] { return known }
    let routine = type.routine(purpose).withoutWording(isEncoding: purpose.isEncoding)
    routines[job] = routine
    return routine
  }

  /// Those of a routine and of all that it calls.
  func needs(_ type: NamedType, _ purpose: Routine.Purpose) -> Needs {
    let start = Job(type: ObjectIdentifier(type), purpose: purpose)
    var (all, seen, waiting) = (Needs(), Set([start]), [(type, purpose)])
    while let (type, purpose) = waiting.popLast() {
      if let known = whole[Job(type: ObjectIdentifier(type), purpose: purpose)] {
        all.formUnion(known)
        continue
      }
      let (needs, callees) = ownNeeds(type, purpose)
      all.formUnion(needs)
      waiting += callees.filter {
        seen.insert(Job(type: ObjectIdentifier($0.type), purpose: $0.purpose)).inserted
      }.map { ($0.type, $0.purpose) }
    }
    whole[start] = all
    return all
  }

  /// Whether a binary routine is short, with all that it calls put in its place.
  func isSmall(_ type: NamedType, _ purpose: Routine.Purpose) -> Bool {
    var (budget, waiting) = (200, [(type, purpose)])
    while let (type, purpose) = waiting.popLast() {
      for statement in routine(type, purpose).body { statement.visit { _ in budget -= 1 } }
      guard budget > 0, type.format == .binary || type.format == nil else { return false }
      waiting += ownNeeds(type, purpose).callees.map { ($0.type, $0.purpose) }
    }
    return true
  }

  private func ownNeeds(_ type: NamedType, _ purpose: Routine.Purpose) -> (
    needs: Needs, callees: [Callee]
  ) {
    let job = Job(type: ObjectIdentifier(type), purpose: purpose)
    if let known = own[job] { return known }
    var (needs, callees) = (Needs(), [Callee]())
    if catalog.types(in: type).values.contains(where: \.pointsToStorage) { needs.insert(.storage) }
    for statement in routine(type, purpose).body {
      statement.visit { inner in
        if case .call(let callee) = inner.kind { callees.append(callee) }
        needs.formUnion(inner.needs)
        for operand in inner.operands { needs.formUnion(operand.needs) }
      }
    }
    own[job] = (needs, callees)
    return (needs, callees)
  }
}

extension Statement {
  fileprivate var needs: Plans.Needs {
    switch kind {
    case .carry, .isPacked, .continues, .endBits, .read(.bits), .read(.separator), .write(.bits),
      .write(.separator):
      .carried
    case .read(.coded): readsOneNumber ? [] : .storage
    case .read(.document(let syntax)): syntax == .word ? [] : .storage
    case .read(.list) where blocks.count > 1: .room
    case .scan(.base64), .scan(.hex), .scan(.dataURI), .scan(.embedded), .scan(.quoted): .storage
    default: []
    }
  }

  /// Whether its block takes a few bytes at most, and gives nothing that points to them.
  var readsOneNumber: Bool {
    var reads = 0
    for statement in blocks[0] {
      statement.visit { inner in
        switch inner.kind {
        case .read(.integer(_, .bytes)), .read(.float), .read(.medicalFloat), .read(.uuid),
          .read(.address):
          reads += 1
        case .read, .call: reads += 2
        default: break
        }
      }
    }
    return reads == 1
  }
}

extension Expression {
  fileprivate var needs: Plans.Needs {
    var needs = Plans.Needs(operands.map(\.needs))
    if case .carried = kind { needs.insert(.carried) }
    if case .isUnique = kind { needs.insert(.room) }
    return needs
  }
}
