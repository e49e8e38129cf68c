/* Values that no decoder gives, and so no adapter can ask about. */
#include "check.h"

static uint8_t buffer[64], storage[256];
static wj_report report;

static wj_code encode_action(caller_action action, caller_version version) {
  return caller_action_encode(&action, buffer, sizeof buffer, version, &report);
}

static wj_code encode_window(caller_window window) {
  return caller_window_encode(&window, buffer, sizeof buffer, CALLER_V1, &report);
}

static wj_code encode_note(caller_note note) {
  return caller_note_encode(&note, buffer, sizeof buffer, CALLER_V1, &report);
}

static bool wrote(const uint8_t *bytes, size_t size) {
  return report.size == size && memcmp(buffer, bytes, size) == 0;
}

static void check_binary(void) {
  caller_action set = {CALLER_ACTION_SET, {{CALLER_MODE_BOOST, 100}}};
  CHECK(encode_action(set, CALLER_V1) == WJ_OK && wrote(BYTES("\1\7\x64")) && report.field == NULL);
  CHECK(encode_action(set, (caller_version)2) == WJ_NOT_IN_VERSION);
  set.as.set.level = 101;
  CHECK(encode_action(set, CALLER_V1) == WJ_OUT_OF_RANGE &&
        strcmp(report.field, "Action.set.level") == 0);
  set.as.set.mode = (caller_mode)2;
  CHECK(encode_action(set, CALLER_V1) == WJ_UNKNOWN_VALUE);
  CHECK(encode_action((caller_action){.kind = (caller_action_kind)3}, CALLER_V2) ==
        WJ_UNKNOWN_VALUE);
  CHECK(encode_action((caller_action){.kind = CALLER_ACTION_DIM}, CALLER_V1) == WJ_NOT_IN_VERSION);

  CHECK(encode_window((caller_window){-1, 1, WJ_TEXT("ok"), {{9}, 1}}) == WJ_OK &&
        wrote(BYTES("\xFF\xFF\1\0\2ok\1\x09")));
  CHECK(encode_window((caller_window){.low = 1}) == WJ_BROKEN_RULE);
  CHECK(encode_window((caller_window){.name = WJ_TEXT("12345")}) == WJ_OUT_OF_RANGE);
  CHECK(encode_window((caller_window){.name = WJ_TEXT("\xC3")}) == WJ_INVALID_UTF8);
  CHECK(encode_window((caller_window){.steps.count = 4}) == WJ_OUT_OF_RANGE);
  CHECK(encode_window((caller_window){.steps.count = SIZE_MAX}) == WJ_OUT_OF_RANGE);
  CHECK(WJ_TO_DOUBLE(-216, CALLER_WINDOW_LOW) == -21.6);
}

static void check_arguments(void) {
  caller_sized sized;
  CHECK(caller_sized_decode(&sized, BYTES("abc"), CALLER_V1, 2, CALLER_MODE_BOOST, NULL) == WJ_OK);
  CHECK(sized.data.size == 2 && sized.has_extra && sized.extra == 'c');
  CHECK(caller_sized_decode(&sized, BYTES("abcde"), CALLER_V1, 5, CALLER_MODE_OFF, NULL) ==
        WJ_OUT_OF_RANGE);
  CHECK(caller_sized_decode(&sized, BYTES("a"), CALLER_V1, 1, (caller_mode)2, NULL) ==
        WJ_OUT_OF_RANGE);
}

static void check_json(void) {
  const caller_note_counts_entry counts[] = {
      {WJ_TEXT("b"), 1}, {WJ_TEXT("a"), 2}, {WJ_TEXT("b"), 3}};
  caller_note note = {WJ_TEXT("\"\n"), {counts, 2}, {BYTES(" [1, 2] "), WJ_JSON}};
  CHECK(encode_note(note) == WJ_OK &&
        wrote(BYTES("{\"text\":\"\\\"\\n\",\"counts\":{\"b\":1,\"a\":2},\"extra\":[1,2]}")));
  note.extra = (wj_any){BYTES("1,\"admin\":true"), WJ_JSON};
  CHECK(encode_note(note) == WJ_TRAILING_BYTES);
  note.extra = (wj_any){BYTES("1"), WJ_CBOR};
  CHECK(encode_note(note) == WJ_WRONG_TYPE);
  note.counts.count = 3;
  CHECK(encode_note(note) == WJ_DUPLICATE_KEY);
  CHECK(encode_note((caller_note){.text = WJ_TEXT("")}) == WJ_MISSING_FIELD);

  caller_tree tree = {1, &tree};
  static uint8_t large[4096];
  CHECK(caller_tree_encode(&tree, large, sizeof large, CALLER_V1, NULL) == WJ_TOO_DEEP);
  CHECK(caller_tree_decode(&tree, BYTES("{\"child\":{\"level\":10}}"), CALLER_V1, storage,
                           sizeof storage, &report) == WJ_OUT_OF_RANGE);
  CHECK(report.offset == 18 && strcmp(report.field, "Tree.level") == 0);
}

int main(void) {
  check_binary();
  check_arguments();
  check_json();
  CHECK(CALLER_FRAME_MAX_SIZE == 11 && CALLER_FRAME_MAX_SIZE_ == 3);
  return finish();
}
