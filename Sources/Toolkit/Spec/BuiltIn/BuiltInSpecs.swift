// Generated from Specs/ by .ci/embed-specs. Do not edit.
// swift-format-ignore-file

let builtInSpecs: [(name: String, text: String)] = [
("APNs", ####"""
/// The Apple Push Notification service: what a provider sends, and what it hears back.
protocol APNs {
  peers provider, service
}

/// A notification. The app's own keys stand beside `aps`, and are kept.
json struct Payload @from(provider) @open(quiet) @maxSize(4096) {
  aps: APS
}

/// A VoIP notification, which may be larger than others.
json struct VoIPPayload @from(provider) @open(quiet) @maxSize(5120) {
  include Payload
}

/// A background notification: it wakes the app and shows nothing.
json struct SilentPayload @from(provider) @open(quiet) @maxSize(4096) {
  aps: SilentAPS
}

/// The keys that the system reads. Apple adds more over time, so unknown ones are kept.
json struct APS @open {
  alert: Alert?
  /// The number on the app's icon. That it is not negative is our own rule.
  badge: i64? @range(0...) @convention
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
  relevanceScore: f64? @key("relevance-score") @range(0...1)
  urlArguments: [string]? @key("url-args")
  /// This and the fields after it are for Live Activities.
  event: ActivityEvent?
  timestamp: i64?
  staleDate: i64? @key("stale-date")
  dismissalDate: i64? @key("dismissal-date")
  contentState: object? @key("content-state")
  attributes: object?
  attributesType: string? @key("attributes-type")
}

/// The `aps` of a background notification, which must not alert, sound or badge.
json struct SilentAPS @open @forbid("alert", "badge", "sound") {
  contentAvailable: u8 = 1 @key("content-available")
}

json union Alert {
  /// The body alone.
  text: string
  content: AlertContent
}

json struct AlertContent @open {
  title: string?
  subtitle: string?
  body: string?
  launchImage: string? @key("launch-image")
  titleKey: string? @key("title-loc-key")
  titleArguments: [string]? @key("title-loc-args")
  subtitleKey: string? @key("subtitle-loc-key")
  subtitleArguments: [string]? @key("subtitle-loc-args")
  bodyKey: string? @key("loc-key")
  bodyArguments: [string]? @key("loc-args")
  actionKey: string? @key("action-loc-key")
  action: string?
}

json union Sound {
  /// A file's name, or `default`.
  named: string
  critical: CriticalSound
}

json struct CriticalSound {
  critical: u8 = 1
  name: string
  volume: f64 @range(0...1)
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
  serviceUnavailable = "ServiceUnavailable"
  shutdown = "Shutdown"
}

bind http("POST", "/3/device/{token}") { request: Payload, error: ErrorResponse }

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
test SilentPayload text(#"{"aps":{"content-available":1}}"#) == {"aps": {}}
test SilentPayload text(#"{"aps":{"content-available":1,"badge":1}}"#) fails
test ErrorResponse text(#"{"reason":"Unregistered","timestamp":1700000123456}"#) == {
  "reason": "unregistered", "timestamp": 1700000123456
}
"""####),
("BLE", ####"""
/// Bluetooth Low Energy: ATT, advertising data, two beacon formats and six SIG characteristics.
protocol BLE {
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
  readMultipleVariableResponse { values: [AttributeValue @sizePrefix(u16)] }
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

/// An application defines its own from 0x80 to 0x9F.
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
test ATT hex("1B 12 00 06 48") == {"notification": {"handle": 18, "value": "0648"}}
test ATT hex("D2 12 00 01 000102030405060708090A0B") == {
  "signedWriteCommand": {"handle": 18, "value": "01", "signature": "000102030405060708090a0b"}
}

// Advertising

/// An advertisement, a scan response, or both joined. Zeros between structures are padding.
binary struct AdvertisingData @from(advertiser) {
  structures: [AdvertisingStructure @sizePrefix(u8)] @filler(0)
}

/// A type and its data, without the length before them.
binary union AdvertisingStructure: u8 @open {
  flags = 0x01 @open {
    bits u8 @lsbFirst {
      limitedDiscoverable: bool
      generalDiscoverable: bool
      classicNotSupported: bool
      simultaneousClassic: bool
      _: u4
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
  /// Null stands for no limit.
  connectionInterval = 0x12 {
    minimum: u16 @scale(1.25) @unit("ms") @missing(0xFFFF)
    maximum: u16 @scale(1.25) @unit("ms") @missing(0xFFFF)
  }
  solicitedServices16 = 0x14: [u16]
  solicitedServices128: [uuid]
  serviceData16: ServiceData
  appearance = 0x19: u16
  advertisingInterval: u16 @scale(0.625) @unit("ms")
  solicitedServices32 = 0x1F: [u32]
  serviceData32 { service: u32, data: bytes }
  serviceData128 { service: uuid, data: bytes }
  manufacturerData = 0xFF: ManufacturerData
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
test AdvertisingData hex("02 01 06 05 09 41 42") fails

/// Apple's manufacturer data, after the company. What starts otherwise is no damaged iBeacon.
binary union AppleData @ordered {
  iBeacon: iBeacon
  other: bytes
}

/// After the company, as Android hands it over.
binary struct iBeacon @bigEndian @from(advertiser) {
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
  uid {
    bits u4 { reserved: u4 = 0 }
    power: EddystonePower
    namespace: bytes @size(10)
    instance: bytes @size(6)
    // Some beacons leave these zeros off.
    _: u16?
  }
  url {
    bits u4 { reserved: u4 = 0 }
    power: EddystonePower
    scheme: URLScheme
    /// U+0000 to U+0006 stand for .com/ .org/ .edu/ .net/ .info/ .biz/ .gov/, and U+0007 to U+000D
    /// for the same without the slash.
    address: string @length(1...17) @pattern(#"[\x00-\x0d!-~]*"#)
  }
  /// Telemetry that is not encrypted.
  tlm {
    bits u4 { reserved: u4 = 0 }
    version: u8 = 0
    battery: u16 @unit("mV") @missing(0)
    temperature: i16 @scale(1/256) @unit("°C") @missing(-32768)
    frameCount: u32
    uptime: u32 @scale(0.1) @unit("s")
  }
  eid {
    bits u4 { reserved: u4 = 0 }
    power: EddystonePower
    identifier: bytes @size(8)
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
  "iBeacon": {"uuid": "00112233-4455-6677-8899-aabbccddeeff", "major": 1, "minor": 258, "power": -59}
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
  /// Null when the phone does not know, which it writes as -100.
  battery: i8? @key("Battery") @range(0...100) @missing(-100) @unit("%") @convention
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
  /// A JPEG.
  image: dataURI @key("Picture")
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
test Message text(#"{"Battery":-100}"#) == {"sensorValues": {"battery": null}}
test Message text(#"{"Battery":-1}"#) fails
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

/// A control packet. 3.1 ignores the header flags that a type does not use; later versions fix them.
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
    bits u4 { duplicate: bool, qos: u2 @range(0...2), retain: bool }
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
    /// Absent means `normal`.
    reason: DisconnectReason? @since(v5)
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
    /// Absent means `success`.
    reason: AuthReason?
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
    bridge: bool @convention
    level: u7 = 3 @removed(v3_1_1)
    level: u7 = 4 @since(v3_1_1)
  }
  level: u8 = 5 @since(v5)
  bits u8 @msbFirst {
    hasUserName: bool
    hasPassword: bool
    willRetain: bool
    willQoS: u2 @range(0...2)
    hasWill: bool
    /// Clean Session, before 5.0.
    cleanStart: bool
    reserved: u1 = 0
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
  password: Binary? if hasPassword @removed(v3_1_1)
  userName: Text if hasUserName @since(v3_1_1)
  password: Binary if hasPassword @since(v3_1_1)

  /// With no will, the will's QoS and retain flag are 0.
  require has(willTopic) || willQoS == 0 && !willRetain
  /// Before 5.0, a password needs a user name.
  require !has(password) || has(userName) @removed(v5)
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
  /// Absent means `success`.
  reason: PublishReason? @since(v5)
  properties: [AckProperty]? @sizePrefix(VariableInteger) @since(v5)
  /// Only user properties may repeat.
  require unique(properties, except: userProperty) @since(v5)
}

/// PUBREL and PUBCOMP.
binary struct Release {
  packetID: PacketID
  /// Absent means `success`.
  reason: ReleaseReason? @since(v5)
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
  authenticationData = 0x16: Binary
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
test Packet@v3_1_1 hex("10 19 0004 4D515454 84 CC 003C 0001 61 0001 77 0001 00 0001 75 0001 70") == {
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
("Wearable", ####"""
/// The BLE wearable of the talk "When a Wearable Meets an iPhone", with its remote maintenance.
/// No packet carries a version, so the caller states it.
protocol Wearable {
  versions v1, v2
  peers app, device, server
  byteOrder little
}

import APNs

/// One GATT write. v2 puts `shutdown` in the middle, which moves every later ID up by one.
binary union Command: u8 @from(app) {
  test
  shutdown @since(v2)
  reset
  readTemp
  writeTemp { temperature: u8? @unit("°C") @convention }
}

/// One GATT notification. The talk gives no packet IDs, so the numbers are ours.
binary union Response: u8 @from(device) {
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
json struct RemoteCommand @from(server) @when("command") @maxSize(4096) {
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
test RemoteCommand text(#"{"aps":{"content-available":1,"alert":"Hi"},"command":0,"delay":0}"#) fails
"""####),
]
