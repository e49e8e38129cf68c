import Testing
import WirejigCore
import WirejigEngine
import WirejigTestSupport

/// The example messages beside the fact sheets.
@Suite(.enabled(if: Inputs.usesShared))
struct ExampleTests {
  /// By folder, how a file's name starts and the type that reads it. The longest start wins.
  private static let types: [String: [String: String]] = [
    "wearable": [
      "ping": "Wearable.Response", "temp-response": "Wearable.Response",
      "test": "Wearable.Command", "shutdown": "Wearable.Command", "reset": "Wearable.Command",
      "read-temp": "Wearable.Command", "write-temp": "Wearable.Command",
      "remote-command": "Wearable.RemoteCommand",
    ],
    "apns": ["payload": "APNs.Payload", "error-response": "APNs.ErrorResponse"],
    "mqtt-connect": ["": "Cedalo.Message"],
    "anydevice": [
      "create-response": "Parse.CreateResponse", "update-response": "Parse.UpdateResponse",
      "query-response": "Anydevice.ModelQueryResponse", "error": "Parse.ErrorResponse",
      "event": "Anydevice.Event", "event-push": "Anydevice.EventPush",
      "infrastructure-key": "Anydevice.InfrastructureKey", "message": "Anydevice.Message",
      "installation": "Anydevice.Installation", "model": "Anydevice.Model",
      "installation-create": "Anydevice.InstallationCreate",
      "installation-update": "Anydevice.InstallationUpdate",
      "provisioning-form": "Anydevice.ProvisioningForm", "session": "Parse.Session",
      "push-request": "Parse.PushRequest", "push-response": "Parse.PushResponse",
      "socket-handshake": "Parse.ClientLine", "socket-keep-alive": "Parse.ClientLine",
      "socket-handshake.resume": "Parse.ClientLine@v1_0_1",
      "socket-handshake.sdk-1-0-0": "Parse.ClientLine@v1_0_0",
      "socket-push": "Anydevice.BoardLine", "user": "Parse.User", "value": "Parse.Value",
      "value.acl": "Parse.ACL",
    ],
    "thing-if": [
      "action-results": "ActionResults", "alias-state": "AliasState", "state": "State",
      "command": "Command", "command-list": "CommandList", "command-push": "CommandPush",
      "command-request": "CommandRequest", "command-response": "CommandResponse",
      "converter-connect": "ThingProperties", "converter-disconnect": "ConverterDisconnect",
      "converter-results": "ConverterResults", "error": "ErrorResponse",
      "gateway-id": "GatewayIDResponse", "gateway-info": "GatewayInfoResponse",
      "gateway-onboarding": "GatewayOnboardingResponse",
      "gateway-token.request": "GatewayTokenRequest",
      "gateway-token.response": "GatewayTokenResponse",
      "install-push.request": "InstallPushRequest", "install-push.response": "InstallPushResponse",
      "mqtt-endpoint": "MQTTEndpoint", "mqtt-request": "MQTTRequest",
      "mqtt-response": "MQTTResponse", "notify-completion": "NotifyCompletionRequest",
      "onboard-by-owner": "OnboardByOwner", "onboard-by-thing": "OnboardByThing",
      "onboard-vendor-by-owner": "OnboardVendorByOwner",
      "onboard-vendor-by-thing": "OnboardVendorByThing", "onboard-response": "OnboardResponse",
      "onboard-end-node": "OnboardEndNode", "onboard-end-node-response": "OnboardEndNodeResponse",
      "onboard-end-node.gateway-vendor-id": "OnboardEndNodeByVendorID",
      "onboarded-end-nodes": "OnboardedEndNodes", "pending-end-nodes": "PendingEndNodes",
      "replace-end-node": "ReplaceEndNodeRequest", "result-push": "ResultPush",
      "trigger-request": "TriggerRequest", "trigger-response": "TriggerResponse",
    ].mapValues { "ThingIF." + $0 },
  ]

  private func bytes(_ path: String) throws -> [UInt8] {
    let bytes = try Inputs.sharedBytes("protocols/examples/" + path)
    return path.hasSuffix(".hex") ? hex(String(decoding: bytes, as: UTF8.self)) : bytes
  }

  @Test func everyFileIsValidInItsVersionsAndRoundTrips() throws {
    for folder in try Inputs.sharedFiles(in: "protocols/examples") {
      for file in try Inputs.sharedFiles(in: "protocols/examples/" + folder) {
        let entries = Self.types[folder, default: [:]].filter { file.hasPrefix($0.key) }
        let type = try #require(
          entries.max { $0.key.count < $1.key.count }?.value, "no type reads \(folder)/\(file)")
        let all = try BuiltIn.interpreters(type)
        let words = file.split { $0 == "." || $0 == "-" }.map(String.init)
        let named = all.filter { words.contains($0.reference.versionName) }
        let bytes = try bytes("\(folder)/\(file)")
        for interpreter in named.isEmpty ? all : named {
          let value = try interpreter.roundTrip(bytes)
          #expect(interpreter.decode(bytes).warnings == [], "\(file)")
          if file.hasSuffix(".hex") { #expect(try interpreter.encode(value) == bytes, "\(file)") }
        }
      }
    }
  }

  @Test(arguments: [
    ("wearable/ping.convention.hex", "Wearable.Response", "ping"),
    ("wearable/temp-response.convention.hex", "Wearable.Response", "temperature"),
    ("wearable/test.v1-convention.hex", "Wearable.Command@v1", "test"),
    ("wearable/reset.v1-convention.hex", "Wearable.Command@v1", "reset"),
    ("wearable/read-temp.v1.hex", "Wearable.Command@v1", "readTemp"),
    ("wearable/write-temp.v1-convention.hex", "Wearable.Command@v1", "writeTemp"),
    ("wearable/shutdown.v2-convention.hex", "Wearable.Command@v2", "shutdown"),
    ("wearable/reset.v2-convention.hex", "Wearable.Command@v2", "reset"),
    ("wearable/read-temp.v2.hex", "Wearable.Command@v2", "readTemp"),
    ("wearable/write-temp.v2-convention.hex", "Wearable.Command@v2", "writeTemp"),
    ("mqtt-connect/dialog.minimal.json", "Cedalo.Message", "dialog"),
    ("mqtt-connect/dialog-reply.convention.json", "Cedalo.Message", "dialogReply"),
    ("mqtt-connect/settings.json", "Cedalo.Message", "settings"),
    ("mqtt-connect/settings-receipt.convention.json", "Cedalo.Message", "settingsReceipt"),
    ("mqtt-connect/qr-content.text.json", "Cedalo.Message", "qrContent"),
    ("mqtt-connect/nfc-content.convention.json", "Cedalo.Message", "nfcContent"),
    ("mqtt-connect/picture.convention.json", "Cedalo.Message", "picture"),
    ("mqtt-connect/sensor-values.json", "Cedalo.Message", "sensorValues"),
    ("anydevice/socket-handshake.first.txt", "Parse.ClientLine", "handshake"),
    ("anydevice/socket-keep-alive.txt", "Anydevice.BoardLine", "keepAlive"),
    ("anydevice/socket-push.blink-convention.txt", "Parse.ServerLine", "push"),
  ])
  func aFileIsReadAsTheCaseThatItsNameSays(path: String, type: String, name: String) throws {
    #expect(try BuiltIn.interpreter(type).roundTrip(bytes(path))[name] != nil)
  }

  @Test(arguments: [
    ("mqtt-connect/dialog.r2.json", "Cedalo.Message@r1"),
    ("mqtt-connect/dialog.r2.json", "Cedalo.Message@r3"),
    ("mqtt-connect/dialog.r3.json", "Cedalo.Message@r2"),
    ("wearable/write-temp.v2-convention.hex", "Wearable.Command@v1"),
    ("anydevice/socket-handshake.resume-convention.txt", "Parse.ClientLine@v1_0_0"),
    ("thing-if/command-request.v0.json", "ThingIF.CommandRequest@v1"),
    ("thing-if/command-request.v1.json", "ThingIF.CommandRequest@v0"),
    ("thing-if/action-results.v1.json", "ThingIF.ActionResults@v0"),
    ("thing-if/state.v0.json", "ThingIF.State@v1"),
    ("thing-if/trigger-request.v0.json", "ThingIF.TriggerRequest@v1"),
  ])
  func aVersionAcrossABreakingChangeRejectsIt(path: String, type: String) throws {
    #expect(try BuiltIn.interpreter(type).decode(bytes(path)).errors != [])
  }

  @Test func aRenamedKeyIsUndeclaredInTheNextRevision() throws {
    let decoding = try BuiltIn.interpreter("Cedalo.Message@r5")
      .decode(bytes("mqtt-connect/dialog.r4.json"))
    #expect(decoding.errors == [])
    #expect(decoding.warnings.first?.path == "DialogMessage.InputFields[0].InstantSending")
  }

  @Test(arguments: [
    "wearable/remote-command.ping.json", "anydevice/event-push.ios.json",
    "thing-if/result-push.convention.json",
  ])
  func eachSystemsPushIsAnAPNsPayload(path: String) throws {
    try BuiltIn.interpreter("APNs.Payload").roundTrip(bytes(path))
  }

  @Test(arguments: [
    ("anydevice/provisioning-form.wpa.txt", "Anydevice.ProvisioningForm"),
    ("anydevice/provisioning-form.open.txt", "Anydevice.ProvisioningForm"),
    ("anydevice/socket-handshake.first.txt", "Parse.ClientLine"),
    ("anydevice/socket-push.deprovisioning-convention.txt", "Anydevice.BoardLine"),
    ("thing-if/mqtt-request.put-state-v0.txt", "ThingIF.MQTTRequest"),
    ("thing-if/mqtt-request.get-state.txt", "ThingIF.MQTTMessage"),
    ("thing-if/mqtt-response.onboard.txt", "ThingIF.MQTTMessage"),
    ("thing-if/mqtt-response.no-body.txt", "ThingIF.MQTTResponse"),
  ])
  func textInItsUsualSpellingKeepsItsBytes(path: String, type: String) throws {
    let interpreter = try BuiltIn.interpreter(type)
    #expect(try interpreter.encode(interpreter.roundTrip(bytes(path))) == bytes(path))
  }
}
