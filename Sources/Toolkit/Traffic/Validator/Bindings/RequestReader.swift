import WirejigCapture
import WirejigCompiler
import WirejigCore

/// Puts a request to all the tests that bindings have, so that its response needs only the results.
struct RequestReader {
  private let tests: [RequestTest.Subject: [RequestTest]]
  private let bodyKeys: [String]
  private let keyTable: JSONKeys

  init(_ tests: [RequestTest]) {
    self.tests = RequestTest.bySubject(tests)
    bodyKeys = self.tests.keys.compactMap { if case .body(let key) = $0 { key } else { nil } }
    keyTable = JSONKeys(bodyKeys)
  }

  func passedTests(by request: HTTPContext, body: UnsafeRawBufferPointer?) -> Set<String> {
    let members = body.map(members(of:)) ?? [:]
    let query = HTTPRoute.items(ofQuery: request.query)
    var passed = Set<String>()
    for (subject, tests) in tests {
      let value: String? =
        switch subject {
        case .host: request.host
        case .path: request.path
        case .header(let name): request.headers[name]
        case .query(let name): query.last { $0.name == name }?.value
        case .body(let key): members[key]
        case .anyBody: body?.isEmpty == false ? "" : nil
        }
      for test in tests where test.passes(value) { passed.insert(test.description) }
    }
    return passed
  }

  /// The wanted keys up to the first fault, which is for the body's type to report.
  private func members(of body: UnsafeRawBufferPointer) -> [String: String] {
    var (input, members) = (JSONScanner(body), [String: String]())
    guard !bodyKeys.isEmpty, var cursor = try? input.beginObject() else { return [:] }
    while let index = try? input.nextKey(in: keyTable, &cursor) {
      let start = input.startOfValue()
      var value = input
      guard (try? input.skipValue()) != nil else { break }
      guard index >= 0, body[start] != .ascii("n") else { continue }
      members[bodyKeys[index]] =
        (try? value.string()) ?? String(decoding: body[start..<input.offset], as: UTF8.self)
    }
    return members
  }
}

extension RequestTraits {
  /// Nil if that depends on a body which the capture lacks.
  func meets(_ condition: RequestCondition) -> Bool? {
    let outcome = condition.outcome { test in
      switch test.subject {
      case .body, .anyBody: isBodyKnown ? passedTests.contains(test.description) : nil
      default: passedTests.contains(test.description)
      }
    }
    return if case .settled(let value) = outcome { value } else { nil }
  }
}
