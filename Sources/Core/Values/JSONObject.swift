/// A JSON object with any content. It keeps its members in order, repeated keys included.
///
/// Two objects are equal if they differ only in the order of members with different keys.
public struct JSONObject: Hashable, Sendable, ExpressibleByDictionaryLiteral {
  /// One key with its value.
  public struct Member: Hashable, Sendable {
    /// The key, with escapes resolved.
    public var key: String
    /// What stands under the key.
    public var value: JSONValue

    /// Pairs a key with a value.
    public init(key: String, value: JSONValue) {
      self.key = key
      self.value = value
    }
  }

  /// The members in their order on the wire.
  public var members: [Member]

  /// Keeps the members as they are given.
  public init(_ members: [Member] = []) { self.members = members }

  /// Keeps the members as they are written.
  public init(dictionaryLiteral members: (String, JSONValue)...) {
    self.members = members.map(Member.init)
  }

  /// The first member with this key. Setting replaces it, adds it at the end, or with nil
  /// removes every member with the key.
  public subscript(key: String) -> JSONValue? {
    get { members.first { $0.key.utf8.elementsEqual(key.utf8) }?.value }
    set {
      func matches(_ member: Member) -> Bool { member.key.utf8.elementsEqual(key.utf8) }
      guard let newValue else { return members.removeAll(where: matches) }
      guard let index = members.firstIndex(where: matches) else { return append(key, newValue) }
      members[index].value = newValue
    }
  }

  /// Adds a member at the end, even if the key is already there.
  public mutating func append(_ key: String, _ value: JSONValue) {
    members.append(Member(key: key, value: value))
  }

  /// Compares keys byte for byte, in any order.
  @inline(never)
  public static func == (left: Self, right: Self) -> Bool {
    func hasSameKey(_ left: Member, _ right: Member) -> Bool {
      left.key.utf8.elementsEqual(right.key.utf8)
    }
    guard left.members.count == right.members.count else { return false }
    if left.members.elementsEqual(right.members, by: hasSameKey) {
      return left.members.elementsEqual(right.members) { $0.value == $1.value }
    }
    return left.sortedMembers.elementsEqual(right.sortedMembers) {
      hasSameKey($0, $1) && $0.value == $1.value
    }
  }

  /// Hashes the members, whatever their order.
  @inline(never)
  public func hash(into hasher: inout Hasher) { hasher.combine(sortedMembers) }

  package var sortedMembers: [Member] {
    members.sorted { $0.key.utf8.lexicographicallyPrecedes($1.key.utf8) }
  }
}
