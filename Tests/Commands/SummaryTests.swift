import Testing

struct SummaryTests {
  /// The text report takes shortcuts that the formats with values do not.
  @Test func itCountsEveryPayloadAmongManyTopics() throws {
    let payloads = [#"{"Battery":1}"#, #"{"Battery":-1}"#, #"{"Batery":1}"#, #"{"QRContent":1}"#]
    let publishes = (0..<1200).map { index in
      publish("\(index % 3 == 0 ? "other" : "cedalo")/\(index % 600)", payloads[index % 4])
    }
    let opening: [Conversation.Turn] = [
      .client(hex: "100d 00044d515454 04 02 0000 000161"), .server(hex: "20020000"),
    ]
    let capture = Conversation(opening + publishes.map { .client($0) })
    let rows = try Program.run("validate", "-", input: capture.bytes).output.split(separator: "\n")
      .map { $0.split(separator: " ").joined(separator: " ") }
    #expect(rows.contains("MQTT.Packet v3_1_1 1202 0 0"))
    #expect(rows.contains("Cedalo.Message r5 600 200 200"))
    #expect(rows.contains("1202 messages checked, 200 invalid"))
  }
}
