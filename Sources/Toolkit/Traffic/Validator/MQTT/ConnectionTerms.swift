import WirejigCapture
import WirejigCore
import WirejigMQTT

/// What CONNECT and CONNACK have settled, and the rules that follow from it.
final class ConnectionTerms {
  @exclusivity(unchecked) private(set) var isCleanStart = true
  /// Packets of an earlier connection may be answered or sent again.
  @exclusivity(unchecked) private(set) var mayResume = false
  /// In seconds.
  @exclusivity(unchecked) private(set) var keepAlive = 0
  /// Whether ``check(_:size:from:)`` can find fault with a PUBLISH.
  @exclusivity(unchecked) private(set) var limitsPublishing = false
  /// The client did not wait for CONNACK, so it may not yet know the server's limits.
  @exclusivity(unchecked) var isClientEager = false

  @exclusivity(unchecked) private var frames = (
    connect: InputPlace(number: 0), accept: InputPlace?.none
  )
  @exclusivity(unchecked) private var connectID = (isEmpty: false, isOptional: false)
  @exclusivity(unchecked) private var will: (qos: MQTT.QoS, isRetained: Bool)?
  @exclusivity(unchecked) private var method: [UInt8]?
  @exclusivity(unchecked) private var hasSessionExpiry = false
  @exclusivity(unchecked) private var wants = (responseInformation: false, problemInformation: true)
  /// What the client takes, and what the server does.
  @exclusivity(unchecked) private var largest = (client: Int.max, server: Int.max)
  @exclusivity(unchecked) private var window = (client: 65_535, server: 65_535)
  @exclusivity(unchecked) private var highestQoS: UInt8 = 2
  @exclusivity(unchecked) private var offers = (
    retain: true, wildcards: true, identifiers: true, sharing: true
  )

  func take(_ connect: MQTT.Connect.View, at place: InputPlace) {
    let (properties, id) = (connect.properties, connect.clientID.utf8)
    (isCleanStart, mayResume, keepAlive, frames.connect) = (
      connect.isCleanStart, !connect.isCleanStart, Int(connect.keepAlive), place
    )
    connectID = (
      id.isEmpty, !(1...23).contains(id.count) || !id.allSatisfy { $0.isLetter || $0.isDigit }
    )
    will = connect.will.map { ($0.qos, $0.isRetained) }
    guard !properties.isEmpty else { return }
    method = properties[.authenticationMethod].map { Array($0.utf8) }
    hasSessionExpiry = properties[.sessionExpiryInterval] ?? 0 > 0
    wants = (
      properties[.requestResponseInformation] ?? false,
      properties[.requestProblemInformation] ?? true
    )
    largest.client = properties[.maximumPacketSize].map { Int($0) } ?? .max
    window.client = Int(properties[.receiveMaximum] ?? .max)
    limitsPublishing = largest.client < .max
  }

  func take(_ answer: MQTT.ConnectAck.View, _ version: MQTT.Version, at place: InputPlace)
    -> ConnectionFault?
  {
    let properties = answer.properties
    // 3.1 has no flag that says whether the session was resumed.
    if version != .v3_1 { mayResume = answer.isSessionPresent }
    frames.accept = place
    if !properties.isEmpty { take(limits: properties) }
    guard answer.reason.isFailure else { return check(acceptance: answer, version) }
    guard answer.reason == .invalidClientID, connectID.isOptional else { return nil }
    return ConnectionFault(
      .outOfRange, "connectAck.reason",
      "the client identifier was refused; a server need only take 1 to 23 letters and digits",
      "3.1.3-5", isWarning: true)
  }

  private func take(limits properties: MQTT.ViewList<MQTT.Property.View>) {
    keepAlive = properties[.serverKeepAlive].map { Int($0) } ?? keepAlive

    largest.server = properties[.maximumPacketSize].map { Int($0) } ?? .max
    (window.server, highestQoS) = (
      Int(properties[.receiveMaximum] ?? .max), properties[.maximumQoS] ?? 2
    )
    offers = (
      properties[.retainAvailable] ?? true, properties[.wildcardSubscriptionAvailable] ?? true,
      properties[.subscriptionIDAvailable] ?? true, properties[.sharedSubscriptionAvailable] ?? true
    )
    limitsPublishing =
      min(largest.client, largest.server) < .max || highestQoS < 2 || !offers.retain
  }

  private func check(acceptance answer: MQTT.ConnectAck.View, _ version: MQTT.Version)
    -> ConnectionFault?
  {
    func fault(
      _ text: String, _ old: String, _ new: String? = nil, path: String = "connectAck.properties"
    ) -> ConnectionFault {
      ConnectionFault(
        .conflictingFields, path, "\(text) CONNECT in \(frames.connect.phrase)", old, new)
    }
    if answer.isSessionPresent, isCleanStart, version != .v3_1 {
      return fault(
        "a session is present, after a clean start by", "3.2.2-1", "3.2.2-2",
        path: "connectAck.isSessionPresent")
    }
    guard version == .v5 else { return nil }
    if connectID.isEmpty, answer.properties[.assignedClientID] == nil {
      return fault("no client identifier is assigned for the empty one of", "3.2.2-16")
    }
    if !wants.responseInformation, answer.properties[.responseInformation] != nil {
      return fault("response information was not asked for by", "3.1.2-28")
    }
    if will?.qos.rawValue ?? 0 > highestQoS {
      return fault("the maximum QoS is below that of the will in the accepted", "3.2.2-12")
    }
    if will?.isRetained == true, !offers.retain {
      return fault("nothing can be retained, yet so is the will in the accepted", "3.2.2-13")
    }
    return nil
  }

  /// - Parameter count: How many packets with QoS 1 or 2 the sender now has in flight.
  func check(inFlight count: Int, from role: Role) -> ConnectionFault? {
    let most = role == .server ? window.client : isClientEager ? .max : window.server
    guard count > most else { return nil }
    // Mosquitto 2.0 overruns it with what it has queued, so a server gets one warning.
    if role == .server { window.client = 65_535 }
    let source =
      role == .server
      ? "CONNECT in \(frames.connect.phrase)" : "CONNACK in \(frames.accept?.phrase ?? "")"
    return ConnectionFault(
      .outOfRange, "publish",
      "\(count) packets are in flight, above the receive maximum of \(most) from \(source)",
      role == .client ? "3.3.4-7" : "3.3.4-9", isWarning: role == .server)
  }

  var limitsFlights: Bool { min(window.client, window.server) < 65_535 }

  /// The rules of 5.0.
  func check(_ view: MQTT.Packet.View, size: Int, from role: Role) -> ConnectionFault? {
    if let fault = checkAuthentication(view, from: role) { return fault }
    guard role == .client else {
      if size > largest.client {
        return excess(size, largest.client, "CONNECT in \(frames.connect.phrase)", view, "3.1.2-24")
      }
      guard !wants.problemInformation, view.type != .connectAck, let properties = view.properties,
        properties.contains(where: { [0x1F, 0x26].contains($0.id.rawValue) })
      else { return nil }
      return ConnectionFault(
        .conflictingFields, "\(view.type.name).properties",
        "CONNECT in \(frames.connect.phrase) declined reason strings and user properties",
        "3.1.2-29")
    }
    if case .disconnect(let status) = view, !hasSessionExpiry,
      status.properties[.sessionExpiryInterval] ?? 0 > 0
    {
      return ConnectionFault(
        .conflictingFields, "disconnect.properties",
        "a session expiry is set, although CONNECT had none", "§3.14.2.2.2")
    }
    guard !isClientEager else { return nil }
    if size > largest.server {
      return excess(
        size, largest.server, "CONNACK in \(frames.accept?.phrase ?? "")", view, "3.2.2-15")
    }
    func barred(_ what: String, _ path: String, _ clause: String) -> ConnectionFault {
      ConnectionFault(
        .outOfRange, path, "CONNACK in \(frames.accept?.phrase ?? "") allows no \(what)", clause)
    }
    switch view {
    case .publish(let publish) where publish.qos.rawValue > highestQoS:
      return barred("QoS above \(highestQoS)", "publish.qos", "3.2.2-11")
    case .publish(let publish) where publish.isRetained && !offers.retain:
      return barred("retained messages", "publish.isRetained", "3.2.2-14")
    case .subscribe(let request):
      if !offers.identifiers, request.properties[.subscriptionID] != nil {
        return barred("subscription identifiers", "subscribe.properties", "§3.2.2.3.12")
      }
      for filter in request.subscriptions.map(\.filter.utf8) {
        if !offers.wildcards, filter.contains(where: "+#".utf8.contains) {
          return barred("wildcards", "subscribe.subscriptions", "§3.2.2.3.11")
        }
        if !offers.sharing, filter.starts(with: "$share/".utf8) {
          return barred("shared subscriptions", "subscribe.subscriptions", "§3.2.2.3.13")
        }
      }
      return nil
    default: return nil
    }
  }

  private func excess(
    _ size: Int, _ most: Int, _ source: String, _ view: MQTT.Packet.View, _ clause: String
  ) -> ConnectionFault {
    ConnectionFault(
      .tooLarge, view.type.name,
      "\(size) bytes are above the maximum packet size of \(most) from \(source)", clause)
  }

  private func checkAuthentication(_ view: MQTT.Packet.View, from role: Role) -> ConnectionFault? {
    if method != nil, frames.accept == nil, role == .client,
      ![.connect, .auth, .disconnect].contains(view.type)
    {
      return ConnectionFault(
        .outOfOrder, view.type.name,
        "CONNECT in \(frames.connect.phrase) named an authentication method, so this must wait for CONNACK",
        "3.1.2-30")
    }
    let isAcceptance =
      if case .connectAck(let answer) = view { !answer.reason.isFailure } else { false }
    guard view.type == .auth || isAcceptance else { return nil }
    let (named, path) = (
      view.properties?[.authenticationMethod].map { Array($0.utf8) }, "\(view.type.name).properties"
    )
    guard method != nil else {
      guard view.type == .auth || named != nil else { return nil }
      return ConnectionFault(
        .outOfOrder, path, "CONNECT in \(frames.connect.phrase) named no authentication method",
        role == .client ? "4.12.0-7" : "4.12.0-6")
    }
    // An AUTH that only reports success may leave out all its properties.
    guard named != method, named != nil || isAcceptance || view.properties?.isEmpty == false else {
      return nil
    }
    let isAgain = role == .client && frames.accept != nil
    return ConnectionFault(
      .conflictingFields, path,
      "the authentication method is not that of CONNECT in \(frames.connect.phrase)",
      isAgain ? "4.12.1-1" : "4.12.0-5")
  }
}
