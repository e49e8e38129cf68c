/* With any amount of memory, a call gives the whole result or says that it needs more. */
#include <stdlib.h>

#include "check.h"

static const char text[] =
    "{\"text\":\"a\\nb\",\"counts\":{\"x\":1,\"y\\t\":2},\"extra\":{\"k\":[]}}";

static bool encodes_in_just_its_size(const caller_note *note) {
  bool is_right = true;
  for (size_t size = 0; size < sizeof text; size++) {
    uint8_t *buffer = malloc(size);
    wj_code code = caller_note_encode(note, buffer, size, CALLER_V1, NULL);
    is_right &= size < strlen(text) ? code == WJ_BUFFER_TOO_SMALL
                                    : code == WJ_OK && memcmp(buffer, text, size) == 0;
    free(buffer);
  }
  return is_right;
}

static void check_note(size_t size, size_t misalignment) {
  uint8_t *storage = malloc(size + misalignment);
  caller_note note;
  wj_code code =
      caller_note_decode(&note, BYTES(text), CALLER_V1, storage + misalignment, size, NULL);
  CHECK(code == WJ_OK ? size >= 2 * sizeof *note.counts.items && encodes_in_just_its_size(&note)
                      : code == WJ_OUT_OF_STORAGE && size < 100);
  free(storage);
}

/* A lack of storage is no reason to leave an element out. */
static void check_names(size_t size) {
  uint8_t *storage = malloc(size);
  caller_names names;
  wj_code code =
      caller_names_decode(&names, BYTES("\1a\1\xFF\1b\1c"), CALLER_V1, storage, size, NULL);
  CHECK(code == WJ_OK ? names.count == 3 && wj_text_is(names.items[1], "b")
                      : code == WJ_OUT_OF_STORAGE && size < 100);
  free(storage);
}

int main(void) {
  for (size_t size = 0; size <= 100; size++) {
    for (size_t misalignment = 1; misalignment <= 8; misalignment++) check_note(size, misalignment);
    check_names(size);
  }
  static const uint8_t plain[] = "{\"text\":\"ab\",\"counts\":{},\"extra\":1}";
  caller_note note;
  CHECK(caller_note_decode(&note, BYTES(plain), CALLER_V1, NULL, 0, NULL) == WJ_OK);
  CHECK(note.text.data == (const char *)plain + 9);
  return finish();
}
