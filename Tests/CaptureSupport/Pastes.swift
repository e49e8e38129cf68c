/// Text as tools print it, with the messages in it.
package struct Paste: Sendable, CustomStringConvertible {
  package static let heartRate = hex("16 48 33 03 20 03")
  package static let advertising = hex("02 01 06 05 03 0D 18 0F 18 04 09 48 52 4D 02 0A F8")

  package var text: String
  package var messages: [[UInt8]]

  package init(_ messages: [UInt8]..., text: String) {
    (self.text, self.messages) = (text, messages)
  }

  package var description: String { String(text.prefix(40)) }

  package static let all = oneLine + dumps + source + logs

  package static let har = #"""
    {"log": {"version": "1.2", "creator": {"name": "test"}, "entries": [
      {"startedDateTime": "2025-03-01T11:15:02.345+01:00",
       "request": {"method": "POST", "url": "https://api.example.com:8443/things?a=1",
         "headers": [{"name": "X-App", "value": "7"}],
         "postData": {"mimeType": "Application/Vnd.Thing+JSON", "text": "{\"on\":true}"}},
       "response": {"status": 201, "content": {"size": 2, "text": "e30=", "encoding": "base64"}}},
      {"request": {"method": "GET", "url": "http://example.com"},
       "response": {"status": 200, "content": {"size": 900}}},
      {"request": {"method": "GET", "url": "ws://example.com/mqtt"}, "_webSocketMessages": [
        {"type": "send", "opcode": 2, "data": "EA0ABE1RVFQEAgA8AAFj"}]}
    ]}}
    """#

  package static let oneLine =
    [
      "164833032003", "0x164833032003", "16 48 33 03 20 03", "16-48-33-03-20-03",
      "16:48:33:03:20:03", "0x16 0x48 0x33 0x3 0x20 0x03", "(0x) 16-48-33-03-20-03",
      "{length = 6, bytes = 0x164833032003}", "<16483303 2003>", "Optional(<16483303 2003>)",
      "<Buffer 16 48 33 03 20 03>", "[22, 72, 51, 3, 32, 3]", "Optional([22, 72, 51, 3, 32, 3])",
      "[22 72 51 3 32 3]", "[0x16, 0x48, 0x33, 0x03, 0x20, 0x03]", "{0x16, 72, 0x33, 3, 32, 3}",
      "FkgzAyAD", #"b'\x16H3\x03 \x03'"#, #"\x16\x48\x33\x03\x20\x03"#, "\"164833032003\"",
      "10:15:02 app[12:34] got: {length = 6, bytes = 0x164833032003}", "Value: 16 48 33 03 20 03",
      "10:15:02 16 48 33 03 20 03", "[2025-03-01 10:15:02.345] 164833032003",
      "10:15:02.345 -> 16:48:33:03:20:03", "2025-03-01 10:15:02.345 App[12:34] got <16483303 2003>",
      "got {length = 6, bytes = 0x164833032003}",
    ].map { Paste(heartRate, text: $0) }
    + [
      "[2, 1, 6, 5, 3, 13, 24, 15, 24, 4, 9, 72, 82, 77, 2, 10, -8]", "AgEGBQMNGA8YBAlIUk0CCvg=",
      "02010605030d180f18040948524d020af8",
      #""\x02\x01\x06\x05\x03\x0d\x18\x0f\x18\x04\x09\x48\x52\x4d\x02\x0a\xf8""#,
      #"bytearray(b'\x02\x01\x06\x05\x03\r\x18\x0f\x18\x04\tHRM\x02\n\xf8')"#,
    ].map { Paste(advertising, text: $0) }

  package static let dumps =
    [
      """
      00000000: 0201 0605 030d 180f 1804 0948 524d 020a  ...........HRM..
      00000010: f8                                       .
      """,
      """
      00000000  02 01 06 05 03 0d 18 0f  18 04 09 48 52 4d 02 0a  |...........HRM..|
      00000010  f8                                                |.|
      00000011
      """,
      "0000000 0102 0506 0d03 0f18 0418 4809 4d52 0a02\n0000010 00f8\n0000011",
      "0000000 02 01 06 05 03 0d 18 0f 18 04 09 48 52 4d 02 0a\n0000020 f8\n0000021",
      """
      0000   02 01 06 05 03 0d 18 0f 18 04 09 48 52 4d 02 0a   ...........HRM..
      0010   f8                                                .
      """,
      "0000   02 01 06 05 03 0d 18 0f 18 04 09 48 52 4d 02 0a\n0010   f8",
      "0000 02 01 06 05 03 0d 18 0f 18 04 09 48 52 4d 02 0a ...........HRM..\n0010 f8 .",
      "\t0x0000:  0201 0605 030d 180f 1804 0948 524d 020a  ...........HRM..\n\t0x0010:  f8    .",
    ].map { Paste(advertising, text: $0) } + [
      Paste(
        Array(repeating: 0, count: 64),
        text: """
          00000000  00 00 00 00 00 00 00 00  00 00 00 00 00 00 00 00  |................|
          *
          00000040
          """),
      Paste(
        utf8("cafe12 34 ab cd!"),
        text: "00000000: 6361 6665 3132 2033 3420 6162 2063 6421  cafe12 34 ab cd!"),
      Paste(
        utf8("12 34 56"), [1], text: "0000  31 32 20 33 34 20 35 36  12 34 56\n\n0000   01   ."),
    ]

  package static let source = [
    Paste(
      advertising,
      text: """
        unsigned char a_bin[] = {
          0x02, 0x01, 0x06, 0x05, 0x03, 0x0d, 0x18, 0x0f, 0x18, 0x04, 0x09, 0x48,
          0x52, 0x4d, 0x02, 0x0a, 0xf8
        };
        unsigned int a_bin_len = 17;
        """),
    Paste(
      advertising,
      text: #"""
        "\x02\x01\x06\x05\x03\x0d\x18\x0f\x18\x04\x09\x48\x52\x4d\x02\x0a" \
        "\xf8"
        """#),
    Paste(
      heartRate,
      text: "static const uint8_t pkt1[6] = { 0x16, 72, /* rr 819 */ 0x33, 0x3, 0x20, 0x03, };"),
    Paste(heartRate, text: "char p[] =\n{\n0x16, 0x48, 0x33, /* .}3 */\n0x03, 0x20, 0x03 // 7\n};"),
    Paste(heartRate, text: "let value: [UInt8] = [0x16, 0x48, 0x33, 3, 32, 3]"),
    Paste([0xF8, 1], text: "byte[] b = new byte[] {(byte) 0xF8, 1};"),
    Paste(heartRate, text: "  0x16, 0x48, 0x33,\n  0x03, 0x20, 0x03"),
    Paste(heartRate, text: "[\n  22, 72, 51,\n  3, 32, 3\n]"),
  ]

  package static let nrfAndroid = Paste(
    [1, 0], heartRate, [1], [], utf8("OK"),
    text: """
      D\t10:15:01.020\tgatt.writeDescriptor(00002902-0000-1000-8000-00805f9b34fb, value=0x0100)
      I\t10:15:01.110\tData written to descr. 00002902-0000-1000-8000-00805f9b34fb, value: (0x) 01-00
      I\t10:15:02.345\tNotification received from 00002a37-0000-1000-8000-00805f9b34fb, value: (0x) 16-48-33-03-20-03
      A\t10:15:02.345\t"(0x) 16-48-33-03-20-03" received
      I 10:15:03.500 Data written to 00002a39-0000-1000-8000-00805f9b34fb, value: (0x) 01
      I\t10:15:04.010\tRead Response received from 00002a00-0000-1000-8000-00805f9b34fb, value: 0 bytes
      I\t10:15:05.010\tRead Response received from 00002a00-0000-1000-8000-00805f9b34fb, value: (0x) 4F-4B, "OK"
      """)

  package static let handleLogs =
    [
      "Mar 01 10:15:02.345  ATT Receive      0x0040  00:00:00:00:00:00  Handle Value Notification - Handle:0x0012 - Value: 1648 3303 2003  ",
      "Mar 01 10:15:02.345  ATT Receive  0x0040  Handle Value Notification - Handle:0x0012 - Value: 1648…  40 20 0D 00 09 00 04 00 1B 12 00 16 48 33 03 20 03",
      "Notification handle = 0x0012 value: 16 48 33 03 20 03 ",
      "[00:11:22:33:44:55][LE]> \r\u{1B}[KIndication   handle = 0x0012 value: 16 48 33 03 20 03 ",
      """
      [\u{1B}[0;93mCHG\u{1B}[0m] Attribute /org/bluez/hci0/dev_00_11_22_33_44_55/service0010/char0011 Value:
        16 48 33 03 20 03                                .H3. .
        16 48 33 03 20 03                                .H3. .
      """,
      """
      > ACL Data RX: Handle 64 flags 0x02 dlen 13                #12 [hci0] 4.210000
            ATT: Handle Value Notification (0x1b) len 8
              Handle: 0x0012
                Data: 164833032003
      """,
    ].map { Paste(heartRate, text: $0) }

  package static let mosquitto = Paste(
    utf8(#"{"bpm":72}"#), utf8(#"{"bpm":72}"#), utf8(#"{"bpm":72}"#), utf8("hi"), hex("1648a004"),
    text: #"""
      dev/7/state {"bpm":72}
      {"tst":"2025-03-01T10:15:02.345000Z+0000","topic":"dev/7/state","qos":0,"retain":1,"payloadlen":10,"payload":"{\"bpm\":72}"}
      {"tst":"2025-03-01T10:15:02.345000Z+0000","topic":"dev/7/state","qos":0,"retain":1,"payloadlen":10,"payload":{"bpm":72}}
      {"tst":"2025-03-01T10:15:02.345000Z+0000","topic":"dev/9/s","qos":0,"retain":1,"payloadlen":2,"properties":{"user-properties":{"k":"v"},"content-type":"text/plain"},"payload":"hi"}
      dev/7/hr 1648a004
      """#)

  package static let logs =
    handleLogs + [
      nrfAndroid, mosquitto,
      Paste(heartRate, text: "Characteristic value/descriptor: 16 48 33 03 20 03 "),
      Paste(
        heartRate, heartRate,
        text: """
          [10:15:02.3450] Normal: Updated Value of Characteristic 2A37 to 1648 3303 2003.
          [10:15:02.3450] Application: "1648 3303 2003" value received.
          Updated Value of Characteristic 2A37 to 0x164833032003.
          """),
    ]
}
