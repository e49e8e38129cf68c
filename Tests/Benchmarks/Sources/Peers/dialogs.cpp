// Dialog messages through simdjson's On-Demand API, into a struct that owns what Cedalo.Dialog owns:
// strings, lists, the image's bytes and each reply as a tree. It checks none of the spec's rules.
#include <array>
#include <charconv>
#include <vector>

#include "on-demand.hpp"

namespace {

using Text = std::optional<std::string>;

inline std::string text(json::value value) { return std::string(std::string_view(value)); }

template <size_t count> uint64_t choice(std::string_view name, const char *const (&names)[count]) {
  for (size_t index = 0; index < count; index++)
    if (name == names[index]) return index;
  abort();
}

std::string image_bytes(std::string_view uri) {
  static const auto values = [] {
    std::array<uint8_t, 256> table{};
    const char *alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (int value = 0; value < 64; value++) table[alphabet[value]] = value;
    return table;
  }();
  const std::string_view digits = uri.substr(uri.find(',') + 1);
  std::string bytes(digits.size() / 4 * 3, 0);
  for (size_t group = 0; group < digits.size() / 4; group++) {
    uint32_t bits = 0;
    for (int index = 0; index < 4; index++) bits = bits << 6 | values[uint8_t(digits[4 * group + index])];
    for (int index = 0; index < 3; index++) bytes[3 * group + index] = char(bits >> (16 - 8 * index));
  }
  bytes.resize(bytes.size() - (digits.size() - 1 - digits.find_last_not_of('=')));
  return bytes;
}

/// Any JSON value. A scalar is kept as its text.
struct Tree {
  std::string key, scalar;
  std::vector<Tree> children;

  Tree() = default;

  Tree(std::string_view key, json::value value) : key(key) {
    switch (value.type()) {
      case json::json_type::object:
        for (json::field field : value.get_object()) {
          const std::string_view name = field.unescaped_key();
          children.emplace_back(name, field.value());
        }
        break;
      case json::json_type::array:
        for (json::value element : value.get_array()) children.emplace_back("", element);
        break;
      case json::json_type::string: scalar = text(value); break;
      default: scalar = value.raw_json_token();
    }
  }

  void add_to(Digest &digest) const {
    digest.add(key), digest.add(scalar);
    for (const Tree &child : children) child.add_to(digest);
  }
};

struct Input {
  enum Kind : uint64_t { TextField, NumberField, TextView, Switch, Slider, Stepper } kind = TextField;
  std::string label, key;
  bool is_required = false, sends_instantly = false;
  Text default_text;
  std::optional<bool> default_flag;
  std::optional<double> default_number, minimum, maximum;

  explicit Input(json::object object) {
    std::optional<std::string_view> spelled;
    members(object, [&](json::raw_json_string name, json::value value) {
      if (name == "Label") label = text(value);
      else if (name == "Key") key = text(value);
      else if (name == "Type")
        kind = Kind(choice(value, {"TextField", "NumberField", "TextView", "Switch", "Slider", "Stepper"}));
      else if (name == "Required") is_required = value;
      else if (name == "InstantSender") sends_instantly = value;
      else if (name == "MinimumValue") minimum = double(value);
      else if (name == "MaximumValue") maximum = double(value);
      else if (name != "DefaultValue") return;
      else if (value.type() == json::json_type::string) spelled = std::string_view(value);
      else default_number = double(value);
    });
    if (!spelled) return;
    if (kind == Switch) default_flag = *spelled == "True";
    else if (kind == NumberField) std::from_chars(spelled->begin(), spelled->end(), default_number.emplace());
    else default_text = *spelled;
  }

  void add_to(Digest &digest) const {
    digest.add(uint64_t(kind)), digest.add(label), digest.add(key);
    digest.add(is_required), digest.add(sends_instantly);
    digest.add(default_text), digest.add(default_flag), digest.add(default_number);
    digest.add(minimum), digest.add(maximum);
  }
};

struct Option {
  std::string label;
  Text topic;
  Tree reply;

  explicit Option(json::object object) {
    members(object, [&](json::raw_json_string key, json::value value) {
      if (key == "Label") label = text(value);
      else if (key == "Topic") topic = text(value);
      else if (key == "ReplyObject") reply = Tree("", value);
    });
  }

  void add_to(Digest &digest) const { digest.add(label), digest.add(topic), reply.add_to(digest); }
};

template <class Element> void read_list(json::array array, std::vector<Element> &list) {
  list.reserve(4);
  for (json::object element : array) list.emplace_back(element);
}

struct Dialog {
  Text title, subtitle, image, comment;
  std::vector<Input> inputs;
  std::vector<Option> options;
  std::optional<uint64_t> mode, tab;
  std::optional<int64_t> delay, alert, flash;

  explicit Dialog(json::object message) {
    members(message["DialogMessage"], [&](json::raw_json_string key, json::value value) {
      if (key == "Maintitle") title = text(value);
      else if (key == "Subtitle") subtitle = text(value);
      else if (key == "Image") image = image_bytes(value);
      else if (key == "Comment") comment = text(value);
      else if (key == "InputFields") read_list(value, inputs);
      else if (key == "Options") read_list(value, options);
      else if (key == "OptionsMode") mode = choice(value, {"None", "Single", "Multiple"});
      else if (key == "SwitchToTab") tab = choice(value, {"QR", "NFC", "Camera"});
      else if (key == "SwitchDelay") delay = int64_t(value);
      else if (key == "AlertCode") alert = int64_t(value);
      else if (key == "FlashDuration") flash = int64_t(value);
    });
  }

  void add_to(Digest &digest) const {
    digest.add(title), digest.add(subtitle), digest.add(image), digest.add(comment);
    for (const Input &input : inputs) input.add_to(digest);
    for (const Option &option : options) option.add_to(digest);
    digest.add(mode), digest.add(tab), digest.add(delay), digest.add(alert), digest.add(flash);
  }
};

}  // namespace

uint64_t simdjson_dialogs(Messages messages, bool digests) {
  return decode_each<Dialog>(messages, digests);
}
