import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Something that the proof needs and could not show. A witness turns it into a break.
struct Doubt {
  /// What a replay must show for this doubt to be the cause.
  enum Evidence: Equatable {
    /// An error or another value, at this very part.
    case here
    /// The same, or anywhere inside the part.
    case within
    /// The reader has lost its place, so the harm may show in any part.
    case anywhere
    /// The reader's error has one of these codes, and names this.
    case error([ErrorCode], naming: String)
    /// The reader accepts it, and takes it for what it has at this route.
    case replacement(PartPath)
    /// The reader accepts it, and does not find it at this route, where it looks.
    case absence(PartPath)
    /// No replay can tell.
    case none
  }

  var change: Change
  var site: Site
  /// What differs, in words.
  var cause: String
  var fix: String?
  var evidence = Evidence.here
  /// What a message must be like to run into it.
  var facts = Facts()
  /// Values worth trying for the part.
  var hints: [JSONValue] = []
  /// Numbers and bytes worth trying anywhere.
  var favourites: [UInt8] = []
  /// The part must take more bytes than this.
  var size: Int?
  var spelling = Spelling.literal
  /// It mostly follows from another change, which is then the one to report.
  var isSymptom = false

  init(
    _ change: Change, _ site: Site, _ cause: String, fix: String? = nil, evidence: Evidence = .here
  ) {
    (self.change, self.site, self.cause, self.fix, self.evidence) = (
      change, site, cause, fix, evidence
    )
  }

  /// Nil unless it lies inside the first site.
  func moved(from first: Site, to other: Site) -> Self? {
    guard site.route.starts(with: first.route), site.errorPath.hasPrefix(first.errorPath) else {
      return nil
    }
    var doubt = self
    doubt.site.route = other.route + site.route.dropFirst(first.route.count)
    doubt.site.readerRoute = other.readerRoute + site.readerRoute.dropFirst(first.readerRoute.count)
    doubt.site.errorPath = FieldPath.join(
      other.errorPath, String(site.errorPath.dropFirst(first.errorPath.count).drop { $0 == "." }))
    doubt.facts = Facts()
    return doubt
  }

  func trying(_ hints: [JSONValue] = [], spelling: Spelling = [], size: Int? = nil) -> Self {
    var doubt = self
    (doubt.hints, doubt.spelling, doubt.size) = (hints, spelling.union(.literal), size)
    return doubt
  }
}

/// Where in a message the proof is.
struct Site {
  /// By the writer's names, as far as the writer has any.
  var route: PartPath = []
  var readerRoute: PartPath = []
  /// The path that the reader's errors have here, with `*` for any index or key.
  var errorPath = ""
  var places: (writer: SpecPlace, reader: SpecPlace)
  var units: (writer: String?, reader: String?)
  /// The `@breaks` of all that encloses it.
  var breaks: [DeliberateBreak] = []
  /// False where the sides have no name in common, so that the reader only has to accept the bytes.
  var isShared = true
  var ancestors: Set<Prover.Visit> = []

  /// What findings call it.
  var name: String {
    let named =
      route.last == .field("_") && readerRoute.last != route.last ? readerRoute : namedRoute
    let name =
      named.isEmpty
      ? "the message" : PartPath(named[(named.lastIndex { $0 != .element } ?? 0)...]).path
    return route.last != .field("_") || readerRoute.last != route.last
      ? name : "a nameless field of \(name)"
  }

  var namedRoute: PartPath { route.last == .field("_") ? route.dropLast() : route }

  var element: Site { element(errorStep: "[*]") }

  func element(errorStep: String) -> Site {
    var site = self
    site.route.append(.element)
    site.readerRoute.append(.element)
    site.errorPath += errorStep
    return site
  }

  func entering(writer step: Step?, _ notes: Notes, _ place: SpecPlace) -> Site {
    var site = self
    if let step { site.route.append(step) }
    if case .field = step { site.units.writer = nil }
    (site.places.writer, site.units.writer) = (place, notes.unit ?? site.units.writer)
    site.breaks += notes.breaks.filter { !breaks.contains($0) }
    return site
  }

  func entering(reader step: Step?, _ notes: Notes, _ place: SpecPlace, errorStep: String = "")
    -> Site
  {
    var site = self
    if let step { site.readerRoute.append(step) }
    if case .field = step { site.units.reader = nil }
    (site.places.reader, site.units.reader) = (place, notes.unit ?? site.units.reader)
    site.errorPath = FieldPath.join(errorPath, errorStep)
    site.breaks += notes.breaks.filter { !breaks.contains($0) }
    return site
  }

  /// Takes in what the types that stand here say of themselves.
  func noting(writer: ValueType? = nil, reader: ValueType? = nil) -> Site {
    var site = self
    site.units = (writer?.aliasUnit ?? units.writer, reader?.aliasUnit ?? units.reader)
    for type in [writer, reader] {
      site.breaks +=
        type?.withoutNull.reference?.type.notes.breaks.filter { !site.breaks.contains($0) } ?? []
    }
    return site
  }

  /// For a part that only the reader has, which findings then call by the reader's name.
  var strange: Site {
    var site = unshared
    site.route += readerRoute.suffix(1)
    return site
  }

  var unshared: Site {
    var site = self
    site.isShared = false
    return site
  }
}
