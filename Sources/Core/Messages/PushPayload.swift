#if !hasFeature(Embedded)
  extension JSONMessage {
    /// Reads the `userInfo` that iOS hands to an app for a push notification.
    ///
    /// ```swift
    /// guard let command = try Wearable.RemoteCommand(push: userInfo, version: .v2) else {
    ///   return  // Another kind of push.
    /// }
    /// ```
    ///
    /// - Returns: Nil if the push lacks the keys that the spec's `@when` names.
    /// - Throws: If it is of this kind but invalid. The path tells where; the offset means nothing.
    public init?(push userInfo: [AnyHashable: Any], version: Version) throws(DecodeError) {
      for mark in Self.marks(version: version) {
        guard let found = userInfo[mark.key] else { return nil }
        if let value = mark.value, (try? JSONValue(pushed: found, depth: 1)) != value { return nil }
      }
      let json = try JSONValue(pushed: userInfo, depth: 0).description
      try self.init(decoding: json.utf8, version: version)
    }
  }

  extension JSONMessage where Version: DefaultingWireVersion {
    /// Reads a push notification's `userInfo` in the protocol's default version.
    public init?(push userInfo: [AnyHashable: Any]) throws(DecodeError) {
      try self.init(push: userInfo, version: .default)
    }
  }

  extension JSONValue {
    fileprivate init(pushed value: Any, depth: Int) throws(DecodeError) {
      guard depth <= JSONScanner.maximumDepth else { throw .tooDeep(at: 0) }
      // A cast would take the NSNumber 1 for true, and true for 1. Only the class tells them apart,
      // and its name does so without Foundation.
      let typeName = String(describing: type(of: value))
      if typeName == "Bool" || typeName.hasSuffix("Boolean"), let flag = value as? Bool {
        self = .bool(flag)
      } else if typeName == "NSNull" {
        self = .null
      } else if let text = value as? String {
        self = .string(text)
      } else if let number = JSONNumber(pushed: value) {
        self = .number(number)
      } else if let elements = value as? [Any] {
        self = .array(
          try elements.indices.map { index throws(DecodeError) in
            do throws(DecodeError) {
              return try Self(pushed: elements[index], depth: depth + 1)
            } catch {
              throw error.within(index: index)
            }
          })
      } else if let members = value as? [String: Any] {
        var object = JSONObject()
        for key in members.keys.sorted() {
          do { object.append(key, try Self(pushed: members[key] ?? (), depth: depth + 1)) } catch {
            throw error.within(key: key)
          }
        }
        self = .object(object)
      } else {
        throw DecodeError(.wrongType, at: 0, expected: "a JSON value", found: typeName)
      }
    }
  }

  extension JSONNumber {
    fileprivate init?(pushed value: Any) {
      if let integer = value as? any BinaryInteger {
        self.init(integer)
      } else if let integer = value as? Int64 {
        self.init(integer)
      } else if let integer = value as? UInt64 {
        self.init(integer)
      } else if let double = value as? Double {
        self.init(double)
      } else if let float = value as? Float {
        self.init(float)
      } else {
        return nil
      }
    }
  }
#endif
