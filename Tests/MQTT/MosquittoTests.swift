#if os(Linux) || os(macOS)
  import Testing
  import WirejigMQTT
  import WirejigTestSupport

  @Suite(.enabled(if: Inputs.uses(program: "mosquitto")), .serialized)
  struct MosquittoTests {
    private func connect(_ request: MQTT.Connect, port: UInt16, version: MQTT.Version) throws
      -> TestClient
    {
      var client = try TestClient(port: port, version: version)
      let answer = try client.ask(.connect(request))
      let reason =
        if case .connectAck(let ack) = answer { ack.reason } else { MQTT.ReasonCode?.none }
      try #require(reason == .success)
      return client
    }

    private func subscriber(port: UInt16, version: MQTT.Version) throws -> TestClient {
      var client = try connect(.init(clientID: "reader"), port: port, version: version)
      let filter = MQTT.Subscription(filter: "plant/+/°C", qos: .exactlyOnce)
      #expect(
        try client.ask(.subscribe(.init(packetID: 1, subscriptions: [filter])))
          == .subscribeAck(.init(packetID: 1, reasons: [.grantedQoS2])))
      return client
    }

    private func publish(_ message: MQTT.Publish, from client: inout TestClient) throws {
      try client.send(.publish(message))
      guard let ack = message.packetID.map({ MQTT.PublishAck(packetID: $0) }) else { return }
      if message.qos == .atLeastOnce {
        #expect(try client.receive() == .publishAck(ack))
      } else {
        #expect(try client.receive() == .publishReceived(ack))
        #expect(try client.ask(.publishRelease(ack)) == .publishComplete(ack))
      }
    }

    private func receive(at client: inout TestClient) throws -> MQTT.Publish? {
      guard case .publish(let message) = try client.receive() else { return nil }
      guard let ack = message.packetID.map({ MQTT.PublishAck(packetID: $0) }) else {
        return message
      }
      if message.qos == .atLeastOnce {
        try client.send(.publishAck(ack))
      } else {
        #expect(try client.ask(.publishReceived(ack)) == .publishRelease(ack))
        try client.send(.publishComplete(ack))
      }
      return message
    }

    @Test(arguments: MQTT.Version.allCases)
    func messagesCrossTheBrokerAtEveryQoS(_ version: MQTT.Version) throws {
      try withBroker { port in
        var reader = try subscriber(port: port, version: version)
        var writer = try connect(.init(clientID: "writer"), port: port, version: version)
        var random = SeededGenerator(seed: 7)
        let properties: [MQTT.Property] = [
          .init(.contentType, "x"), .user("k", ""), .user("k", "2"),
        ]
        for qos in MQTT.QoS.allCases {
          var sent = MQTT.Publish(
            topic: "plant/7/°C", payload: random.bytes(count: 2000), qos: qos,
            packetID: qos == .atMostOnce ? nil : 300, properties: version == .v5 ? properties : [])
          try publish(sent, from: &writer)
          let received = try receive(at: &reader)
          sent.packetID = received?.packetID
          #expect(received == sent)
        }
        #expect(try reader.ask(.pingRequest) == .pingResponse)
        #expect(
          try reader.ask(.unsubscribe(.init(packetID: 2, filters: ["plant/+/°C"])))
            == .unsubscribeAck(.init(packetID: 2, reasons: version == .v5 ? [.success] : [])))
        try reader.send(.disconnect(.init()))
        try writer.send(.disconnect(.init()))
      }
    }

    @Test(arguments: MQTT.Version.allCases)
    func theBrokerPublishesTheWillOfADroppedClient(_ version: MQTT.Version) throws {
      try withBroker { port in
        var reader = try subscriber(port: port, version: version)
        let request = MQTT.Connect(
          clientID: "dropped", will: .init(topic: "plant/7/°C", payload: [0, 255]), userName: "u",
          password: [0x70], isBridge: version != .v5)
        _ = try connect(request, port: port, version: version)
        #expect(try receive(at: &reader) == MQTT.Publish(topic: "plant/7/°C", payload: [0, 255]))
      }
    }
  }
#endif
