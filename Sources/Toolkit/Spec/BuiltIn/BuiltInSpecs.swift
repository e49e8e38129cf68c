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
