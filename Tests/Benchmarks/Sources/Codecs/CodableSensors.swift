import WirejigCedalo

// swift-format-ignore: AlwaysUseLowerCamelCase
/// A sensor message for Foundation's coders. The names are the keys on the wire.
struct CodableSensors: Codable {
  struct Linear: Codable { var LinearX, LinearY, LinearZ: Double }
  struct Position: Codable { var Longitude, Latitude, Altitude: Double }
  struct Pull: Codable { var GravityX, GravityY, GravityZ: Double }
  struct Field: Codable { var AxisX, AxisY, AxisZ: Double }
  struct Angles: Codable { var Roll, Yaw, Pitch: Double }
  struct Turn: Codable { var RotationRoll, RotationYaw, RotationPitch: Double }
  struct Height: Codable { var Pressure, Relative: Double }

  var Timestamp: Int64?
  var Proximity: Bool?
  var Battery: Int8?
  var Acceleration: Linear?
  var GPS: Position?
  var Gravity: Pull?
  var Magneticfield: Field?
  var Orientation: Angles?
  var Rotation: Turn?
  var Altitude: Height?

  var values: Cedalo.SensorValues {
    Cedalo.SensorValues(
      timestamp: Timestamp, proximity: Proximity, battery: Battery,
      acceleration: Acceleration.map { .init(x: $0.LinearX, y: $0.LinearY, z: $0.LinearZ) },
      gps: GPS.map { .init(longitude: $0.Longitude, latitude: $0.Latitude, altitude: $0.Altitude) },
      gravity: Gravity.map { .init(x: $0.GravityX, y: $0.GravityY, z: $0.GravityZ) },
      magneticField: Magneticfield.map { .init(x: $0.AxisX, y: $0.AxisY, z: $0.AxisZ) },
      orientation: Orientation.map { .init(roll: $0.Roll, yaw: $0.Yaw, pitch: $0.Pitch) },
      rotation: Rotation.map {
        .init(roll: $0.RotationRoll, yaw: $0.RotationYaw, pitch: $0.RotationPitch)
      },
      altitude: Altitude.map { .init(pressure: $0.Pressure, relative: $0.Relative) })
  }
}
