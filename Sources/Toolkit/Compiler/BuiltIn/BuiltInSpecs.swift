// Generated from Specs/ by .ci/embed-specs. Do not edit.
// swift-format-ignore-file

let builtInSpecs: [(name: String, text: String)] = [
("APNs", ####"""
/// The Apple Push Notification service: what a provider sends, and what it hears back.
protocol APNs @conforms(Hashable) {
  peers provider, service
}

/// A notification. The app's own keys stand beside `aps`, and are kept. Some plain words that apps
/// choose for them are keys of `aps` too.
json struct Payload @from(provider) @open(quiet) @maxSize(4096)
  @expect("event", "timestamp", "category", "attributes") {
  aps: APS
}

/// A background notification: it wakes the app and shows nothing.
json struct SilentPayload @from(provider) @open(quiet) @maxSize(4096) @expect("category") {
  aps: SilentAPS
}

/// Starts, updates or ends a Live Activity on one device.
json struct LiveActivityPayload @from(provider) @open(quiet) @maxSize(4096) {
  aps: APS

  /// A Live Activity's push has an event and a timestamp.
  require has(aps.event) && has(aps.timestamp)
  /// A push that starts or updates a Live Activity has content-state.
  require aps.event == end || has(aps.contentState)
  /// A push that starts a Live Activity has attributes-type, attributes and an alert.
  require aps.event != start || has(aps.attributesType) && has(aps.attributes) && has(aps.alert)
}

/// Updates or ends a Live Activity for all who listen on a channel.
json struct BroadcastPayload @from(provider) @open(quiet) @maxSize(5120) {
  include LiveActivityPayload

  /// A broadcast cannot start a Live Activity.
  require aps.event != start
}

/// A VoIP notification, which may be larger than others. All of it is for the app.
json struct VoIPPayload @from(provider) @open(quiet) @maxSize(5120) { aps: object? }

/// A location, file provider, complication or Push to Talk notification. All of it is for the app.
json struct DataPayload @from(provider) @open(quiet) @maxSize(4096) { aps: object? }

/// Has a managed device contact its server.
json struct MDMPayload @from(provider) @open(quiet) @maxSize(4096) {
  /// What the device gave as `PushMagic` when it enrolled.
  pushMagic: string @key("mdm") @secret
}

/// The keys that the system reads. Apple adds more over time, so unknown ones are kept.
json struct APS @open {
  alert: Alert?
  /// The number on the app's icon.
  badge: i64?
  sound: Sound?
  /// 1 wakes the app in the background. Senders turn a flag off by leaving it out.
  contentAvailable: u8? @key("content-available") @range(0...1)
  /// 1 lets the app's service extension change the notification.
  mutableContent: u8? @key("mutable-content") @range(0...1)
  category: string?
  threadID: string? @key("thread-id")
  targetContentID: string? @key("target-content-id")
  filterCriteria: string? @key("filter-criteria")
  interruptionLevel: InterruptionLevel? @key("interruption-level")
  relevanceScore: f64? @key("relevance-score")
  urlArguments: [string]? @key("url-args")
  /// Reloads a widget or a control.
  contentChanged: bool? @key("content-changed")
  /// This and the fields after it are for Live Activities. Their times count from 1970.
  event: ActivityEvent?
  timestamp: f64? @unit("s")
  staleDate: f64? @key("stale-date") @unit("s")
  dismissalDate: f64? @key("dismissal-date") @unit("s")
  contentState: object? @key("content-state")
  attributes: object?
  attributesType: string? @key("attributes-type")
  /// 1 asks for a token to update the activity with.
  inputPushToken: u8? @key("input-push-token") @range(0...1)
  inputPushChannel: string? @key("input-push-channel")

  /// relevance-score is from 0 to 1, unless it is that of a Live Activity.
  require relevanceScore in 0...1 || has(event) || has(contentState)
}

/// The `aps` of a background notification, which must not alert, sound or badge.
json struct SilentAPS @open @forbid("alert", "badge", "sound") {
  contentAvailable: u8 = 1 @key("content-available")
  mutableContent: u8? @key("mutable-content") @range(0...1)
  category: string?
  threadID: string? @key("thread-id")
}

json union Alert {
  /// The body alone.
  text: string
  content: AlertContent
}

json struct AlertContent @open {
  title: AlertText?
  subtitle: string?
  body: AlertText?
  launchImage: string? @key("launch-image")
  titleKey: string? @key("title-loc-key") @nullable
  titleArguments: [string]? @key("title-loc-args") @nullable
  subtitleKey: string? @key("subtitle-loc-key")
  subtitleArguments: [string]? @key("subtitle-loc-args")
  bodyKey: string? @key("loc-key")
  bodyArguments: [string]? @key("loc-args")
  actionKey: string? @key("action-loc-key") @nullable
  action: string?
  summaryArgument: string? @key("summary-arg")
  summaryArgumentCount: i64? @key("summary-arg-count")
  /// For a Live Activity.
  sound: Sound?
}

json union AlertText {
  text: string
  /// For a Live Activity.
  localized @open { key: string @key("loc-key"), arguments: [string]? @key("loc-args") }
}

json union Sound {
  /// A file's name, or `default`.
  named: string
  critical: CriticalSound
}

json struct CriticalSound {
  /// 1 plays it even if the device is muted.
  critical: u8? @range(0...1)
  name: string?
  volume: f64? @range(0...1)
}

enum InterruptionLevel: string { passive, active, timeSensitive = "time-sensitive", critical }

enum ActivityEvent: string { start, update, end }

/// The body of any response but 200.
json struct ErrorResponse @from(service) {
  reason: Reason
  /// With status 410: when the token stopped being valid, since 1970.
  timestamp: i64? @unit("ms")
}

/// Why a request was refused. That the list is open is our own rule.
enum Reason: string @open @convention {
  badCollapseID = "BadCollapseId"
  badDeviceToken = "BadDeviceToken"
  badExpirationDate = "BadExpirationDate"
  badMessageID = "BadMessageId"
  badPriority = "BadPriority"
  badTopic = "BadTopic"
  deviceTokenNotForTopic = "DeviceTokenNotForTopic"
  duplicateHeaders = "DuplicateHeaders"
  idleTimeout = "IdleTimeout"
  invalidPushType = "InvalidPushType"
  missingDeviceToken = "MissingDeviceToken"
  missingTopic = "MissingTopic"
  payloadEmpty = "PayloadEmpty"
  topicDisallowed = "TopicDisallowed"
  badCertificate = "BadCertificate"
  badCertificateEnvironment = "BadCertificateEnvironment"
  expiredProviderToken = "ExpiredProviderToken"
  forbidden = "Forbidden"
  invalidProviderToken = "InvalidProviderToken"
  missingProviderToken = "MissingProviderToken"
  badPath = "BadPath"
  methodNotAllowed = "MethodNotAllowed"
  payloadTooLarge = "PayloadTooLarge"
  expiredToken = "ExpiredToken"
  unregistered = "Unregistered"
  tooManyProviderTokenUpdates = "TooManyProviderTokenUpdates"
  tooManyRequests = "TooManyRequests"
  internalServerError = "InternalServerError"
  serviceUnavailable = "ServiceUnavailable" @also("Service Unavailable")
  shutdown = "Shutdown"
  unrelatedKeyIDInToken = "UnrelatedKeyIdInToken"
  badEnvironmentKeyIDInToken = "BadEnvironmentKeyIdInToken" @also("BadEnvironmentKeyInToken")
  /// This and the reasons after it are for broadcasts.
  featureNotEnabled = "FeatureNotEnabled"
  missingChannelID = "MissingChannelId"
  badChannelID = "BadChannelId"
  channelNotRegistered = "ChannelNotRegistered"
  badRequestParams = "BadRequestParams"
  badRequestPayload = "BadRequestPayload"
  missingPushType = "MissingPushType"
  cannotCreateChannelConfig = "CannotCreateChannelConfig"
  topicMismatch = "TopicMismatch"
}

// A proxy or a mock may stand on any host, so any one mark of APNs is enough.
if has(header("apns-push-type")) || has(header("apns-topic")) || has(body("aps"))
  || matches(host, #".*\.push\.apple\.com"#) || matches(path, ".*/[0-9A-Fa-f]{64,}") {
  bind http("POST", ".../3/device/{token}") { request: Payload, error: ErrorResponse }
  bind http("POST", ".../3/device/{token}") if header("apns-push-type") == "background" {
    request: SilentPayload
  }
  bind http("POST", ".../3/device/{token}")
    if matches(header("apns-push-type"), "[Ll]ive[Aa]ctivity") { request: LiveActivityPayload }

  // Providers from before `apns-push-type` tell these by the topic alone.
  bind http("POST", ".../3/device/{token}")
    if header("apns-push-type") == "voip" || matches(header("apns-topic"), #".*\.voip"#) {
    request: VoIPPayload
  }
  bind http("POST", ".../3/device/{token}")
    if header("apns-push-type") == "mdm"
      || matches(header("apns-topic"), #"com\.apple\.mgmt\..*"#) {
    request: MDMPayload
  }
  bind http("POST", ".../3/device/{token}")
    if header("apns-push-type") in ["location", "fileprovider", "complication", "pushtotalk"]
      || matches(header("apns-topic"), #".*\.(complication|pushkit\.fileprovider)"#) {
    request: DataPayload
  }
  bind http("POST", ".../4/broadcasts/apps/{bundle}") {
    request: BroadcastPayload, error: ErrorResponse
  }
}

test Payload text(#"{"aps":{"alert":"Door open","badge":2,"sound":"default"},"door":4}"#) == {
  "aps": {"alert": {"text": "Door open"}, "badge": 2, "sound": {"named": "default"}},
  "$unknown": {"door": 4}
}
test Payload text(#"{"aps":{"alert":{"loc-key":"LOW","loc-args":["9"]}}}"#) == {
  "aps": {"alert": {"content": {"bodyKey": "LOW", "bodyArguments": ["9"]}}}
}
test Payload text(#"{"aps":{"alert":"Done","sound":null}}"#) -> {"aps": {"alert": {"text": "Done"}}}
test Payload text(#"{"aps":{"content-available":true}}"#) fails
test Payload text(#"{"alert":"Door open"}"#) fails
test Payload text(#"{"aps":{"relevance-score":60}}"#) fails
test Payload text(#"{"aps":{"sound":{"critical":2}}}"#) fails
test LiveActivityPayload text(#"{"aps":{"event":"end","timestamp":1}}"#) == {
  "aps": {"event": "end", "timestamp": 1}
}
test LiveActivityPayload text(#"{"aps":{"event":"update","timestamp":1}}"#) fails
test SilentPayload text(#"{"aps":{"content-available":1}}"#) == {"aps": {}}
test SilentPayload text(#"{"aps":{"content-available":1,"badge":1}}"#) fails
test ErrorResponse text(#"{"reason":"Unregistered","timestamp":1700000123456}"#) == {
  "reason": "unregistered", "timestamp": 1700000123456
}
"""####),
("Anydevice", ####"""
/// Parse's Anydevice sample: a phone provisions a TI CC3200 board, then sets its LED through Parse.
protocol Anydevice @conforms(Hashable) {
  peers phone, board, cloud
}

import APNs
import Parse

/// The iOS app shows any other string as off.
enum LEDState: string @open { on, off, blink }

/// The numbers of iOS and the firmware. Android stores 1 for none and 3 for WEP.
enum Security: u8 @open @convention { unsecured, wep, wpa }

/// Posted to the board's access point. The board would cut a longer value short without a word.
form struct ProvisioningForm @from(phone) {
  ssid: string @key("__SL_P_USA") @length(...32) @convention
  security: Security @key("__SL_P_USB")
  password: string @key("__SL_P_USC") @length(...49) @secret
  applicationID: string @key("__SL_P_USD") @length(...40)
  clientKey: string @key("__SL_P_USE") @length(...40) @secret
  installationID: uuid @key("__SL_P_USF")
  sessionToken: string @key("__SL_P_USG") @length(...40) @secret
  deviceName: string @key("__SL_P_USH") @length(...64)
  finish: string = "Add" @key("__SL_P_USZ")
}

// Classes. `_Session` and `_User` are `Parse.Session` and `Parse.User`.

/// The board's report of its LED.
json struct Event @from(board, cloud) @open {
  include Parse.Stored
  /// The `objectId` of the board's installation. Everywhere else this key holds the UUID.
  installationObjectID: string @key("installationId")
  value: EventValue
  /// The firmware always sends true.
  alarm: bool
}

json struct EventValue { state: LEDState }

/// The phone's wish for the LED.
json struct Message @from(phone) {
  include Parse.Stored
  installationID: uuid @key("installationId")
  owner: Parse.UserPointer
  format: string = "text/json"
  value: MessageValue @inString
}

json struct MessageValue { state: LEDState @key("alert") }

/// A Wi-Fi network that the user has joined a board to.
json struct InfrastructureKey @from(phone) {
  include Parse.Stored
  ssid: string
  bssid: string
  security: Security
  key: string @secret
}

/// A kind of board.
json struct Model @from(cloud) {
  include Parse.Stored
  appName: string
  boardType: string
  isDefault: bool @key("default")
  icon: Parse.File?
}

/// `_Installation`, of a board or a phone.
json struct Installation @from(phone, board, cloud) @open(quiet) {
  include Parse.Installation
  deviceName: string?
  deviceSubtype: string?
  model: ModelReference?
  owner: Parse.UserPointer?
  latestEvent: EventReference?
}

/// The board's first call.
json struct InstallationCreate @from(board) {
  installationID: uuid @key("installationId")
  deviceType: string = "embedded"
  parseVersion: string
}

/// The board's call once it knows its model and owner.
json struct InstallationUpdate @from(board) {
  deviceName: string
  /// The firmware sends `fluffy`.
  deviceSubtype: string
  model: ModelReference
  owner: Parse.UserPointer
}

/// A query with `include` gives the whole object in place of a pointer.
json union ModelReference @tagKey("__type") {
  pointer = "Pointer" { className: string = "Model", objectID: string @key("objectId") }
  included = "Object" { className: string = "Model", include Model }
}

json union EventReference @tagKey("__type") {
  pointer = "Pointer" { className: string = "Event", objectID: string @key("objectId") }
  included = "Object" @open { className: string = "Event", include Event }
}

json struct ModelQueryResponse @from(cloud) { results: [Model] }

json struct InstallationQueryResponse @from(cloud) { results: [Installation] }

// Pushes

/// Tells the owner's phones of an event. A push with another `action` is not ours.
json struct EventPush @from(cloud) @when("action") @maxSize(4096) {
  /// On iOS, with the alert in it.
  aps: APNs.APS?
  action: string = "com.parse.anydevice.EVENT"
  /// The `objectId` of the board's session.
  sessionID: string @key("userSessionId")
  installationID: uuid @key("installationId")
  event: Event
  /// On Android.
  alert: string?

  /// The push has an alert, at the top level or in aps.
  require has(alert) || has(aps.alert)
}

/// What the board reads from the push socket. What it writes is `Parse.ClientLine`.
binary alias BoardLine @from(cloud) @maxSize(1024) = BoardMessage @terminator("\n")

json union BoardMessage @ordered { push: BoardPush, keepAlive: Parse.KeepAlive }

json struct BoardPush @open @when("data") {
  /// The board treats it as opaque.
  time: string
  pushID: string? @key("push_id")
  data: BoardPushData @convention
}

/// The firmware keeps 128 bytes of it.
json struct BoardPushData @open @maxSize(128) { command: BoardCommand @key("alert") }

/// The firmware ignores any other.
enum BoardCommand: string @open {
  include LEDState
  /// Resets the board to its factory state.
  deprovisioning
}

bind http("POST", "/parse_config.html") { request: ProvisioningForm }

// Other Parse apps have classes of these names, so each goes by its fields too. No part of
// Anydevice uses the JavaScript SDK, which adds keys of its own.
if (has(header("X-Parse-Application-Id")) || matches(path, "/(1|parse)/.*"))
  && !has(body("_method")) && !has(body("_ApplicationId")) {
  bind http("POST", ".../classes/Event")
    if has(body("installationId")) && (has(body("alarm")) || matches(body("value"), #"\{\s*"state".*"#))
      || body("alarm") in ["true", "false"] && matches(body("value"), #"\{.*"#) {
    request: Event, response: Parse.CreateResponse, error: Parse.ErrorResponse
  }
  bind http("POST", ".../classes/Message")
    if body("format") == "text/json"
      || has(body("installationId")) && has(body("owner")) && has(body("value")) {
    request: Message, response: Parse.CreateResponse, error: Parse.ErrorResponse
  }
  bind http("POST", ".../classes/InfrastructureKey") {
    request: InfrastructureKey, response: Parse.CreateResponse, error: Parse.ErrorResponse
  }
  bind http("GET", ".../classes/Model") if matches(query("where"), ".*(appName|boardType).*") {
    response: ModelQueryResponse, error: Parse.ErrorResponse
  }
  bind http("GET", ".../{1/installations|parse/installations|classes/_Installation}")
    if matches(query("include"), ".*latestEvent.*") {
    response: InstallationQueryResponse, error: Parse.ErrorResponse
  }
}

/// A board that has been given its settings joins the network, and registers under the ID that it was given.
conversation Provisioning @convention {
  ProvisioningForm expects Parse.Installation or Parse.InstallationChange if deviceType == embedded within 60 s {
    match installationID
  }
  ProvisioningForm expects EventPush within 60 s { match installationID }
}

test Event text(#"{"installationId":"Qm7","value":{"state":"blink"},"alarm":true}"#) == {
  "installationObjectID": "Qm7", "value": {"state": "blink"}, "alarm": true
}
test ModelReference text(#"{"__type":"Pointer","className":"Model","objectId":"m"}"#) == {
  "pointer": {"objectID": "m"}
}
test ModelReference text(#"{"__type":"Pointer","className":"Event","objectId":"m"}"#) fails
test InfrastructureKey text(#"{"ssid":"Net","bssid":"b","security":3,"key":"k"}"#) == {
  "ssid": "Net", "bssid": "b", "security": {"$unknown": 3}, "key": "k"
}
test BoardLine text("{\"time\":\"t\",\"data\":{\"alert\":\"on\"}}\n") == {
  "push": {"time": "t", "data": {"command": "on"}}
}
test ProvisioningForm text("__SL_P_USA=Workshop&__SL_P_USB=0") fails
"""####),
("BLE", ####"""
/// Bluetooth Low Energy: ATT, advertising data, two beacon formats and six SIG characteristics.
protocol BLE @conforms(Hashable) {
  peers client, server, advertiser
  byteOrder little
}

// The Attribute Protocol

/// One PDU. It has no length of its own, as L2CAP supplies that.
binary union ATT: u8 @open @from(client, server) {
  errorResponse = 0x01 { opcode: u8, handle: u16, error: ATTError }
  exchangeMTURequest { mtu: u16 }
  exchangeMTUResponse { mtu: u16 }
  findInformationRequest { include HandleRange }
  findInformationResponse: AttributeTypes
  findByTypeValueRequest { include HandleRange, type: u16, value: AttributeValue }
  findByTypeValueResponse { ranges: [HandleRange] @length(1...) }
  readByTypeRequest { include HandleRange, type: AttributeType }
  readByTypeResponse {
    entrySize: u8 @range(2...)
    attributes: [Attribute @size(entrySize)] @length(1...)
  }
  readRequest { handle: u16 }
  readResponse { value: AttributeValue }
  readBlobRequest { handle: u16, offset: u16 }
  readBlobResponse { value: AttributeValue }
  readMultipleRequest { handles: [u16] @length(2...) }
  /// The values are joined with no lengths.
  readMultipleResponse { values: bytes }
  readByGroupTypeRequest { include HandleRange, type: AttributeType }
  readByGroupTypeResponse {
    entrySize: u8 @range(4...)
    groups: [AttributeGroup @size(entrySize)] @length(1...)
  }
  writeRequest { include Attribute }
  writeResponse
  prepareWriteRequest = 0x16 { handle: u16, offset: u16, value: AttributeValue }
  prepareWriteResponse { handle: u16, offset: u16, value: AttributeValue }
  /// False cancels the prepared writes.
  executeWriteRequest { commit: bool }
  executeWriteResponse
  notification = 0x1B { include Attribute }
  indication = 0x1D { include Attribute }
  confirmation
  readMultipleVariableRequest = 0x20 { handles: [u16] @length(2...) }
  /// A value that the MTU cuts short keeps its full length, and is not among these.
  readMultipleVariableResponse { values: [AttributeValue @sizePrefix(u16)] @mayBeCut }
  multipleNotification = 0x23 { attributes: [SizedAttribute] @length(1...) }
  writeCommand = 0x52 { include Attribute }
  signedWriteCommand = 0xD2 { include Attribute, signature: bytes @size(12) }
}

binary alias AttributeValue = bytes @length(...512)

binary struct HandleRange { firstHandle: u16, lastHandle: u16 }

binary struct Attribute { handle: u16, value: AttributeValue }

binary struct SizedAttribute { handle: u16, value: AttributeValue @sizePrefix(u16) }

binary struct AttributeGroup { include HandleRange, value: AttributeValue }

/// A UUID, whose width is told by the bytes that are left.
binary union AttributeType @ordered { uuid16: u16, uuid128: uuid }

binary union AttributeTypes: u8 {
  uuid16 = 1: [TypedHandle16] @length(1...)
  uuid128 = 2: [TypedHandle128] @length(1...)
}

binary struct TypedHandle16 { handle: u16, type: u16 }

binary struct TypedHandle128 { handle: u16, type: uuid }

/// An application gives its own meanings to 0x80 to 0x9F.
enum ATTError: u8 @open {
  invalidHandle = 0x01
  readNotPermitted
  writeNotPermitted
  invalidPDU
  insufficientAuthentication
  requestNotSupported
  invalidOffset
  insufficientAuthorization
  prepareQueueFull
  attributeNotFound
  attributeNotLong
  encryptionKeyTooShort
  invalidValueLength
  unlikelyError
  insufficientEncryption
  unsupportedGroupType
  insufficientResources
  databaseOutOfSync
  valueNotAllowed
  application80 = 0x80
  application81, application82, application83, application84, application85, application86
  application87, application88, application89, application8A, application8B, application8C
  application8D, application8E, application8F, application90, application91, application92
  application93, application94, application95, application96, application97, application98
  application99, application9A, application9B, application9C, application9D, application9E
  application9F
  writeRejected = 0xFC
  cccdMisconfigured
  procedureInProgress
  outOfRange
}

test ATT hex("02 F7 00") == {"exchangeMTURequest": {"mtu": 247}}
test ATT hex("08 01 00 FF FF 03 28") == {
  "readByTypeRequest": {"firstHandle": 1, "lastHandle": 65535, "type": {"uuid16": 10243}}
}
test ATT hex("09 07 11 00 10 12 00 37 2A") == {
  "readByTypeResponse": {"entrySize": 7, "attributes": [{"handle": 17, "value": "101200372a"}]}
}
test ATT hex("09 07 11 00 10 12 00 37") fails
test ATT hex("21 0100 64 1E00 000102030405060708090A0B0C0D0E0F10") -> {
  "readMultipleVariableResponse": {"values": ["64"]}
}
test ATT hex("1B 12 00 06 48") == {"notification": {"handle": 18, "value": "0648"}}
test ATT hex("D2 12 00 01 000102030405060708090A0B") == {
  "signedWriteCommand": {"handle": 18, "value": "01", "signature": "000102030405060708090a0b"}
}

// Advertising

/// An advertisement, a scan response, or both joined. Zeros between structures are padding.
/// A structure that does not fit its type is left out, and so are Flags with no bytes.
binary struct AdvertisingData @from(advertiser) {
  structures: [AdvertisingStructure @sizePrefix(u8)] @filler(0) @lenient
}

/// A type and its data, without the length before them.
binary union AdvertisingStructure: u8 @open {
  flags = 0x01 {
    bits u8 @lsbFirst {
      limitedDiscoverable: bool
      generalDiscoverable: bool
      classicNotSupported: bool
      simultaneousClassic: bool
      /// The same, said of the host. The standard has dropped it, but phones still set it.
      simultaneousClassicHost: bool @default(false)
      _: u3
    }
  }
  partialServices16: [u16]
  services16: [u16]
  partialServices32: [u32]
  services32: [u32]
  partialServices128: [uuid]
  services128: [uuid]
  shortenedName: string
  name: string
  txPower: i8 @unit("dBm")
  classOfDevice = 0x0D: u24
  pairingHash192: bytes
  pairingRandomizer192: bytes
  /// A Device ID in an inquiry response, and a temporary key out of band.
  deviceID: bytes
  outOfBandFlags: bytes
  /// Null stands for no limit.
  connectionInterval {
    minimum: u16 @scale(1.25) @unit("ms") @missing(0xFFFF)
    maximum: u16 @scale(1.25) @unit("ms") @missing(0xFFFF)
  }
  solicitedServices16 = 0x14: [u16]
  solicitedServices128: [uuid]
  serviceData16: ServiceData
  publicTargets: [address]
  randomTargets: [address]
  appearance: u16
  advertisingInterval: u16 @scale(0.625) @unit("ms")
  deviceAddress { address: address, kind: AddressKind? }
  role: Role
  pairingHash256: bytes
  pairingRandomizer256: bytes
  solicitedServices32: [u32]
  serviceData32 { service: u32, data: bytes }
  serviceData128 { service: uuid, data: bytes }
  secureConnectionsConfirmation: bytes
  secureConnectionsRandom: bytes
  /// The first character stands for the scheme, such as U+0017 for `https:`.
  uri: string
  indoorPositioning: bytes
  transportDiscovery: bytes
  supportedFeatures: bytes
  channelMapUpdate { channels: bytes @size(5), instant: u16 }
  meshProvisioning: bytes
  meshMessage: bytes
  meshBeacon: bytes
  bigInfo: bytes
  broadcastCode: bytes
  resolvableSetID: bytes
  longAdvertisingInterval: LongInterval
  broadcastName: string
  encryptedData { randomizer: bytes @size(5), data: bytes, check: bytes @size(4) }
  responseTiming {
    accessAddress: u32
    subevents: u8
    subeventInterval: u8 @scale(1.25) @unit("ms")
    slotDelay: u8 @scale(1.25) @unit("ms")
    slotSpacing: u8 @scale(0.125) @unit("ms")
  }
  shelfLabel = 0x34: bytes
  information3D = 0x3D: bytes
  manufacturerData = 0xFF: ManufacturerData
}

enum AddressKind: u8 @open { publicAddress, randomAddress }

enum Role: u8 @open { peripheral, central, peripheralPreferred, centralPreferred }

binary union LongInterval @ordered {
  narrow: u24 @scale(0.625) @unit("ms")
  wide: u32 @scale(0.625) @unit("ms")
}

/// With the company in front, as CoreBluetooth hands it over.
binary struct ManufacturerData @from(advertiser) { company: u16, data: bytes }

binary struct ServiceData @from(advertiser) { service: u16, data: bytes }

test AdvertisingData hex("03 03 0D 18 04 09 48 52 4D 02 0A F8") == {
  "structures": [{"services16": [6157]}, {"name": "HRM"}, {"txPower": -8}]
}
test AdvertisingData hex("00 00 05 FF FF FF 01 02 00") -> {
  "structures": [{"manufacturerData": {"company": 65535, "data": "0102"}}]
}
test AdvertisingData hex("03 09 41 C3 03 0A F8 00") -> {"structures": [{"txPower": -8}]}
test AdvertisingData hex("02 01 06 05 09 41 42") fails

/// Apple's manufacturer data, after the company. What starts otherwise is no damaged iBeacon.
binary union AppleData @ordered {
  iBeacon: iBeacon
  other: bytes
}

/// After the company, as Android hands it over. Some beacons add a byte of their own.
binary struct iBeacon @open @bigEndian @from(advertiser) {
  type: u8 = 0x02
  length: u8 = 0x15
  uuid: uuid
  major: u16
  minor: u16
  /// At one metre.
  power: i8 @unit("dBm")
}

binary struct iBeaconManufacturerData @from(advertiser) { company: u16 = 0x004C, beacon: iBeacon }

/// A frame: the service data after its UUID.
binary union Eddystone: u4 @msbFirst @bigEndian @open @from(advertiser) {
  uid @open {
    bits u4 { reserved: u4 = 0 }
    power: EddystonePower
    namespace: bytes @size(10)
    instance: bytes @size(6)
    // Some beacons leave these zeros off.
    _: u8?
    _: u8?
  }
  url {
    bits u4 { reserved: u4 = 0 }
    power: EddystonePower
    scheme: URLScheme
    /// U+0000 to U+0006 stand for .com/ .org/ .edu/ .net/ .info/ .biz/ .gov/, and U+0007 to U+000D
    /// for the same without the slash.
    address: string @length(1...17) @pattern(#"[\x00-\x0d!-~]*"#)
  }
  /// Telemetry. A beacon that sends EID frames encrypts it.
  tlm @open {
    bits u4 { reserved: u4 = 0 }
    /// The frame's version, which is 0 or 1.
    isEncrypted: bool
    if isEncrypted {
      encrypted: bytes @size(12)
      salt: u16
      check: u16
    } else {
      battery: u16 @unit("mV") @missing(0)
      temperature: i16 @scale(1/256) @unit("°C") @missing(0x8000)
      frameCount: u32
      uptime: u32 @scale(0.1) @unit("s")
    }
  }
  eid @open {
    bits u4 { reserved: u4 = 0 }
    power: EddystonePower
    identifier: bytes @size(8)
  }
  /// A tag of Google's Find Hub network, which shares the service.
  findHub {
    bits u4 { _: u3, trackingProtection: bool }
    /// An identifier of 20 or 32 bytes, and perhaps a byte of hashed flags.
    data: bytes
  }
}

/// At no distance.
binary alias EddystonePower = i8 @range(-100...20) @unit("dBm")

/// `http://www.`, `https://www.`, `http://` and `https://`.
enum URLScheme: u8 { httpWWW, httpsWWW, http, https }

binary struct EddystoneServiceData @from(advertiser) { service: u16 = 0xFEAA, frame: Eddystone }

bind advertising(company: 0x004C) { data: AppleData }
bind advertising(service: "FEAA") { data: Eddystone }

test AppleData hex("02 15 00112233445566778899AABBCCDDEEFF 00 01 01 02 C5") == {
  "iBeacon": {
    "uuid": "00112233-4455-6677-8899-aabbccddeeff", "major": 1, "minor": 258, "power": -59
  }
}
test AppleData hex("02 15 00 11") fails
test AppleData hex("10 02 0B 00") == {"other": "10020b00"}
test Eddystone hex("00 EE 0102030405060708090A A1A2A3A4A5A6 00 00") == {
  "uid": {"power": -18, "namespace": "0102030405060708090a", "instance": "a1a2a3a4a5a6"}
}
test EddystoneServiceData hex("AA FE 10 EB 03 65 78 61 6D 70 6C 65 07") == {
  "frame": {"url": {"power": -21, "scheme": "https", "address": "example\u0007"}}
}
test Eddystone hex("20 00 0B 54 EB 80 00 00 00 02 00 00 00 14") == {
  "tlm": {"battery": 2900, "temperature": -20.5, "frameCount": 2, "uptime": 2}
}
test Eddystone hex("20 01 0102030405060708090A0B0C 1234 ABCD") == {
  "tlm": {"encrypted": "0102030405060708090a0b0c", "salt": 4660, "check": 43981}
}
test Eddystone hex("20 01 0102030405060708090A0B0C") fails

// Characteristics

binary struct BatteryLevel @from(server) { level: u8 @range(0...100) @unit("%") }

binary struct HeartRateMeasurement @from(server) {
  bits u8 @lsbFirst {
    isWide: bool
    /// Means nothing unless contact is supported.
    contactDetected: bool
    contactSupported: bool
    hasEnergy: bool
    hasIntervals: bool
    _: u3
  }
  if isWide { rate: u16 @unit("bpm") } else { rate: u8 @unit("bpm") }
  energy: u16 @unit("kJ") if hasEnergy
  /// The times between beats, oldest first.
  rrIntervals: [u16 @scale(1/1024) @unit("s")] @length(1...) if hasIntervals
}

binary struct TemperatureMeasurement @from(server) {
  bits u8 @lsbFirst { unit: TemperatureUnit, hasTime: bool, hasSite: bool, _: u5 }
  if unit == celsius {
    temperature: medfloat32 @unit("°C")
  } else {
    temperature: medfloat32 @unit("°F")
  }
  time: DateTime if hasTime
  site: BodySite if hasSite
}

enum TemperatureUnit: u1 { celsius, fahrenheit }

enum BodySite: u8 @open { armpit = 1, body, ear, finger, gut, mouth, rectum, toe, eardrum }

binary struct BloodPressureMeasurement @from(server) {
  bits u8 @lsbFirst {
    unit: PressureUnit
    hasTime: bool
    hasPulse: bool
    hasUser: bool
    hasStatus: bool
    _: u3
  }
  if unit == mmHg {
    systolic: medfloat16 @unit("mmHg")
    diastolic: medfloat16 @unit("mmHg")
    mean: medfloat16 @unit("mmHg")
  } else {
    systolic: medfloat16 @unit("kPa")
    diastolic: medfloat16 @unit("kPa")
    mean: medfloat16 @unit("kPa")
  }
  time: DateTime if hasTime
  pulse: medfloat16 @unit("bpm") if hasPulse
  user: u8 @missing(255) if hasUser
  status: MeasurementStatus if hasStatus
}

enum PressureUnit: u1 { mmHg, kPa }

binary struct MeasurementStatus {
  bits u16 @lsbFirst {
    bodyMoved: bool
    cuffLoose: bool
    irregularPulse: bool
    pulseRange: PulseRange
    wrongPosition: bool
    _: u10
  }
}

enum PulseRange: u2 @open { within, above, below }

binary struct CurrentTime @from(client, server) {
  time: DateTime
  weekday: Weekday
  fraction: u8 @scale(1/256) @unit("s")
  bits u8 @lsbFirst {
    setByHand: bool
    externalReference: bool
    timeZoneChanged: bool
    daylightSavingChanged: bool
    _: u4
  }
}

enum Weekday: u8 { unknown, monday, tuesday, wednesday, thursday, friday, saturday, sunday }

/// It has no time zone. A year, month or day that is not known is null.
binary struct DateTime {
  year: u16 @range(1582...9999) @missing(0)
  month: u8 @range(1...12) @missing(0)
  day: u8 @range(1...31) @missing(0)
  hour: u8 @range(0...23)
  minute: u8 @range(0...59)
  second: u8 @range(0...59)
}

/// Cycling speed and cadence. Counts and times wrap, so take differences of the raw integers.
binary struct CSCMeasurement @from(server) {
  bits u8 @lsbFirst { hasWheel: bool, hasCrank: bool, _: u6 }
  if hasWheel { wheelRevolutions: u32, wheelEventTime: u16 @scale(1/1024) @unit("s") }
  if hasCrank { crankRevolutions: u16, crankEventTime: u16 @scale(1/1024) @unit("s") }
}

bind gatt("2A19") { read: BatteryLevel, notify: BatteryLevel }
bind gatt("2A37") { notify: HeartRateMeasurement }
bind gatt("2A1C") { indicate: TemperatureMeasurement }
bind gatt("2A35") { indicate: BloodPressureMeasurement }
bind gatt("2A2B") { read: CurrentTime, write: CurrentTime, notify: CurrentTime }
bind gatt("2A5B") { notify: CSCMeasurement }

test BatteryLevel hex("64") == {"level": 100}
test BatteryLevel hex("65") fails
test HeartRateMeasurement hex("19 2C 01 E8 03 00 04 00 02") == {
  "contactDetected": false, "contactSupported": false, "rate": 300, "energy": 1000,
  "rrIntervals": [1, 0.5]
}
test TemperatureMeasurement hex("00 6E 01 00 FF") == {"unit": "celsius", "temperature": 36.6}
test BloodPressureMeasurement hex("00 78 00 50 00 FF 07") == {
  "unit": "mmHg", "systolic": 120, "diastolic": 80, "mean": "NaN"
}
test CurrentTime hex("00 00 00 00 08 05 00 00 80 01") == {
  "time": {"year": null, "month": null, "day": null, "hour": 8, "minute": 5, "second": 0},
  "weekday": "unknown", "fraction": 0.5, "setByHand": true, "externalReference": false,
  "timeZoneChanged": false, "daylightSavingChanged": false
}
test CSCMeasurement hex("02 FF FF 00 FE") == {"crankRevolutions": 65535, "crankEventTime": 63.5}
"""####),
("Cedalo", ####"""
/// Cedalo MQTT Connect, an iOS app that shows dialogs and publishes what the phone senses.
/// Its README gives one sample of each format and no schema, so which keys are required is our own
/// reading. The versions are that README's five revisions; only input fields ever changed.
protocol Cedalo {
  versions r1, r2, r3, r4, r5
  peers server, phone
}

/// Any message. None has a type field, so they are told apart by their top-level keys.
json union Message @ordered {
  dialog: DialogMessage
  settingsReceipt: SettingsReceipt @convention
  settings: SettingsMessage
  qrContent: QRContent
  nfcContent: NFCContent @convention
  picture: Picture @convention
  dialogReply: DialogReply @convention
  sensorValues: SensorValues
}

// To the phone

json struct DialogMessage @from(server) @when("DialogMessage") {
  dialog: Dialog @key("DialogMessage")
  /// Replaces the object that the phone adds to all it publishes.
  session: object? @key("SessionObject")
}

json struct Dialog {
  title: string? @key("Maintitle")
  subtitle: string? @key("Subtitle")
  /// A JPEG.
  image: dataURI? @key("Image")
  comment: string? @key("Comment")
  inputFields: [InputField]? @key("InputFields")
  options: [Option]? @key("Options")
  optionsMode: OptionsMode? @key("OptionsMode")
  switchToTab: Tab? @key("SwitchToTab")
  /// The wait before switching tab.
  switchDelay: i64? @key("SwitchDelay") @unit("ms") @convention
  alertCode: i64? @key("AlertCode")
  flashDuration: i64? @key("FlashDuration") @unit("ms") @convention

  /// No two input fields have the same Key.
  require unique(inputFields.key)
}

enum OptionsMode: string { noChoice = "None", single = "Single", multiple = "Multiple" }

enum Tab: string { qr = "QR", nfc = "NFC", camera = "Camera" }

json struct Option {
  label: string @key("Label")
  /// Where the reply goes, if not to the default topic.
  topic: string? @key("Topic")
  /// Sent back when the option is chosen.
  reply: object @key("ReplyObject")
}

json union InputField @tagKey("Type") {
  textField = "TextField": TextInput
  numberField = "NumberField": NumberInput
  textView = "TextView": TextInput @since(r2)
  toggle = "Switch": ToggleInput @since(r2)
  slider = "Slider": RangeInput @since(r2)
  stepper = "Stepper": RangeInput @since(r2)
}

/// What all input fields have.
json struct Input {
  label: string @key("Label")
  /// Names the value in the reply.
  key: string @key("Key")
  isRequired: bool @key("Required") @default(false) @since(r2)
  sendsInstantly: bool @key("InstantSending") @default(false) @since(r4) @removed(r5)
  sendsInstantly: bool @key("InstantSender") @default(false) @since(r5)
}

json struct TextInput {
  include Input
  defaultValue: string? @key("DefaultValue")
}

json struct NumberInput {
  include Input
  defaultValue: f64? @key("DefaultValue") @inString
}

json struct ToggleInput @since(r2) {
  include Input
  defaultValue: bool? @key("DefaultValue") @inString(true: "True", false: "False")
}

json struct RangeInput @since(r2) {
  include Input
  minimum: f64? @key("MinimumValue") @since(r3)
  maximum: f64? @key("MaximumValue") @since(r3)
  defaultValue: f64? @key("DefaultValue") @inString @removed(r3)
  defaultValue: f64? @key("DefaultValue") @since(r3)

  /// MinimumValue is at most MaximumValue.
  require minimum <= maximum @since(r3)
  /// DefaultValue lies between MinimumValue and MaximumValue.
  require defaultValue in minimum...maximum @since(r3)
}

/// Changes some settings until the app disconnects.
json struct SettingsMessage @from(server) @when("Settings") {
  /// Selects the phone.
  phoneID: uuid? @key("iPhoneID") @upperCase
  settings: Settings @key("Settings")
  session: object? @key("SessionObject")
}

/// The keys for the broker and the login are not documented, so unknown keys are kept.
json struct Settings @open {
  /// Topic filters.
  subscribeTopics: [string]? @key("SubscribeTopic")
  publishTopic: string? @key("PublishTopic")
  /// Whether each incoming message is answered with sensor values.
  onIncoming: bool? @key("OnIncoming")
  /// Whether sensor values are sent periodically.
  onInterval: bool? @key("OnInterval")
  intervalOnChange: bool? @key("IntervalOnChange")
  onThreshold: bool? @key("OnThreshold")
  intervalCycle: i64? @key("IntervalCycle") @unit("ms") @convention
  thresholdValue: f64? @key("ThresholdValue")
}

// From the phone

/// Any sensor may be missing or denied. No unit is documented.
json struct SensorValues @from(phone) {
  phoneID: uuid? @key("iPhoneID") @upperCase
  phoneName: string? @key("iPhoneName")
  /// Apple's hardware identifier, such as `iPhone10,6`.
  model: string? @key("Model")
  /// Since 1970.
  timestamp: i64? @key("Timestamp") @unit("ms") @convention
  proximity: bool? @key("Proximity")
  /// -100 probably means that the phone does not know.
  battery: i8? @key("Battery") @range(-100, 0...100) @unit("%") @convention
  acceleration: Acceleration? @key("Acceleration")
  gps: Position? @key("GPS")
  gravity: Gravity? @key("Gravity")
  magneticField: MagneticField? @key("Magneticfield")
  orientation: Orientation? @key("Orientation")
  rotation: Rotation? @key("Rotation")
  altitude: Altitude? @key("Altitude")
  beacons: Beacons? @key("Beacons") @convention
  /// The last one that the phone was sent.
  session: object? @key("SessionObject") @convention
}

json struct Acceleration { x: f64 @key("LinearX"), y: f64 @key("LinearY"), z: f64 @key("LinearZ") }

json struct Position {
  longitude: f64 @key("Longitude")
  latitude: f64 @key("Latitude")
  altitude: f64 @key("Altitude")
}

json struct Gravity { x: f64 @key("GravityX"), y: f64 @key("GravityY"), z: f64 @key("GravityZ") }

json struct MagneticField { x: f64 @key("AxisX"), y: f64 @key("AxisY"), z: f64 @key("AxisZ") }

json struct Orientation { roll: f64 @key("Roll"), yaw: f64 @key("Yaw"), pitch: f64 @key("Pitch") }

json struct Rotation {
  roll: f64 @key("RotationRoll")
  yaw: f64 @key("RotationYaw")
  pitch: f64 @key("RotationPitch")
}

json struct Altitude { pressure: f64 @key("Pressure"), relative: f64 @key("Relative") }

/// The README's sample is not valid JSON, and could stand for either.
json union Beacons @convention {
  named: [string: object]
  list: [object]
}

json struct QRContent @from(phone) @when("QRContent") {
  include SensorValues
  /// The code's text, or the parsed value if that text is JSON.
  content: any @key("QRContent")
}

json struct NFCContent @from(phone) @when("NFCContent") @convention {
  include SensorValues
  /// The tag's text, or the parsed value if that text is JSON.
  content: any @key("NFCContent")
}

json struct Picture @from(phone) @when("Picture") @convention {
  include SensorValues
  /// A JPEG in base64, which may have line breaks and the head of a data URI.
  image: string @key("Picture") @pattern(#"(data:[^,]*;base64,)?[A-Za-z0-9+/\r\n]*[=\r\n]*"#)
}

json struct DialogReply @from(phone) @when("Reply") @convention {
  include SensorValues
  reply: Reply @key("Reply")
}

json struct Reply @convention {
  /// What was entered, by the `Key` of its input field.
  inputs: [string: InputValue] @key("Inputs")
  /// The `ReplyObject` of each option chosen.
  options: [object] @key("Options")
}

json union InputValue @convention { text: string, number: f64, flag: bool }

/// Follows a settings message, from which it differs by naming the phone.
json struct SettingsReceipt @from(phone) @when("Settings", "iPhoneName") @convention {
  include SensorValues
  settings: Settings @key("Settings")

  /// A receipt has iPhoneName.
  require has(phoneName)
  /// A receipt lists all eight settings.
  require has(settings.subscribeTopics) && has(settings.publishTopic) && has(settings.onIncoming)
    && has(settings.onInterval) && has(settings.intervalOnChange) && has(settings.onThreshold)
    && has(settings.intervalCycle) && has(settings.thresholdValue)
}

// Topics are settings of the app. Name any others with `--bind`.
bind mqtt("cedalo/#") { publish: Message }

/// No message need name its phone, so these rules take all that is in view to be about one.
conversation Session @convention {
  SettingsMessage expects SettingsReceipt within 10 s { match phoneID }

  on DialogMessage or SettingsMessage { remember session }
  on phone if has(last.session) {
    /// The phone attaches the last SessionObject to all that it publishes.
    require has(session) && session == last.session
  }
}

test Session {
  Message text(#"{"Battery":80}"#)
  Message text(#"{"Settings":{},"SessionObject":{"shift":"late","step":3}}"#)
  Message text(#"{"QRContent":"7","SessionObject":{"step":3,"shift":"late"}}"#)
}
test Session {
  Message text(#"{"Settings":{},"SessionObject":{"step":3}}"#)
  Message text(#"{"Battery":80,"SessionObject":{"step":2}}"#)
} fails

test Message text(#"{"DialogMessage":{"Maintitle":"Break","OptionsMode":"None"}}"#) == {
  "dialog": {"dialog": {"title": "Break", "optionsMode": "noChoice"}}
}
test Message text(#"{"DialogMessage":{"OptionsMode":"None/Single/Multiple"}}"#) fails
test Message text(#"{"Settings":{"OnInterval":false}}"#) == {
  "settings": {"settings": {"onInterval": false}}
}
test Message text(#"{"iPhoneName":"Dock","Settings":{"OnInterval":false}}"#) fails
test Message text(#"{"Battery":82,"QRContent":{"pallet":417}}"#) == {
  "qrContent": {"battery": 82, "content": {"pallet": 417}}
}
test Message text(#"{"Battery":-100}"#) == {"sensorValues": {"battery": -100}}
test Message text(#"{"Battery":-1}"#) fails
test Picture text(#"{"Picture":"/9j/4AAQ"}"#) == {"image": "/9j/4AAQ"}
test Picture text(#"{"Picture":"photo.jpg"}"#) fails
test InputField@r1 text(#"{"Type":"Slider","Label":"Fill","Key":"f"}"#) fails
test InputField@r2 text(#"{"Type":"Slider","Label":"Fill","Key":"f","DefaultValue":"3"}"#) -> {
  "slider": {"label": "Fill", "key": "f", "isRequired": false, "defaultValue": 3}
}
test InputField@r3 text(#"{"Type":"Slider","Label":"Fill","Key":"f","DefaultValue":"3"}"#) fails
test RangeInput@r3 text(#"{"Label":"Fill","Key":"f","MaximumValue":2,"DefaultValue":3}"#) fails
test TextInput@r4 text(#"{"Label":"Name","Key":"n","Required":false,"InstantSending":true}"#) == {
  "label": "Name", "key": "n", "isRequired": false, "sendsInstantly": true
}
test TextInput@r5 text(#"{"Label":"Name","Key":"n","Required":false,"InstantSender":true}"#) == {
  "label": "Name", "key": "n", "isRequired": false, "sendsInstantly": true
}
"""####),
("MQTT", ####"""
/// MQTT 3.1, 3.1.1 and 5.0, with every rule that a single packet decides. Where the standard leaves
/// a receiver the choice, the packet is accepted. Only CONNECT states a version.
protocol MQTT {
  versions v3_1, v3_1_1, v5
  peers client, server
  byteOrder big
}

/// Knowing who sent a packet adds the rules about which side may send what.
enum Sender: u8 { unknown, client, server }

/// A control packet. Only 3.1 ignores the header flags that a type does not use.
binary union Packet(sender: Sender = unknown): u4 @msbFirst @bodySize(VariableInteger)
  @from(client, server)
{
  connect = 1 {
    bits u4 { flags: u4 = 0 } @since(v3_1_1)
    include Connect
    /// Only a client sends CONNECT.
    require sender != server
  }
  connectAck {
    bits u4 { flags: u4 = 0 } @since(v3_1_1)
    _: u8 @removed(v3_1_1)
    bits u8 @lsbFirst { sessionPresent: bool, reserved: u7 = 0 } @since(v3_1_1)
    reason: ConnectReason
    properties: [ConnectAckProperty] @sizePrefix(VariableInteger) @since(v5)
    /// Only a server sends CONNACK.
    require sender != client
    /// A refused connection has no session.
    require !sessionPresent || reason == success @since(v3_1_1)
    /// Only user properties may repeat.
    require unique(properties, except: userProperty) @since(v5)
  }
  publish {
    bits u4 {
      duplicate: bool @default(false)
      qos: u2 @range(0...2) @default(0)
      retain: bool @default(false)
    }
    topic: Topic
    packetID: PacketID if qos != 0
    properties: [PublishProperty] @sizePrefix(VariableInteger) @since(v5)
    payload: bytes
    /// A message at QoS 0 is never a duplicate.
    require !duplicate || qos != 0
    /// The topic is not empty.
    require count(topic) > 0 @removed(v5)
    /// The topic is not empty, unless a topic alias stands for it.
    require count(topic) > 0 || contains(properties, topicAlias) @since(v5)
    /// A content type, response topic, correlation data or topic alias is given at most once.
    require unique(
      properties, except: [userProperty, subscriptionID, payloadFormat, messageExpiryInterval]
    ) @since(v5)
    /// A client's PUBLISH has no subscription identifier.
    require sender != client || !contains(properties, subscriptionID) @since(v5)
  }
  publishAck {
    bits u4 { flags: u4 = 0 } @since(v3_1_1)
    include PublishAnswer
  }
  publishReceived {
    bits u4 { flags: u4 = 0 } @since(v3_1_1)
    include PublishAnswer
  }
  publishRelease {
    bits u4 { _: u1, qos: u2 = 1, _: u1 } @removed(v3_1_1)
    bits u4 { flags: u4 = 2 } @since(v3_1_1)
    include Release
  }
  publishComplete {
    bits u4 { flags: u4 = 0 } @since(v3_1_1)
    include Release
  }
  subscribe {
    bits u4 { _: u1, qos: u2 = 1, _: u1 } @removed(v3_1_1)
    bits u4 { flags: u4 = 2 } @since(v3_1_1)
    packetID: PacketID
    properties: [SubscribeProperty] @sizePrefix(VariableInteger) @since(v5)
    subscriptions: [Subscription] @length(1...)
    /// Only a client sends SUBSCRIBE.
    require sender != server
    /// Only user properties may repeat.
    require unique(properties, except: userProperty) @since(v5)
  }
  subscribeAck {
    bits u4 { flags: u4 = 0 } @since(v3_1_1)
    include SubscriptionAnswer
    /// One for each filter, in order.
    reasons: [SubscribeReason] @length(1...)
    /// Only a server sends SUBACK.
    require sender != client
  }
  unsubscribe {
    bits u4 { _: u1, qos: u2 = 1, _: u1 } @removed(v3_1_1)
    bits u4 { flags: u4 = 2 } @since(v3_1_1)
    packetID: PacketID
    properties: [CommonProperty] @sizePrefix(VariableInteger) @since(v5)
    subscriptions: [TopicFilter] @length(1...)
    /// Only a client sends UNSUBSCRIBE.
    require sender != server
  }
  unsubscribeAck {
    bits u4 { flags: u4 = 0 } @since(v3_1_1)
    include SubscriptionAnswer
    /// One for each filter, in order.
    reasons: [UnsubscribeReason] @length(1...) @since(v5)
    /// Only a server sends UNSUBACK.
    require sender != client
  }
  pingRequest {
    bits u4 { flags: u4 = 0 } @since(v3_1_1)
    /// Only a client sends PINGREQ.
    require sender != server
  }
  pingResponse {
    bits u4 { flags: u4 = 0 } @since(v3_1_1)
    /// Only a server sends PINGRESP.
    require sender != client
  }
  disconnect {
    bits u4 { flags: u4 = 0 } @since(v3_1_1)
    reason: DisconnectReason? @default(normal) @since(v5)
    properties: [DisconnectProperty]? @sizePrefix(VariableInteger) @since(v5)
    /// Before 5.0, only a client sends DISCONNECT.
    require sender != server @removed(v5)
    /// Only user properties may repeat.
    require unique(properties, except: userProperty) @since(v5)
    /// A server's DISCONNECT has no session expiry interval.
    require sender != server || !contains(properties, sessionExpiryInterval) @since(v5)
  }
  auth @since(v5) {
    bits u4 { flags: u4 = 0 }
    reason: AuthReason? @default(success)
    properties: [AuthProperty]? @sizePrefix(VariableInteger)
    /// Only user properties may repeat.
    require unique(properties, except: userProperty)
    /// AUTH names its authentication method.
    require !has(properties) || contains(properties, authenticationMethod)
  }
}

binary struct Connect {
  nameSize: u16 = 6 @removed(v3_1_1)
  protocolName: string = "MQIsdp" @removed(v3_1_1)
  nameSize: u16 = 4 @since(v3_1_1)
  protocolName: string = "MQTT" @since(v3_1_1)
  bits u8 @msbFirst @removed(v5) {
    /// No standard has this bit, but Mosquitto's bridges set it.
    bridge: bool @default(false) @convention
    level: u7 = 3 @removed(v3_1_1)
    level: u7 = 4 @since(v3_1_1)
  }
  level: u8 = 5 @since(v5)
  bits u8 @msbFirst {
    hasUserName: bool
    hasPassword: bool
    willRetain: bool @default(false)
    willQoS: u2 @range(0...2) @default(0)
    hasWill: bool
    /// Clean Session, before 5.0.
    cleanStart: bool
    _: u1 @removed(v3_1_1)
    reserved: u1 = 0 @since(v3_1_1)
    /// Before 5.0, a password needs a user name.
    require hasUserName || !hasPassword @removed(v5)
  }
  keepAlive: u16 @unit("s")
  properties: [ConnectProperty] @sizePrefix(VariableInteger) @since(v5)
  clientID: Text
  if hasWill {
    willProperties: [WillProperty] @sizePrefix(VariableInteger) @since(v5)
    willTopic: Topic @length(1...)
    willPayload: Binary
  }
  // A 3.1 packet may end before what its flags announce.
  userName: Text? if hasUserName @removed(v3_1_1)
  password: Binary? if hasPassword @removed(v3_1_1) @secret
  userName: Text if hasUserName @since(v3_1_1)
  password: Binary if hasPassword @since(v3_1_1) @secret

  /// With no will, the will's QoS and retain flag are 0.
  require has(willTopic) || willQoS == 0 && !willRetain @since(v3_1_1)
  /// The client identifier is not empty.
  require count(clientID) > 0 @removed(v3_1_1)
  /// An empty client identifier needs a clean session.
  require count(clientID) > 0 || cleanStart @since(v3_1_1) @removed(v5)
  /// Only user properties may repeat.
  require unique(properties, except: userProperty) @since(v5)
  /// Only user properties may repeat.
  require unique(willProperties, except: userProperty) @since(v5)
  /// Authentication data needs an authentication method.
  require !contains(properties, authenticationData) || contains(properties, authenticationMethod)
    @since(v5)
}

/// PUBACK and PUBREC.
binary struct PublishAnswer {
  packetID: PacketID
  reason: PublishReason? @default(success) @since(v5)
  properties: [AckProperty]? @sizePrefix(VariableInteger) @since(v5)
  /// Only user properties may repeat.
  require unique(properties, except: userProperty) @since(v5)
}

/// PUBREL and PUBCOMP.
binary struct Release {
  packetID: PacketID
  reason: ReleaseReason? @default(success) @since(v5)
  properties: [AckProperty]? @sizePrefix(VariableInteger) @since(v5)
  /// Only user properties may repeat.
  require unique(properties, except: userProperty) @since(v5)
}

/// How SUBACK and UNSUBACK start.
binary struct SubscriptionAnswer {
  packetID: PacketID
  properties: [AckProperty] @sizePrefix(VariableInteger) @since(v5)
  /// Only user properties may repeat.
  require unique(properties, except: userProperty) @since(v5)
}

binary struct TopicFilter {
  filter: Filter
  /// A shared subscription is $share/NAME/FILTER, where NAME is not empty and has no wildcard.
  require !matches(filter, #"\$share/.*"#) || matches(filter, #"\$share/[^#+/]+/.+"#) @since(v5)
}

binary struct Subscription {
  include TopicFilter
  bits u8 @lsbFirst {
    qos: u2 @range(0...2)
    reserved: u6 = 0 @removed(v5)
    noLocal: bool @since(v5)
    retainAsPublished: bool @since(v5)
    retainHandling: RetainHandling @since(v5)
    reserved: u2 = 0 @since(v5)
  }
  /// A shared subscription cannot be No Local.
  require !noLocal || !matches(filter, #"\$share/.*"#) @since(v5)
}

/// When a new subscription is sent the retained messages.
enum RetainHandling: u2 @since(v5) { always, ifNew, never }

// Data types

/// Only 5.0 demands the fewest bytes.
binary alias VariableInteger = u28 @varint @removed(v5)
binary alias VariableInteger = u28 @varint(minimal) @since(v5)

binary alias Text = string @sizePrefix(u16) @pattern(#"[^\x00]*"#)
binary alias Binary = bytes @sizePrefix(u16)
binary alias PacketID = u16 @range(1...)

/// A topic name has no wildcards.
binary alias Topic = Text @pattern(#"[^\x00#+]*"#)

/// `+` is a whole level, and `#` the whole last one.
binary alias Filter = Text @length(1...) @pattern(#"(([^\x00#+/]*|\+)/)*([^\x00#+/]*|\+|#)"#)

// Properties. An id is a variable integer, but all that exist fit its first byte.

binary struct UserProperty @since(v5) { name: Text, value: Text }

binary union CommonProperty: u8 @since(v5) { userProperty = 0x26: UserProperty }

binary union AckProperty: u8 @since(v5) {
  reasonString = 0x1F: Text
  include CommonProperty
}

binary union AuthenticationProperty: u8 @since(v5) {
  authenticationMethod = 0x15: Text
  authenticationData = 0x16: Binary @secret
}

/// What CONNECT and CONNACK share.
binary union SessionProperty: u8 @since(v5) {
  sessionExpiryInterval = 0x11: u32 @unit("s")
  receiveMaximum = 0x21: u16 @range(1...)
  topicAliasMaximum = 0x22: u16
  maximumPacketSize = 0x27: u32 @range(1...)
  include AuthenticationProperty
}

binary union ConnectProperty: u8 @since(v5) {
  include SessionProperty
  requestProblemInformation = 0x17: bool
  requestResponseInformation = 0x19: bool
  include CommonProperty
}

binary union ConnectAckProperty: u8 @since(v5) {
  include SessionProperty
  assignedClientID = 0x12: Text
  serverKeepAlive = 0x13: u16 @unit("s")
  responseInformation = 0x1A: Text
  serverReference = 0x1C: Text
  maximumQoS = 0x24: u8 @range(0...1)
  retainAvailable = 0x25: bool
  wildcardSubscriptionAvailable = 0x28: bool
  subscriptionIDAvailable = 0x29: bool
  sharedSubscriptionAvailable = 0x2A: bool
  include AckProperty
}

/// What PUBLISH and a will share.
binary union MessageProperty: u8 @since(v5) {
  /// 0 for bytes, 1 for UTF-8.
  payloadFormat = 0x01: u8
  messageExpiryInterval = 0x02: u32 @unit("s")
  contentType = 0x03: Text
  responseTopic = 0x08: Topic
  correlationData = 0x09: Binary
  include CommonProperty
}

binary union WillProperty: u8 @since(v5) {
  include MessageProperty
  willDelayInterval = 0x18: u32 @unit("s")
}

binary union PublishProperty: u8 @since(v5) {
  include MessageProperty
  subscriptionID = 0x0B: VariableInteger @range(1...)
  topicAlias = 0x23: u16 @range(1...)
}

binary union SubscribeProperty: u8 @since(v5) {
  subscriptionID = 0x0B: VariableInteger @range(1...)
  include CommonProperty
}

binary union DisconnectProperty: u8 @since(v5) {
  sessionExpiryInterval = 0x11: u32 @unit("s")
  serverReference = 0x1C: Text
  include AckProperty
}

binary union AuthProperty: u8 @since(v5) {
  include AuthenticationProperty
  include AckProperty
}

// Reason codes

/// The failures that most packets can report.
enum Failure: u8 @since(v5) {
  unspecifiedError = 0x80
  implementationSpecificError = 0x83
  notAuthorized = 0x87
}

/// The failures that can refuse a connection or end one.
enum ConnectionFailure: u8 @since(v5) {
  include Failure
  malformedPacket = 0x81
  protocolError = 0x82
  serverBusy = 0x89
  badAuthenticationMethod = 0x8C
  topicNameInvalid = 0x90
  packetTooLarge = 0x95
  quotaExceeded = 0x97
  payloadFormatInvalid = 0x99
  retainNotSupported = 0x9A
  qosNotSupported = 0x9B
  useAnotherServer = 0x9C
  serverMoved = 0x9D
  connectionRateExceeded = 0x9F
}

enum ConnectReason: u8 @removed(v5) {
  success
  unsupportedProtocolVersion
  clientIDNotValid
  serverUnavailable
  badUserNameOrPassword
  notAuthorized
}

enum ConnectReason: u8 @since(v5) {
  success
  unsupportedProtocolVersion = 0x84
  clientIDNotValid = 0x85
  badUserNameOrPassword = 0x86
  serverUnavailable = 0x88
  banned = 0x8A
  include ConnectionFailure
}

enum PublishReason: u8 @since(v5) {
  success
  noMatchingSubscribers = 0x10
  include Failure
  topicNameInvalid = 0x90
  packetIDInUse = 0x91
  quotaExceeded = 0x97
  payloadFormatInvalid = 0x99
}

enum ReleaseReason: u8 @since(v5) { success, packetIDNotFound = 0x92 }

enum SubscribeReason: u8 {
  grantedQoS0
  grantedQoS1
  grantedQoS2
  unspecifiedError = 0x80 @since(v3_1_1) @removed(v5)
  include Failure @since(v5)
  topicFilterInvalid = 0x8F @since(v5)
  packetIDInUse = 0x91 @since(v5)
  quotaExceeded = 0x97 @since(v5)
  sharedSubscriptionsNotSupported = 0x9E @since(v5)
  subscriptionIDsNotSupported = 0xA1 @since(v5)
  wildcardSubscriptionsNotSupported = 0xA2 @since(v5)
}

enum UnsubscribeReason: u8 @since(v5) {
  success
  noSubscriptionExisted = 0x11
  include Failure
  topicFilterInvalid = 0x8F
  packetIDInUse = 0x91
}

enum DisconnectReason: u8 @since(v5) {
  normal
  disconnectWithWill = 0x04
  include ConnectionFailure
  serverShuttingDown = 0x8B
  keepAliveTimeout = 0x8D
  sessionTakenOver = 0x8E
  topicFilterInvalid = 0x8F
  receiveMaximumExceeded = 0x93
  topicAliasInvalid = 0x94
  messageRateTooHigh = 0x96
  administrativeAction = 0x98
  sharedSubscriptionsNotSupported = 0x9E
  maximumConnectTime = 0xA0
  subscriptionIDsNotSupported = 0xA1
  wildcardSubscriptionsNotSupported = 0xA2
}

enum AuthReason: u8 @since(v5) { success, continueAuthentication = 0x18, reauthenticate = 0x19 }

test Packet@v3_1 hex("10 0F 0006 4D5149736470 03 02 003C 0001 61") == {
  "connect": {
    "bridge": false, "willRetain": false, "willQoS": 0, "cleanStart": true, "keepAlive": 60,
    "clientID": "a"
  }
}
test Packet@v3_1 hex("10 0F 0006 4D5149736470 03 42 003C 0001 61") fails
test Packet@v3_1_1 hex("10 19 0004 4D515454 84 CC 003C 000161 000177 000100 000175 000170") == {
  "connect": {
    "bridge": true, "willRetain": false, "willQoS": 1, "cleanStart": false, "keepAlive": 60,
    "clientID": "a", "willTopic": "w", "willPayload": "00", "userName": "u", "password": "70"
  }
}
test Packet@v3_1_1 hex("20 02 00 05") == {
  "connectAck": {"sessionPresent": false, "reason": "notAuthorized"}
}
test Packet@v5 hex("20 03 00 87 00") == {
  "connectAck": {"sessionPresent": false, "reason": "notAuthorized", "properties": []}
}
test Packet@v3_1_1 hex("30 06 0001 74 02 01 01") == {
  "publish": {"duplicate": false, "qos": 0, "retain": false, "topic": "t", "payload": "020101"}
}
test Packet@v5 hex("33 08 0001 74 0007 02 01 01") == {
  "publish": {
    "duplicate": false, "qos": 1, "retain": true, "topic": "t", "packetID": 7,
    "properties": [{"payloadFormat": 1}], "payload": ""
  }
}
test Packet hex("30 06 0003 612F23 00") fails
test Packet hex("62 02 0005") == {"publishRelease": {"packetID": 5}}
test Packet@v5 hex("40 02 0007") == {"publishAck": {"packetID": 7, "reason": "success"}}
test Packet hex("60 02 0005") fails
test Packet@v5 hex("40 03 0007 10") == {
  "publishAck": {"packetID": 7, "reason": "noMatchingSubscribers"}
}
test Packet@v5 hex("A2 0B 0001 00 0006 247368617265") -> {
  "unsubscribe": {"packetID": 1, "properties": [], "subscriptions": [{"filter": "$share"}]}
}
test Packet@v5 hex("A2 0D 0001 00 0008 2473686172652F67") fails
test Packet(sender: client) hex("C0 00") == {"pingRequest": {}}
test Packet(sender: server) hex("C0 00") fails
test Packet@v3_1_1 hex("C0 80 00") -> {"pingRequest": {}}
test Packet@v5 hex("C0 80 00") fails
"""####),
("Parse", ####"""
/// The REST encodings, built-in classes and push service of Parse. The versions are those of its
/// embedded SDK, which changed only the handshake of the push socket.
protocol Parse @swiftName(ParseWire) @conforms(Hashable) {
  versions v1_0_0, v1_0_1
  defaultVersion v1_0_1
  peers client, server
}

// Values

json struct Date { type: string = "Date" @key("__type"), iso: date }

json struct Pointer {
  type: string = "Pointer" @key("__type")
  className: string
  objectID: string @key("objectId")
}

json struct UserPointer {
  type: string = "Pointer" @key("__type")
  className: string = "_User"
  objectID: string @key("objectId")
}

json struct File { type: string = "File" @key("__type"), name: string, url: string? }

json struct Bytes { type: string = "Bytes" @key("__type"), data: bytes @key("base64") }

json struct GeoPoint {
  type: string = "GeoPoint" @key("__type")
  latitude: f64 @range(-90...90)
  longitude: f64 @range(-180...180)
}

json struct Relation { type: string = "Relation" @key("__type"), className: string }

/// Any value that names its type.
json union Value @tagKey("__type") {
  date = "Date": Date
  pointer = "Pointer": Pointer
  file = "File": File
  bytes = "Bytes": Bytes
  geoPoint = "GeoPoint": GeoPoint
  relation = "Relation": Relation
  /// Each corner is a latitude and a longitude.
  polygon = "Polygon" { coordinates: [[f64] @length(2)] @length(3...) }
  /// What a query with `include` puts in place of a pointer.
  object = "Object" @open(quiet) { className: string, include Stored }
}

/// By a user's `objectId`, `*` for everyone, or `role:` and a role's name.
json alias ACL = [string: Permissions]

json struct Permissions { read: bool?, write: bool? }

/// What a request may have in place of a field's new value.
json struct Operation {
  kind: OperationKind @key("__op")
  amount: any?
  objects: [any]?
  operations: [Operation]? @key("ops")

  /// Increment has an amount.
  require kind != increment || has(amount)
  /// An operation on a list or a relation has objects.
  require kind in [delete, increment, setOnInsert, batch] || has(objects)
}

enum OperationKind: string {
  delete = "Delete", increment = "Increment", setOnInsert = "SetOnInsert", batch = "Batch"
  add = "Add", addUnique = "AddUnique", remove = "Remove"
  addRelation = "AddRelation", removeRelation = "RemoveRelation"
}

json union ACLField @ordered { operation: Operation @when("__op"), entries: ACL }

json union TextField { text: string, operation: Operation }

json union ListField { list: [string], operation: Operation }

json union CountField { count: i64, operation: Operation }

/// What any object may have. The server sets the first three, so requests lack them.
json struct Stored {
  objectID: string? @key("objectId")
  createdAt: date?
  updatedAt: date?
  acl: ACLField? @key("ACL")
}

// Requests

/// The JavaScript SDK sends no header of its own, and puts these in the body of every request.
json struct Credentials {
  javaScriptKey: string? @key("_JavaScriptKey") @secret
  masterKey: string? @key("_MasterKey") @secret
  maintenanceKey: string? @key("_MaintenanceKey") @secret
  callerToken: string? @key("_SessionToken") @secret
}

/// All that an SDK may add to a body.
json struct CallKeys {
  /// The method that a POST stands for.
  method: Method? @key("_method")
  applicationID: string? @key("_ApplicationId")
  clientVersion: string? @key("_ClientVersion")
  installationID: string? @key("_InstallationId")
  revocableSession: any? @key("_RevocableSession")
  context: any? @key("_context")
  noBody: any? @key("_noBody")
  include Credentials
}

enum Method: string { get = "GET", post = "POST", put = "PUT", delete = "DELETE" }

/// The parameters of a cloud function or a job, or a request that needs none.
json struct Call @from(client) @open(quiet) { include Credentials }

/// The secrets of the built-in classes. In another class these names may have any type.
json struct Secrets {
  password: any? @secret
  sessionToken: any? @secret
  authData: any? @secret
  deviceToken: any? @secret
}

/// An object of any class, with its own fields kept.
json struct Object @from(client, server) @open(quiet) {
  include Stored
  include Secrets
  include Credentials
}

/// A query in the body of a POST. The server refuses any other key. The SDKs for iOS and Android
/// write every value as a string, and that for Swift writes names as lists.
json struct Query @from(client) @closed {
  constraints: Constraints? @key("where")
  limit: Amount?
  skip: Amount?
  count: any?
  order: Names?
  keys: Names?
  excludeKeys: Names?
  includedKeys: Names? @key("include")
  includeAll: any?
  redirectClassNameForKey: string?
  readPreference: string?
  includeReadPreference: string?
  subqueryReadPreference: string?
  hint: any?
  explain: any?
  comment: string?
  include CallKeys
}

json union Constraints { plain: object, quoted: object @inString }

json union Amount { plain: i64, quoted: i64 @inString }

json union Names { joined: string, list: [string] }

json struct LogIn @from(client) @open(quiet) {
  username: string?
  email: string?
  password: string @secret
  authData: object? @secret
  include Credentials

  /// Logging in takes a username or an email.
  require has(username) || has(email)
}

json struct Batch @from(client) { requests: [BatchCall], transaction: bool?, include CallKeys }

json struct BatchCall @open { method: Method, path: string, body: Object? }

json struct Config @from(client, server) @open(quiet) {
  parameters: object @key("params")
  masterKeyOnly: [string: bool]?
  include Credentials
}

// Responses. Those to a write also have the fields that an operation or a trigger changed.

/// Signing up also gives a session token.
json struct CreateResponse @from(server) @open(quiet) {
  objectID: string @key("objectId")
  createdAt: date
  sessionToken: string? @secret
  authData: object? @secret
}

/// A new password also gives a session token.
json struct UpdateResponse @from(server) @open(quiet) {
  updatedAt: date
  sessionToken: string? @secret
}

/// Creating an installation that exists already updates it.
json union SaveResponse @from(server) @ordered {
  created: CreateResponse @when("objectId")
  updated: UpdateResponse
}

json struct QueryResponse @from(server) {
  results: [Object]
  count: i64?
  /// Of the results, where the query asked for the class of a relation.
  className: string?
}

json struct AggregateResponse @from(server) { results: [any] }

json struct FunctionResponse @from(server) { result: any? }

json struct FileResponse @from(server) { name: string, url: string }

json struct EmptyResponse @from(server) {}

json alias BatchResponse @from(server) = [BatchResult]

json union BatchResult @keyed { success: Object, error: ErrorResponse }

json struct ErrorResponse @from(server) {
  /// Absent when the application's keys are wrong.
  code: FailureCode?
  /// An error that the server did not catch has the second key.
  message: FailureMessage @key("error") @also("message")
}

/// Cloud code may fail with any of these.
json union FailureMessage { text: string, details: object, list: [any] }

/// The common ones. Cloud code may use any number.
enum FailureCode: i32 @open(quiet) {
  internalError = 1
  objectNotFound = 101
  invalidQuery = 102
  invalidFieldName = 105
  invalidJSON = 107
  incorrectType = 111
  pushMisconfigured = 115
  operationForbidden = 119
  userNameTaken = 202
  invalidSessionToken = 209
}

// Classes. An application may add its own fields to each, and they are kept.

/// Some fields of an `_Installation`.
json struct InstallationChange @from(client) @open(quiet) {
  include Stored
  /// The SDKs use a UUID, but the server takes any text.
  installationID: string? @key("installationId")
  deviceType: DeviceType?
  parseVersion: string?
  deviceToken: TextField? @nullable @secret
  channels: ListField? @nullable
  badge: CountField? @nullable
  include Credentials
}

/// `_Installation`.
json struct Installation @from(client, server) @open(quiet) {
  include InstallationChange

  /// A new installation has a deviceToken or an installationId.
  require has(deviceToken) || has(installationID) || has(objectID)
}

/// The server takes any text.
enum DeviceType: string @open(quiet) { embedded, ios, android }

/// `_Session`.
json struct Session @from(server) @open(quiet) @expect("className", "action") {
  include Stored
  sessionToken: string? @pattern("r:.*") @secret
  user: UserPointer
  /// It can be set once.
  installationID: string? @key("installationId")
  isRestricted: bool? @key("restricted")
  createdWith: SessionOrigin?
  expiresAt: Date?
}

json struct SessionOrigin { action: SessionAction, authProvider: string? }

enum SessionAction: string { login, signup, create, upgrade }

/// Some fields of a `_User`.
json struct UserChange @from(client) @open(quiet) {
  include Stored
  username: string?
  /// Only in requests.
  password: string? @secret
  email: TextField? @nullable
  /// Only in the answers to signing up and logging in.
  sessionToken: string? @secret
  /// By the name of another service, what proves the user's account there.
  authData: object? @nullable @secret
  include Credentials
}

/// `_User`.
json struct User @from(client, server) @open(quiet) {
  include UserChange

  /// A new user has a username and a password, or authData.
  require has(username) && has(password) || has(authData) || has(objectID)
}

// Push

json struct PushRequest @from(client) {
  /// A query on installations.
  query: object? @key("where")
  channels: [string]?
  pushTime: PushTime? @key("push_time")
  expirationTime: PushTime? @key("expiration_time")
  expirationInterval: f64? @key("expiration_interval") @unit("s")
  data: PushData?
  /// For Firebase, beside or in place of `data`.
  notification: object?
  rawPayload: object?
  /// This and the next two become headers for APNs.
  collapseID: string? @key("collapse_id")
  pushType: string? @key("push_type")
  priority: Amount?
  include CallKeys

  /// A push has either where or channels.
  require has(query) && !has(channels) || !has(query) && has(channels)
  /// A push has data, a notification or a rawPayload.
  require has(data) || has(notification) || has(rawPayload)
  /// A push has at most one of expiration_time and expiration_interval.
  require !has(expirationTime) || !has(expirationInterval)
  /// expiration_interval is positive.
  require expirationInterval > 0
}

json union PushTime {
  /// In ISO 8601. With no zone it is each device's local time, so it is kept as text.
  iso: string
  /// Since 1970.
  seconds: f64
}

/// For iOS the server moves these keys into `aps`, and leaves any others beside it.
json struct PushData @open(quiet) {
  /// A string, or for iOS an object too.
  alert: any?
  title: string?
  badge: Badge?
  sound: any?
  category: string?
  contentAvailable: u8? @key("content-available") @range(0...1)
  mutableContent: u8? @key("mutable-content") @range(0...1)
}

json union Badge {
  count: i64
  change: BadgeChange
  operation { kind: BadgeChange @key("__op"), amount: i64 }
}

enum BadgeChange: string @ignoreCase { increment = "Increment" }

/// Also the answer to a change of the config.
json struct PushResponse @from(server) { result: bool = true }

// The push socket: one JSON object a line. A CR before the LF is accepted and never written.

binary alias ClientLine @from(client) = ClientMessage @terminator("\n")
binary alias ServerLine @from(server) = ServerMessage @terminator("\n")

json union ClientMessage @ordered { handshake: Handshake, keepAlive: KeepAlive }

json union ServerMessage @ordered { push: SocketPush, keepAlive: KeepAlive }

/// The first line that a device sends.
json struct Handshake @open @when("installation_id") {
  installationID: uuid @key("installation_id")
  applicationID: string @key("oauth_key")
  version: string = "e1.0.0" @key("v")
  /// The `time` of the last push seen. It is null, never absent, if there was none.
  last: string @nullable
  acknowledgesKeepAlive: bool? @key("ack_keep_alive") @removed(v1_0_1)

  /// In 1.0.0, last is always null.
  require !has(last) @removed(v1_0_1)
}

/// Sent every 10 to 14 minutes, and echoed by the server.
json struct KeepAlive @closed {}

json struct SocketPush @open @when("data") {
  /// Clients treat it as opaque.
  time: string
  pushID: string? @key("push_id")
  data: object @convention
}

// Parse Server stands on any host and under any path, so a request is known by the ID of its
// application, or else by the usual places. The SDKs send a POST with `_method` for other methods.
// The server also takes a form, which no SDK sends and no type here describes.
if (has(header("X-Parse-Application-Id")) || has(body("_ApplicationId"))
  || host in ["api.parse.com", "parseapi.back4app.com"]
  || matches(path, "/parse/.*|.*/parse/classes/.*|/1/(classes/.*|installations.*|push|sessions/me)"))
  && !(has(body) && matches(header("Content-Type"), ".*x-www-form-urlencoded.*")) {
  bind http("GET", ".../classes/{class}") if !has(query("explain")) {
    response: QueryResponse, error: ErrorResponse
  }
  bind http("POST", ".../classes/{class}") if body("_method") == "GET" && !has(body("explain")) {
    request: Query, response: QueryResponse, error: ErrorResponse
  }
  bind http("GET", ".../classes/{class}/{id}") { response: Object, error: ErrorResponse }
  bind http("POST", ".../classes/{class}/{id}") if body("_method") == "GET" {
    request: Query, response: Object, error: ErrorResponse
  }
  bind http("POST", ".../classes/{class}") if !has(body("_method")) {
    response: CreateResponse, error: ErrorResponse
  }
  bind http("POST", ".../classes/{class}") if has(body) && !has(body("_method")) { request: Object }
  bind http("PUT", ".../classes/{class}/{id}") {
    request: Object, response: UpdateResponse, error: ErrorResponse
  }
  bind http("POST", ".../classes/{class}/{id}") if body("_method") == "PUT" {
    request: Object, response: UpdateResponse, error: ErrorResponse
  }
  bind http("DELETE", ".../classes/{class}/{id}") { response: EmptyResponse, error: ErrorResponse }
  bind http("POST", ".../classes/{class}/{id}") if body("_method") == "DELETE" {
    request: Call, response: EmptyResponse, error: ErrorResponse
  }
  bind http("GET", ".../aggregate/{class}") if !has(query("explain")) {
    response: AggregateResponse, error: ErrorResponse
  }
  bind http("POST", ".../aggregate/{class}") if body("_method") == "GET" && !has(body("explain")) {
    request: Call, response: AggregateResponse, error: ErrorResponse
  }
  bind http("POST", ".../functions/{name}") { response: FunctionResponse, error: ErrorResponse }
  bind http("POST", ".../functions/{name}") if has(body) { request: Call }
  bind http("POST", ".../{jobs|events}/{name}") { response: EmptyResponse, error: ErrorResponse }
  bind http("POST", ".../{jobs|events}/{name}") if has(body) { request: Call }
  bind http("POST", ".../files/{name}") if !has(body("_method")) {
    response: FileResponse, error: ErrorResponse
  }
  bind http("POST", ".../files/{name}") if has(body("_ApplicationId")) { request: Call }

  // A class, a function or a file of the application may have one of the names below.
  if !matches(
    path, ".*/(classes|aggregate|functions|jobs|events|files|schemas|purge)/[^_/][^/]*(/[^/]+)?"
  ) {
    bind http("GET", ".../{users|installations|sessions|roles}") if !has(query("explain")) {
      response: QueryResponse, error: ErrorResponse
    }
    bind http("POST", ".../{users|installations|sessions|roles}")
      if body("_method") == "GET" && !has(body("explain")) {
      request: Query, response: QueryResponse, error: ErrorResponse
    }
    bind http("GET", ".../{installations|sessions|roles}/{id}") {
      response: Object, error: ErrorResponse
    }
    bind http("POST", ".../{installations|sessions|roles}/{id}") if body("_method") == "GET" {
      request: Query, response: Object, error: ErrorResponse
    }
    bind http("PUT", ".../{sessions|roles}/{id}") {
      request: Object, response: UpdateResponse, error: ErrorResponse
    }
    bind http("POST", ".../{sessions|roles}/{id}") if body("_method") == "PUT" {
      request: Object, response: UpdateResponse, error: ErrorResponse
    }
    bind http("DELETE", ".../{users|installations|sessions|roles}/{id}") {
      response: EmptyResponse, error: ErrorResponse
    }
    bind http("POST", ".../{users|installations|sessions|roles}/{id}")
      if body("_method") == "DELETE" {
      request: Call, response: EmptyResponse, error: ErrorResponse
    }
    bind http("POST", ".../roles") if !has(body("_method")) {
      request: Object, response: CreateResponse, error: ErrorResponse
    }

    bind http("POST", ".../{installations|classes/_Installation}") if !has(body("_method")) {
      request: Installation, response: SaveResponse, error: ErrorResponse
    }
    // The ID of the caller serves for an installation that has none.
    if has(header("X-Parse-Installation-Id")) || has(body("_InstallationId")) {
      bind http("POST", ".../{installations|classes/_Installation}") if !has(body("_method")) {
        request: InstallationChange
      }
    }
    bind http("PUT", ".../{installations|classes/_Installation}/{id}") {
      request: InstallationChange, response: UpdateResponse, error: ErrorResponse
    }
    bind http("POST", ".../{installations|classes/_Installation}/{id}")
      if body("_method") == "PUT" {
      request: InstallationChange, response: UpdateResponse, error: ErrorResponse
    }

    bind http("POST", ".../{users|classes/_User}") if !has(body("_method")) {
      request: User, response: CreateResponse, error: ErrorResponse
    }
    bind http("PUT", ".../{users|classes/_User}/{id}") {
      request: UserChange, response: UpdateResponse, error: ErrorResponse
    }
    bind http("POST", ".../{users|classes/_User}/{id}") if body("_method") == "PUT" {
      request: UserChange, response: UpdateResponse, error: ErrorResponse
    }
    bind http("GET", ".../users/{id}") { response: User, error: ErrorResponse }
    bind http("POST", ".../users/{id}") if body("_method") == "GET" {
      request: Query, response: User, error: ErrorResponse
    }
    bind http("GET", ".../{login|verifyPassword}") { response: User, error: ErrorResponse }
    bind http("POST", ".../{login|verifyPassword}") {
      request: LogIn, response: User, error: ErrorResponse
    }
    bind http("POST", ".../loginAs") { response: User, error: ErrorResponse }
    bind http("POST", ".../loginAs") if has(body) { request: Call }
    bind http("POST", ".../{logout|requestPasswordReset|verificationEmailRequest}") {
      response: EmptyResponse, error: ErrorResponse
    }
    bind http("POST", ".../{logout|requestPasswordReset|verificationEmailRequest}") if has(body) {
      request: Call
    }

    bind http("GET", ".../sessions/me") { response: Session, error: ErrorResponse }
    bind http("POST", ".../sessions/me") if body("_method") == "GET" {
      request: Query, response: Session, error: ErrorResponse
    }
    bind http("POST", ".../{sessions|classes/_Session|upgradeToRevocableSession}")
      if !has(body("_method")) { response: Session, error: ErrorResponse }
    bind http("POST", ".../{sessions|classes/_Session|upgradeToRevocableSession}")
      if has(body) && !has(body("_method")) { request: Call }

    bind http("POST", ".../push") if !has(body("_method")) {
      request: PushRequest, response: PushResponse, error: ErrorResponse
    }
    bind http("POST", ".../batch") if !has(body("_method")) {
      request: Batch, response: BatchResponse, error: ErrorResponse
    }
    bind http("GET", ".../config") { response: Config, error: ErrorResponse }
    bind http("POST", ".../config") if body("_method") == "GET" {
      request: Call, response: Config, error: ErrorResponse
    }
    bind http("PUT", ".../config") { request: Config, response: PushResponse, error: ErrorResponse }
    bind http("POST", ".../config") if body("_method") == "PUT" {
      request: Config, response: PushResponse, error: ErrorResponse
    }
  }
}

test Value text(#"{"__type":"Bytes","base64":"AAECA/8="}"#) == {"bytes": {"data": "00010203ff"}}
test Date text(#"{"__type":"Date","iso":"2024-11-13T22:10:02.118Z"}"#) == {
  "iso": "2024-11-13T22:10:02.118Z"
}
test UserPointer text(#"{"__type":"Pointer","className":"Model","objectId":"a"}"#) fails
test ErrorResponse text(#"{"code":209,"error":"bad"}"#) == {
  "code": "invalidSessionToken", "message": {"text": "bad"}
}
test PushRequest text(#"{"channels":["porch"],"data":{"badge":"Increment"}}"#) == {
  "channels": ["porch"], "data": {"badge": {"change": "increment"}}
}
test PushRequest text(#"{"where":{},"channels":[],"data":{}}"#) fails
test PushRequest text(#"{"data":{}}"#) fails
test Object text(#"{"ACL":{"__op":"Delete"}}"#) == {"acl": {"operation": {"kind": "delete"}}}
test Object text(#"{"ACL":{"*":{"read":1}}}"#) fails
test Query text(#"{"where":"{}","limit":5}"#) == {
  "constraints": {"quoted": {}}, "limit": {"plain": 5}
}
test Installation text(#"{"deviceType":"ios"}"#) fails
test User text(#"{"username":"noor"}"#) fails
test ClientLine text("{}\n") == {"keepAlive": {}}
test ClientLine text("{}\r\n") -> {"keepAlive": {}}
test ClientLine text("{}") fails
"""####),
("ThingIF", ####"""
/// Kii Thing-IF with its gateway. The versions are those of the SDKs: v0 is the "schema" style of
/// 0.13 and v1 the "trait" style of 1.0. No server source is public, so what the cloud and the
/// gateway send lists only the keys that clients read, and keeps any others.
protocol ThingIF @swiftName(ThingIFWire) @conforms(Hashable) {
  versions v0, v1
  peers app, thing, gateway, cloud
}

import APNs

// Shared values

/// `user:`, `group:` or `thing:`, then the ID. Some clients write the type in capitals.
json alias TypedID = string @pattern("(user|group|thing|USER|GROUP|THING):.+")
json alias VendorThingID = string @length(1...200) @pattern(#"[A-Za-z0-9_.-]*"#)

/// Since 1970.
json alias Time = i64 @unit("ms")

enum LayoutPosition: string {
  gateway = "GATEWAY"
  standalone = "STANDALONE"
  endNode = "ENDNODE" @also("END_NODE")
}

enum DataGroupingInterval: string @removed(v1) {
  oneMinute = "1_MINUTE"
  fifteenMinutes = "15_MINUTES"
  thirtyMinutes = "30_MINUTES"
  oneHour = "1_HOUR"
  twelveHours = "12_HOURS"
}

/// The further keys depend on the code. That the gateway's errors look the same is our guess.
json struct ErrorResponse @from(cloud, gateway) @open(quiet) { errorCode: string, message: string? }

// The gateway's local API

json struct GatewayTokenRequest @from(app) { username: string, password: string @secret }

json struct GatewayTokenResponse @from(gateway) @open { accessToken: string @secret }

json struct GatewayOnboardingResponse @from(gateway) @open { include NodeIDs }

json struct GatewayIDResponse @from(gateway) @open { thingID: string }

json struct GatewayInfoResponse @from(gateway) @open { vendorThingID: VendorThingID }

json struct PendingEndNodes @from(gateway) @open { results: [PendingEndNode] }

json struct PendingEndNode @open { vendorThingID: VendorThingID, thingProperties: ThingProperties? }

/// Free-form, but for the keys that the SDKs read.
json struct ThingProperties @from(thing) @open(quiet) {
  /// iOS reads the first spelling, Android the second.
  thingType: string? @key("_thingType") @also("thingType") @removed(v1)
  thingType: string? @since(v1)
  firmwareVersion: string? @since(v1)
}

json struct OnboardedEndNodes @from(gateway) @open { results: [NodeIDs] }

json struct NodeIDs @open { thingID: string, vendorThingID: VendorThingID }

json struct NotifyCompletionRequest @from(app) { thingID: string }

json struct ReplaceEndNodeRequest @from(app) { vendorThingID: VendorThingID }

// Onboarding. All share one path, and the media type selects the body.

json struct ThingDetails {
  thingType: string?
  firmwareVersion: string?
  /// The Go SDK writes null for none.
  thingProperties: object? @nullable
  /// Absent means `standalone`.
  layoutPosition: LayoutPosition?
}

json struct OnboardByOwner @from(app) {
  thingID: string
  thingPassword: string @secret
  owner: TypedID
  /// Absent means `standalone`.
  layoutPosition: LayoutPosition?
  /// Without it no history is kept.
  dataGroupingInterval: DataGroupingInterval? @removed(v1)
}

json struct OnboardVendorByOwner @from(app) {
  vendorThingID: VendorThingID
  thingPassword: string @secret
  owner: TypedID
  include ThingDetails
  dataGroupingInterval: DataGroupingInterval? @removed(v1)
}

json struct OnboardByThing @from(thing) {
  thingID: string
  thingPassword: string @secret
  include ThingDetails
}

json struct OnboardVendorByThing @from(thing) {
  vendorThingID: VendorThingID
  thingPassword: string @secret
  include ThingDetails
}

json struct EndNode {
  endNodeVendorThingID: VendorThingID
  endNodePassword: string @secret
  owner: TypedID
  endNodeThingType: string?
  endNodeThingProperties: object?
  endNodeFirmwareVersion: string? @since(v1) @was(_)
  dataGroupingInterval: DataGroupingInterval? @removed(v1)
}

json struct OnboardEndNode @from(app) { gatewayThingID: string, include EndNode }

json struct OnboardEndNodeByVendorID @from(app) {
  gatewayVendorThingID: VendorThingID
  include EndNode
}

json struct OnboardResponse @from(cloud) @open {
  thingID: string
  accessToken: string @secret
  /// The SDKs for iOS, Android and C do without it.
  mqttEndpoint: MQTTEndpoint?
}

json struct OnboardEndNodeResponse @from(cloud) @open {
  endNodeThingID: string
  accessToken: string @secret
}

json struct MQTTEndpoint @from(cloud) @open {
  installationID: string
  host: string
  /// Commands arrive on it, and it is the client ID too.
  mqttTopic: string
  username: string
  password: string @secret
  portTCP: u16
  portSSL: u16
  portWS: u16?
  portWSS: u16?
  timeToLive: i64? @key("X-MQTT-TTL") @unit("s")
}

// A thing's details

json struct ThingType @from(app, thing, cloud) @open { thingType: string }

json struct FirmwareVersion @from(app, thing, cloud) @open { firmwareVersion: string }

json struct VendorThingIDResponse @from(cloud) @open {
  vendorThingID: VendorThingID @key("_vendorThingID")
}

json struct VendorThingIDRequest @from(app) {
  vendorThingID: VendorThingID @key("_vendorThingID")
  password: string @key("_password") @secret
}

// Push installation

json struct InstallPushRequest @from(app, thing) {
  deviceType: DeviceType
  /// On iOS, the APNs token in hex.
  registrationID: string? @key("installationRegistrationID") @secret
  /// The Android SDK sends it only when it is true.
  development: bool @default(false)

  /// Every device type but MQTT has an installationRegistrationID.
  require deviceType == mqtt || has(registrationID)
  /// The device type MQTT has no installationRegistrationID.
  require deviceType != mqtt || !has(registrationID)
  /// On iOS, installationRegistrationID is a token in hex.
  require deviceType != ios || matches(registrationID, "([0-9A-Fa-f]{2})+")
}

enum DeviceType: string { ios = "IOS", android = "ANDROID", jpush = "JPUSH", mqtt = "MQTT" }

json struct InstallPushResponse @from(cloud) @open {
  installationID: string
  registrationID: string? @key("installationRegistrationID") @secret
}

// Commands and state. Actions, aliases and state fields are named by each application.

/// One action's name, with its parameter.
json alias Action = [string: any] @length(1)

/// One alias, with its actions in order.
json alias AliasActions @since(v1) = [string: [Action]] @length(1)

/// One action's name, with its result.
json alias NamedResult = [string: ActionResult] @length(1)

/// One alias, with its results in order.
json alias AliasResults @since(v1) = [string: [NamedResult]] @length(1)

json struct ActionResult @open { succeeded: bool, errorMessage: string?, data: any? }

json struct Actions {
  schema: string @removed(v1)
  schemaVersion: i32 @removed(v1)
  actions: [Action] @removed(v1)
  aliasActions: [AliasActions] @key("actions") @since(v1) @was(_)
}

/// The limits count characters, which a pattern can do and `@length` cannot.
json struct Labels {
  title: string? @pattern(".{0,50}")
  description: string? @pattern(".{0,200}")
  metadata: object?
}

json struct CommandRequest @from(app) {
  issuer: TypedID
  include Actions
  include Labels
  firedByTriggerID: string?
}

json struct CommandResponse @from(cloud) @open { commandID: string }

json struct Command @from(cloud) @open {
  commandID: string
  target: TypedID
  include CommandRequest
  actionResults: [NamedResult]? @removed(v1)
  aliasResults: [AliasResults]? @key("actionResults") @since(v1) @was(_)
  commandState: CommandState
  /// iOS 1.0.0 alone reads `created` and `modified`.
  createdAt: Time? @also("created") @convention
  modifiedAt: Time? @also("modified") @convention
}

enum CommandState: string {
  sending = "SENDING"
  delivered = "DELIVERED" @removed(v1)
  sendFailed = "SEND_FAILED" @since(v1)
  incomplete = "INCOMPLETE"
  done = "DONE"
}

json struct CommandList @from(cloud) @open { commands: [Command], nextPaginationKey: string? }

json struct ActionResults @from(thing) {
  actionResults: [NamedResult] @removed(v1)
  /// By an alias, or by an action's name.
  results: [UploadedResults] @key("actionResults") @since(v1) @was(actionResults) @convention
}

json alias UploadedResults @since(v1) = [string: UploadedResult] @length(1)

/// The C SDKs upload the flat form of v0 even for trait commands. Write the grouped one.
json union UploadedResult @since(v1) { grouped: [NamedResult], flat: ActionResult }

/// Free-form in v0. In v1, each alias has such an object.
json union State @from(thing, cloud) {
  fields: object @removed(v1)
  aliases: [string: object] @since(v1) @was(_)
}

json alias AliasState @from(thing, cloud) @since(v1) = object

/// Asks for the earlier states of an alias.
json struct HistoryRequest @from(app) @since(v1) {
  query: HistoryQuery
  firmwareVersion: string?
  bestEffortLimit: i64?
  paginationKey: string?
}

json struct HistoryQuery @since(v1) @open {
  /// As a trigger's, but with no alias, and with the further types `all` and `withinTimeRange`.
  clause: object
  grouped: bool?
  aggregations: [object]?
}

json struct HistoryResponse @from(cloud) @since(v1) @open {
  queryDescription: string?
  results: [object]?
  groupedResults: [object]?
  nextPaginationKey: string?

  /// A history has results or groupedResults.
  require has(results) || has(groupedResults)
}

// Triggers

json struct TriggerRequest @from(app) {
  triggersWhat: TriggersWhat
  predicate: Predicate
  command: TriggerCommand?
  serverCode: ServerCode?
  include Labels

  /// A COMMAND trigger has a command and no serverCode.
  require triggersWhat != command || has(command) && !has(serverCode)
  /// A SERVER_CODE trigger has serverCode and no command.
  require triggersWhat != serverCode || has(serverCode) && !has(command)
}

json struct TriggerResponse @from(cloud) @open { triggerID: string }

/// The parts of a trigger that are to change.
json struct TriggerPatch @from(app) {
  triggersWhat: TriggersWhat?
  predicate: Predicate?
  command: TriggerCommand?
  serverCode: ServerCode?
  include Labels

  /// A COMMAND trigger has no serverCode, and a SERVER_CODE trigger no command.
  require (triggersWhat != command || !has(serverCode))
    && (triggersWhat != serverCode || !has(command))
}

/// The SDKs tell its kind by what it has, and do not read `triggersWhat`.
json struct Trigger @from(cloud) @open {
  triggerID: string
  isDisabled: bool @key("disabled")
  disabledReason: string?
  include TriggerPatch

  /// A trigger has a predicate, and a command or serverCode.
  require has(predicate) && (has(command) || has(serverCode))
}

json struct TriggerList @from(cloud) @open { triggers: [Trigger], nextPaginationKey: string? }

json struct ServerCodeResults @from(cloud) @open {
  results: [ServerCodeResult] @key("triggerServerCodeResults")
  nextPaginationKey: string?
}

json struct ServerCodeResult @open {
  succeeded: bool
  returnedValue: any?
  executedAt: Time?
  endpoint: string?
  error: object?
}

enum TriggersWhat: string { command = "COMMAND", serverCode = "SERVER_CODE" }

json struct TriggerCommand { include CommandRequest, target: TypedID }

json struct ServerCode {
  endpoint: string
  executorAccessToken: string? @secret
  targetAppID: string?
  parameters: object?
}

json union Predicate @tagKey("eventSource") {
  states = "STATES" { triggersWhen: TriggersWhen, condition: Clause }
  schedule = "SCHEDULE" { schedule: string }
  scheduleOnce = "SCHEDULE_ONCE" { scheduleAt: Time }
}

enum TriggersWhen: string {
  conditionTrue = "CONDITION_TRUE"
  conditionFalseToTrue = "CONDITION_FALSE_TO_TRUE"
  conditionChanged = "CONDITION_CHANGED"
}

json union Clause @tagKey("type") {
  equals = "eq": EqualsClause
  not { clause: EqualsClause }
  range {
    alias: string @since(v1)
    field: string
    lowerLimit: f64?
    lowerIncluded: bool?
    upperLimit: f64?
    upperIncluded: bool?
  }
  and { clauses: [Clause] }
  or { clauses: [Clause] }
}

json struct EqualsClause {
  type: string = "eq"
  alias: string @since(v1)
  field: string
  value: ClauseValue
}

json union ClauseValue { text: string, integer: i64, flag: bool }

// MQTT to the cloud

/// A request and its response travel on one topic, and differ in their first line.
envelope struct MQTTMessage @from(thing, cloud) @open(quiet) {
  /// A method or a status.
  line: string @firstLine @pattern("GET|POST|PUT|PATCH|DELETE|HEAD|[1-5][0-9][0-9]")
  authorization: string? @key("Authorization") @secret
  contentType: string? @key("Content-Type")
  requestID: string? @key("X-Kii-RequestID")
  body: any? @body
}

/// A REST call, on the topic `p/{clientID}` followed by its path.
envelope struct MQTTRequest @from(thing) @open(quiet) {
  method: Method @firstLine
  authorization: string? @key("Authorization") @secret
  contentType: string? @key("Content-Type")
  /// Chosen by the sender, and repeated in the response.
  requestID: string? @key("X-Kii-RequestID")
  body: any? @body
}

envelope struct MQTTResponse @from(cloud) @open(quiet) {
  status: u16 @firstLine @range(100...599)
  contentType: string? @key("Content-Type")
  requestID: string? @key("X-Kii-RequestID")
  body: any? @body
}

enum Method: string {
  get = "GET", post = "POST", put = "PUT", patch = "PATCH", delete = "DELETE", head = "HEAD"
}

json struct CommandPush @from(cloud, gateway) @open @maxSize(4096) {
  commandID: string
  include Actions
  when: Time? @removed(v1)
}

/// Tells the app that a command's results are in. Its form on iOS is not documented.
json struct ResultPush @from(cloud) @open @when("commandID") @maxSize(4096) @convention {
  aps: APNs.SilentAPS
  commandID: string
}

// MQTT from a converter to the gateway. Its `connect` carries `ThingProperties`.

json struct ConverterDisconnect @from(thing) {}

json struct ConverterResults @from(thing) { commandID: string, include ActionResults }

// Bindings. A media type or topic that only one version uses fixes the version.

bind http("POST", "/{site}/apps/{app}/gateway/onboarding") {
  response: GatewayOnboardingResponse, error: ErrorResponse
}
bind http("GET", "/{US|JP|CN3|SG|EU|CUSTOM|us|jp|cn3|sg|eu|custom}/apps/{app}/gateway/id") {
  response: GatewayIDResponse, error: ErrorResponse
}
bind http("GET", "/{site}/apps/{app}/gateway/end-nodes/pending") {
  response: PendingEndNodes, error: ErrorResponse
}
bind http("GET", "/{site}/apps/{app}/gateway/end-nodes/onboarded") {
  response: OnboardedEndNodes, error: ErrorResponse
}
bind http("PUT", "/{site}/apps/{app}/gateway/end-nodes/VENDOR_THING_ID:{id}") {
  request: NotifyCompletionRequest, error: ErrorResponse
}
bind http("PUT", "/{site}/apps/{app}/gateway/end-nodes/THING_ID:{id}") {
  request: ReplaceEndNodeRequest, error: ErrorResponse
}
bind http("GET", "/gateway-info") { response: GatewayInfoResponse, error: ErrorResponse }
bind http("POST", "/gateway-app/gateway/restore") { error: ErrorResponse }

// OAuth services have such paths too.
bind http("POST", "/{US|JP|CN3|SG|EU|CUSTOM|us|jp|cn3|sg|eu|custom}/token")
  if (has(body("username")) || has(body("password"))) && !has(body("grant_type")) {
  request: GatewayTokenRequest, response: GatewayTokenResponse
}

bind http(
  "POST", "/thing-if/apps/{app}/onboardings",
  "application/vnd.kii.OnboardingWithThingIDByOwner+json"
) {
  request: OnboardByOwner, response: OnboardResponse, error: ErrorResponse
}
bind http(
  "POST", "/thing-if/apps/{app}/onboardings",
  "application/vnd.kii.OnboardingWithVendorThingIDByOwner+json"
) {
  request: OnboardVendorByOwner, response: OnboardResponse, error: ErrorResponse
}
bind http(
  "POST", "/thing-if/apps/{app}/onboardings",
  "application/vnd.kii.OnboardingWithThingIDByThing+json"
) {
  request: OnboardByThing, response: OnboardResponse, error: ErrorResponse
}
bind http(
  "POST", "/thing-if/apps/{app}/onboardings",
  "application/vnd.kii.OnboardingWithVendorThingIDByThing+json"
) {
  request: OnboardVendorByThing, response: OnboardResponse, error: ErrorResponse
}
bind http(
  "POST", "/thing-if/apps/{app}/onboardings",
  "application/vnd.kii.OnboardingEndNodeWithGatewayThingID+json"
) {
  request: OnboardEndNode, response: OnboardEndNodeResponse, error: ErrorResponse
}
bind http(
  "POST", "/thing-if/apps/{app}/onboardings",
  "application/vnd.kii.OnboardingEndNodeWithGatewayVendorThingID+json"
) {
  request: OnboardEndNodeByVendorID, response: OnboardEndNodeResponse, error: ErrorResponse
}

bind http("GET", "/thing-if/apps/{app}/things/{id}/thing-type") {
  response: ThingType, error: ErrorResponse
}
bind http("PUT", "/thing-if/apps/{app}/things/{id}/thing-type") {
  request: ThingType, error: ErrorResponse
}
bind http("GET", "/thing-if/apps/{app}/things/{id}/firmware-version") {
  response: FirmwareVersion, error: ErrorResponse
}
bind http("PUT", "/thing-if/apps/{app}/things/{id}/firmware-version") {
  request: FirmwareVersion, error: ErrorResponse
}
bind http("GET", "/api/apps/{app}/things/{id}/vendor-thing-id") {
  response: VendorThingIDResponse, error: ErrorResponse
}
bind http("PUT", "/api/apps/{app}/things/{id}/vendor-thing-id") {
  request: VendorThingIDRequest, error: ErrorResponse
}

// Other services have apps with installations too.
if has(header("X-Kii-AppID")) || matches(header("Content-Type"), #"application/vnd\.kii\..*"#)
  || matches(host, #".*\.kii\.com"#) || has(body("installationRegistrationID")) {
  bind http("POST", "/api/apps/{app}/installations") {
    request: InstallPushRequest, response: InstallPushResponse, error: ErrorResponse
  }
  bind http("DELETE", "/api/apps/{app}/installations/{id}") { error: ErrorResponse }
}
bind http("GET", "/api/apps/{app}/installations/{id}/mqtt-endpoint") {
  response: MQTTEndpoint, error: ErrorResponse
}

bind http("POST", "/thing-if/apps/{app}/targets/{target}/commands", "application/json") {
  request: CommandRequest@v0, response: CommandResponse, error: ErrorResponse
}
bind http(
  "POST", "/thing-if/apps/{app}/targets/{target}/commands",
  "application/vnd.kii.CommandCreationRequest+json"
) {
  request: CommandRequest@v1, response: CommandResponse, error: ErrorResponse
}
bind http("GET", "/thing-if/apps/{app}/targets/{target}/commands") {
  response: CommandList, error: ErrorResponse
}
bind http("GET", "/thing-if/apps/{app}/targets/{target}/commands/{id}") {
  response: Command, error: ErrorResponse
}
bind http(
  "PUT", "/thing-if/apps/{app}/targets/{target}/commands/{id}/action-results",
  "application/json"
) {
  request: ActionResults@v0, error: ErrorResponse
}
bind http(
  "PUT", "/thing-if/apps/{app}/targets/{target}/commands/{id}/action-results",
  "application/vnd.kii.CommandResultsUpdateRequest+json"
) {
  request: ActionResults@v1, error: ErrorResponse
}
bind http("PUT", "/thing-if/apps/{app}/targets/{target}/states", "application/json") {
  request: State@v0, error: ErrorResponse
}
bind http(
  "PUT", "/thing-if/apps/{app}/targets/{target}/states",
  "application/vnd.kii.MultipleTraitState+json"
) {
  request: State@v1, error: ErrorResponse
}
bind http("GET", "/thing-if/apps/{app}/targets/{target}/states") {
  response: State, error: ErrorResponse
}
bind http("PUT", "/thing-if/apps/{app}/targets/{target}/states/aliases/{alias}") {
  request: AliasState@v1, error: ErrorResponse
}
bind http("GET", "/thing-if/apps/{app}/targets/{target}/states/aliases/{alias}") {
  response: AliasState@v1, error: ErrorResponse
}
bind http("POST", "/thing-if/apps/{app}/targets/{target}/triggers") {
  request: TriggerRequest, response: TriggerResponse, error: ErrorResponse
}
bind http("GET", "/thing-if/apps/{app}/targets/{target}/triggers/{id}") {
  response: Trigger, error: ErrorResponse
}
bind http("GET", "/thing-if/apps/{app}/targets/{target}/triggers") {
  response: TriggerList, error: ErrorResponse
}
bind http("PATCH", "/thing-if/apps/{app}/targets/{target}/triggers/{id}") {
  request: TriggerPatch, error: ErrorResponse
}
bind http("DELETE", "/thing-if/apps/{app}/targets/{target}/triggers/{id}") { error: ErrorResponse }
bind http("PUT", "/thing-if/apps/{app}/targets/{target}/triggers/{id}/{enable|disable}") {
  error: ErrorResponse
}
bind http("GET", "/thing-if/apps/{app}/targets/{target}/triggers/{id}/results/server-code") {
  response: ServerCodeResults, error: ErrorResponse
}
bind http("POST", "/thing-if/apps/{app}/targets/{target}/states/aliases/{alias}/query") {
  request: HistoryRequest@v1, response: HistoryResponse@v1, error: ErrorResponse
}

// An SDK before 1.0 gives itself away by its header, or by `dataGroupingInterval`.
if matches(header("X-Kii-SDK"), #".*sv=0\.[1-9].*"#) {
  bind http("GET", "/thing-if/apps/{app}/targets/{target}/commands") {
    response: CommandList@v0
  }
  bind http("GET", "/thing-if/apps/{app}/targets/{target}/commands/{id}") {
    response: Command@v0
  }
  bind http("GET", "/thing-if/apps/{app}/targets/{target}/states") { response: State@v0 }
  bind http("POST", "/thing-if/apps/{app}/targets/{target}/triggers") {
    request: TriggerRequest@v0
  }
  bind http("GET", "/thing-if/apps/{app}/targets/{target}/triggers") { response: TriggerList@v0 }
  bind http("GET", "/thing-if/apps/{app}/targets/{target}/triggers/{id}") {
    response: Trigger@v0
  }
  bind http("PATCH", "/thing-if/apps/{app}/targets/{target}/triggers/{id}") {
    request: TriggerPatch@v0
  }
}
if has(body("dataGroupingInterval")) {
  bind http(
    "POST", "/thing-if/apps/{app}/onboardings",
    "application/vnd.kii.OnboardingWithThingIDByOwner+json"
  ) { request: OnboardByOwner@v0 }
  bind http(
    "POST", "/thing-if/apps/{app}/onboardings",
    "application/vnd.kii.OnboardingWithVendorThingIDByOwner+json"
  ) { request: OnboardVendorByOwner@v0 }
  bind http(
    "POST", "/thing-if/apps/{app}/onboardings",
    "application/vnd.kii.OnboardingEndNodeWithGatewayThingID+json"
  ) { request: OnboardEndNode@v0 }
}

bind mqtt("p/{client}/{thing-if|api}/apps/#") { publish: MQTTMessage }

// Other people's topics end in these words too, so they count only under a site.
bind mqtt("{US|JP|CN3|SG|EU|CUSTOM|us|jp|cn3|sg|eu|custom}/{app}/e/{node}/connect") {
  publish: ThingProperties
}
bind mqtt("{US|JP|CN3|SG|EU|CUSTOM|us|jp|cn3|sg|eu|custom}/{app}/e/{node}/disconnect") {
  publish: ConverterDisconnect
}
bind mqtt("{US|JP|CN3|SG|EU|CUSTOM|us|jp|cn3|sg|eu|custom}/{app}/e/{node}/states") {
  publish: State@v0
}
bind mqtt("{US|JP|CN3|SG|EU|CUSTOM|us|jp|cn3|sg|eu|custom}/{app}/e/{node}/commands") {
  publish: CommandPush
}
bind mqtt("{site}/{app}/e/{node}/traitState") { publish: State@v1 }
bind mqtt("{site}/{app}/e/{node}/traitState/{alias}") { publish: AliasState@v1 }
bind mqtt("{site}/{app}/e/{node}/commandResults") { publish: ConverterResults@v0 }
bind mqtt("{site}/{app}/e/{node}/traitCmdResults") { publish: ConverterResults@v1 }

// Conversations

/// The gateway makes up its ID, and the app hands that to the cloud. An app serves one gateway at a time.
conversation GatewayOnboarding @convention {
  GatewayTokenRequest expects GatewayTokenResponse
  OnboardByOwner or OnboardVendorByOwner or OnboardByThing or OnboardVendorByThing expects OnboardResponse or ErrorResponse {
    /// The cloud onboards the thing that was named.
    require reply.thingID == request.thingID
  }

  on GatewayOnboardingResponse or GatewayIDResponse { remember thingID }
  on OnboardByOwner if layoutPosition == gateway {
    /// The cloud is told the ID that the gateway gave.
    require thingID == last.thingID
  }
  on OnboardEndNode {
    /// A node is onboarded under the ID that its gateway gave.
    require gatewayThingID == last.thingID
    remember parent = gatewayThingID
  }
  on OnboardByOwner if layoutPosition == gateway { remember told = thingID }
  on GatewayOnboardingResponse if has(last.told) && !has(last.thingID) {
    /// The gateway gives its ID before the cloud is told of it.
    require thingID != last.told
  }
  on OnboardByOwner if layoutPosition == gateway && has(last.parent) && !has(last.told) {
    /// The cloud onboards a gateway before its nodes.
    require thingID != last.parent
  }
}

/// The cloud onboards a node, and only then is the gateway told, with the ID that the cloud gave.
/// The key is the vendor's ID of the node.
conversation NodeOnboarding per id {
  OnboardEndNode or OnboardEndNodeByVendorID expects OnboardEndNodeResponse or ErrorResponse

  state pending {
    on OnboardEndNodeResponse for request.endNodeVendorThingID -> onboarded { remember endNodeThingID }
  }
  state onboarded {
    on OnboardEndNodeResponse for request.endNodeVendorThingID { remember endNodeThingID }
    on NotifyCompletionRequest -> completed {
      /// The gateway is told the ID that the cloud gave the node.
      require thingID == last.endNodeThingID
    }
  }
  state completed {
    on NotifyCompletionRequest { require thingID == last.endNodeThingID }
    /// The cloud onboards a node before the gateway is told of it.
    on OnboardEndNodeResponse if has(last.endNodeThingID) for request.endNodeVendorThingID -> onboarded {
      remember endNodeThingID
    }
  }
}

test NodeOnboarding {
  OnboardEndNode {"gatewayThingID": "th.g", "endNodeVendorThingID": "lamp", "endNodePassword": "p", "owner": "user:u"}
  OnboardEndNodeResponse {"endNodeThingID": "th.n", "accessToken": "t"}
  NotifyCompletionRequest(id: "lamp") {"thingID": "th.n"}
}
test NodeOnboarding { NotifyCompletionRequest(id: "lamp") {"thingID": "th.n"} } fails
test GatewayOnboarding {
  GatewayOnboardingResponse {"thingID": "th.g", "vendorThingID": "g"}
  OnboardByOwner {"thingID": "th.g", "thingPassword": "p", "owner": "user:u", "layoutPosition": "gateway"}
  OnboardEndNode {"gatewayThingID": "th.g", "endNodeVendorThingID": "lamp", "endNodePassword": "p", "owner": "user:u"}
}
test GatewayOnboarding {
  OnboardByOwner {"thingID": "th.g", "thingPassword": "p", "owner": "user:u", "layoutPosition": "gateway"}
  GatewayOnboardingResponse {"thingID": "th.g", "vendorThingID": "g"}
} fails
test GatewayOnboarding {
  OnboardEndNode {"gatewayThingID": "th.g", "endNodeVendorThingID": "lamp", "endNodePassword": "p", "owner": "user:u"}
  OnboardByOwner {"thingID": "th.g", "thingPassword": "p", "owner": "user:u", "layoutPosition": "gateway"}
} fails

test CommandPush@v0 text(#"{"commandID":"c","schema":"L","schemaVersion":3,"actions":[{"dim":4}]}"#)
  == {"commandID": "c", "schema": "L", "schemaVersion": 3, "actions": [{"dim": 4}]}
test CommandPush@v1 text(#"{"commandID":"c","actions":[{"Lamp":[{"dim":4},{"lit":true}]}]}"#) == {
  "commandID": "c", "aliasActions": [{"Lamp": [{"dim": 4}, {"lit": true}]}]
}
test CommandPush@v1 text(#"{"commandID":"c","actions":[{"dim":4}]}"#) fails
test Action text(#"{"dim":4,"lit":true}"#) fails
test ActionResults@v1 text(#"{"actionResults":[{"dim":{"succeeded":true}}]}"#) == {
  "results": [{"dim": {"flat": {"succeeded": true}}}]
}
test CommandState@v0 text(#""DELIVERED""#) == "delivered"
test CommandState@v1 text(#""DELIVERED""#) fails
test LayoutPosition text(#""END_NODE""#) -> "endNode"
test Clause@v0 text(#"{"type":"not","clause":{"type":"eq","field":"lit","value":false}}"#) == {
  "not": {"clause": {"field": "lit", "value": {"flag": false}}}
}
test Clause@v1 text(#"{"type":"eq","field":"lit","value":false}"#) fails
test MQTTRequest text("PUT\r\nX-Kii-RequestID: r1\r\n\r\n{\"lit\":true}") == {
  "method": "put", "requestID": "r1", "body": {"lit": true}
}
test MQTTResponse text("204\nx-kii-requestid:r1\n\n") -> {"status": 204, "requestID": "r1"}
"""####),
("Wearable", ####"""
/// The BLE wearable of the talk "When a Wearable Meets an iPhone", with its remote maintenance.
/// No packet carries a version, so the caller states it.
protocol Wearable @conforms(Hashable) {
  versions v1, v2
  peers app, device, server
  byteOrder little
}

import APNs

/// One GATT write. v2 puts `shutdown` in the middle, which moves every later ID up by one.
binary union Command: u8 @from(app) @to(device) {
  test
  shutdown @since(v2)
  reset
  readTemp
  writeTemp { temperature: u8? @unit("°C") @convention }
}

/// One GATT notification. The talk gives no packet IDs, so the numbers are ours.
binary union Response: u8 @from(device) @to(app) {
  /// The answer to `readTemp`.
  temperature = 0x02 @convention {
    /// Since 1970.
    timestamp: u32 @unit("s") @convention
    temperature: u8 @unit("°C") @convention
  }
  /// Sent at least every ten seconds, to keep an app in the background running.
  ping = 0x81 @convention
}

/// A silent notification that has the app act on the wearable. One without `command` is not ours.
json struct RemoteCommand @from(server) @to(app) @when("command") @maxSize(4096) {
  aps: APNs.SilentAPS
  command: RemoteAction
  /// 0 means at once.
  delay: u32 @unit("s") @convention
  parameters: Parameters?
}

/// These numbers have nothing to do with the IDs of `Command`. The talk calls its list partial.
enum RemoteAction: i32 @open { ping, checkStatus, reset }

/// The talk shows a list on the wire and a dictionary in the app, so either is accepted.
json union Parameters @convention {
  list: [any]
  named: object
}

// The talk names only this characteristic, so we take it to notify too.
bind gatt("ABC00001-A0B1-FFFF-1234-1A2B3DD11002") { write: Command, notify: Response }

conversation Link {
  /// The wearable is heard at least every ten seconds, or iOS suspends the app.
  device at least every 10 s
  Command.readTemp expects Response.temperature within 5 s @convention
}

test Link {
  Response {"ping": {}}
  at 7 s Command {"readTemp": {}}
  at 8 s Response {"temperature": {"timestamp": 1700000123, "temperature": 36}}
  at 18 s Response {"ping": {}}
}
test Link { Response {"ping": {}}, at 11 s } fails
test Link { Command {"readTemp": {}}, at 6 s Response {"ping": {}} } fails

test Command hex("00") == {"test": {}}
test Command@v1 hex("02") == {"readTemp": {}}
test Command@v2 hex("02") == {"reset": {}}
test Command@v1 hex("03") == {"writeTemp": {}}
test Command@v2 hex("04 25") == {"writeTemp": {"temperature": 37}}
test Command@v1 hex("04") fails
test Response hex("02 7B F1 53 65 24") == {
  "temperature": {"timestamp": 1700000123, "temperature": 36}
}
test Response hex("81") == {"ping": {}}
test Response hex("02 50 F1 53") fails
test Response hex("81 00") fails
test RemoteCommand text(#"{"aps":{"content-available":1},"command":1,"delay":15}"#) == {
  "aps": {}, "command": "checkStatus", "delay": 15
}
test RemoteCommand text(#"{"aps":{"content-available":1},"command":9,"delay":0}"#) == {
  "aps": {}, "command": {"$unknown": 9}, "delay": 0
}
test RemoteCommand text(#"{"aps":{"content-available":1,"badge":1},"command":0,"delay":0}"#) fails
"""####),
]
