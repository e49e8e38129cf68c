/// The values of one server that were cut to fit their PDUs, or may have been, and wait for more.
final class LongReads {
  private struct Read {
    let handle: Int
    let held: HeldBytes
    var place: InputPlace
    /// Known only from a Read Multiple Variable Response.
    let length: Int?
    /// It came from a request for that handle alone.
    let isDirect: Bool
  }

  private let route: Route
  private let database: GATTDatabase
  private let sink: EventSink
  private var reads: [Read] = []

  init(_ route: Route, _ database: GATTDatabase, sink: EventSink) {
    (self.route, self.database, self.sink) = (route, database, sink)
  }

  func isWaiting(for handle: Int) -> Bool { reads.contains { $0.handle == handle } }

  func start(_ handle: Int, length: Int? = nil, isDirect: Bool, at place: InputPlace) {
    reads.removeAll { $0.handle == handle }
    reads.append(
      Read(
        handle: handle, held: HeldBytes(sink: sink), place: place, length: length,
        isDirect: isDirect))
  }

  /// Adds a part to a read that was started, and returns the value if that makes it whole.
  @discardableResult
  func add(_ part: Bytes, to handle: Int, mayGoOn: Bool, at place: InputPlace) -> HeldBytes? {
    guard let index = reads.firstIndex(where: { $0.handle == handle }) else { return nil }
    let read = reads[index]
    guard read.held.append(part) else {
      lose(reads.remove(at: index), .overLimit, because: CaptureNotice.Cause.overLimit.phrase)
      return nil
    }
    reads[index].place = place
    return mayGoOn && read.held.count < read.length ?? .max ? nil : reads.remove(at: index).held
  }

  /// Takes a request for a value from an offset on. Unless it asks for more of one of these, none
  /// of them will go on.
  func follow(readOf handle: Int, from offset: Int) {
    guard let read = reads.first(where: { $0.handle == handle }) else { return release() }
    if offset == 0, !read.isDirect { return drop(handle) }
    if offset != read.held.count { release() }
  }

  func drop(_ handle: Int) { reads.removeAll { $0.handle == handle } }

  /// Delivers what was held back, now that no more of it will come.
  func release() {
    for read in reads {
      if read.length != nil {
        lose(read, .shortened, because: "the MTU cut it and the rest was not read")
      } else {
        let access = database.access(.read, read.handle)
        sink.deliver(read.held.bytes, as: .gatt(access), at: read.place, on: route)
      }
    }
    reads.removeAll()
  }

  private func lose(_ read: Read, _ cause: CaptureNotice.Cause, because reason: String) {
    sink.lose(
      cause, in: .att, "a value is incomplete, because \(reason)", at: read.place, on: route)
  }
}
