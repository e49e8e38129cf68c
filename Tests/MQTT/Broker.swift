#if os(Linux) || os(macOS)
  import Foundation
  import Testing
  import WirejigMQTT
  import WirejigTestSupport

  /// A TCP socket that can only reach this host's loopback address, and never waits for good.
  final class LoopbackSocket {
    private let descriptor: Int32

    init() throws {
      #if os(Linux)
        descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
      #else
        descriptor = socket(AF_INET, SOCK_STREAM, 0)
      #endif
      try #require(descriptor >= 0)
      var timeout = timeval(tv_sec: 30, tv_usec: 0)
      for option in [SO_RCVTIMEO, SO_SNDTIMEO] {
        setsockopt(descriptor, SOL_SOCKET, option, &timeout, socklen_t(MemoryLayout<timeval>.size))
      }
    }

    deinit { close(descriptor) }

    static func freePort() throws -> UInt16 {
      let socket = try LoopbackSocket()
      defer { withExtendedLifetime(socket) {} }
      let bound = withAddress(port: 0) { address, size in
        var size = size
        return bind(socket.descriptor, address, size) == 0
          && getsockname(socket.descriptor, address, &size) == 0
      }
      return try #require(bound)
    }

    func connect(toPort port: UInt16) -> Bool {
      Self.withAddress(port: port) { Foundation.connect(descriptor, $0, $1) == 0 } != nil
    }

    func send(_ bytes: [UInt8]) throws {
      try #require(
        Foundation.send(descriptor, bytes, bytes.count, Int32(MSG_NOSIGNAL)) == bytes.count)
    }

    func receive() throws -> ArraySlice<UInt8> {
      var buffer = [UInt8](repeating: 0, count: 512)
      var count: Int
      repeat { count = recv(descriptor, &buffer, 512, 0) } while count < 0 && errno == EINTR
      try #require(count > 0, "the broker closed the connection or fell silent")
      return buffer[..<count]
    }

    /// - Returns: The address's port afterwards, or nil if `body` fails.
    private static func withAddress(
      port: UInt16, _ body: (UnsafeMutablePointer<sockaddr>, socklen_t) -> Bool
    ) -> UInt16? {
      var address = sockaddr_in()
      address.sin_family = sa_family_t(AF_INET)
      address.sin_port = port.bigEndian
      address.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
      let succeeded = withUnsafeMutablePointer(to: &address) {
        $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
          body($0, socklen_t(MemoryLayout<sockaddr_in>.size))
        }
      }
      return succeeded ? UInt16(bigEndian: address.sin_port) : nil
    }
  }

  /// Runs a Mosquitto of its own on a free loopback port while `body` runs.
  func withBroker(_ body: (_ port: UInt16) throws -> Void) throws {
    try Inputs.withScratchFolder { folder in
      let port = try LoopbackSocket.freePort()
      let settings = folder.appendingPathComponent("mosquitto.conf")
      try Data("listener \(port) 127.0.0.1\nallow_anonymous true\nlog_dest none\n".utf8)
        .write(to: settings)
      let broker = Process()
      let program: URL = try #require(Inputs.program("mosquitto"))
      broker.executableURL = program
      broker.arguments = ["-c", settings.path]
      try broker.run()
      defer {
        // A child inherits the test thread's signal mask, which may block a gentler signal.
        if broker.isRunning { kill(broker.processIdentifier, SIGKILL) }
        broker.waitUntilExit()
      }
      for _ in 0..<1500 where broker.isRunning {
        if try LoopbackSocket().connect(toPort: port) { return try body(port) }
        Thread.sleep(forTimeInterval: 0.02)
      }
      Issue.record("Mosquitto did not start")
    }
  }

  /// The least that makes a client of the codec.
  struct TestClient {
    private let socket: LoopbackSocket
    private let version: MQTT.Version
    private var decoder: MQTT.StreamDecoder
    private var inbox: [MQTT.Packet] = []

    init(port: UInt16, version: MQTT.Version) throws {
      let socket = try LoopbackSocket()
      try #require(socket.connect(toPort: port))
      self.socket = socket
      self.version = version
      decoder = MQTT.StreamDecoder(version: version, from: .server)
    }

    func send(_ packet: MQTT.Packet) throws {
      try socket.send(try packet.encoded(version: version, from: .client))
    }

    mutating func receive() throws -> MQTT.Packet {
      while inbox.isEmpty { inbox = try decoder.decode(try socket.receive()).map { try $0.get() } }
      return inbox.removeFirst()
    }

    mutating func ask(_ packet: MQTT.Packet) throws -> MQTT.Packet {
      try send(packet)
      return try receive()
    }
  }
#endif
