// Sensor messages through simdjson's On-Demand API, with keys in any order.
#include <array>

#include "on-demand.hpp"

namespace {

using Vector = std::array<double, 3>;

inline Vector vector(json::value object, const char *x, const char *y, const char *z) {
  Vector result{};
  members(object, [&](json::raw_json_string key, json::value value) {
    if (key == x) result[0] = value;
    else if (key == y) result[1] = value;
    else if (key == z) result[2] = value;
  });
  return result;
}

struct Sensors {
  std::optional<int64_t> timestamp, battery;
  std::optional<bool> proximity;
  std::optional<Vector> acceleration, gps, gravity, field, orientation, rotation;
  std::optional<double> pressure, relative;

  // Unless all is inlined, each comparison of a key calls strlen and memcmp.
  [[gnu::flatten]] explicit Sensors(json::object object) {
    members(object, [&](json::raw_json_string key, json::value value) {
      if (key == "Timestamp") timestamp = int64_t(value);
      else if (key == "Proximity") proximity = bool(value);
      else if (key == "Battery") battery = int64_t(value);
      else if (key == "Acceleration") acceleration = vector(value, "LinearX", "LinearY", "LinearZ");
      else if (key == "GPS") gps = vector(value, "Longitude", "Latitude", "Altitude");
      else if (key == "Gravity") gravity = vector(value, "GravityX", "GravityY", "GravityZ");
      else if (key == "Magneticfield") field = vector(value, "AxisX", "AxisY", "AxisZ");
      else if (key == "Orientation") orientation = vector(value, "Roll", "Yaw", "Pitch");
      else if (key == "Rotation") rotation = vector(value, "RotationRoll", "RotationYaw", "RotationPitch");
      else if (key == "Altitude") members(value, [&](json::raw_json_string key, json::value value) {
        if (key == "Pressure") pressure = double(value);
        else if (key == "Relative") relative = double(value);
      });
    });
  }

  void add_to(Digest &digest) const {
    digest.add(timestamp), digest.add(proximity), digest.add(battery);
    for (const auto &vector : {acceleration, gps, gravity, field, orientation, rotation})
      for (double part : vector.value()) digest.add(part);
    digest.add(pressure), digest.add(relative);
  }
};

}  // namespace

uint64_t simdjson_sensors(Messages messages, bool digests) {
  return decode_each<Sensors>(messages, digests);
}
