#include "wj_repeats.h"

#define SMALLEST_BATCH 16

static int compare_at(const wj_keys *keys, size_t one, size_t other) {
  wj_token left, right;
  keys->key(keys->context, one, &left);
  keys->key(keys->context, other, &right);
  return wj_compare_tokens(&left, &right);
}

static bool precedes(const wj_keys *keys, size_t one, size_t other) {
  int order = keys == NULL ? 0 : compare_at(keys, one, other);
  return order < 0 || (order == 0 && one < other);
}

/* Heapsort, which no order of the keys makes slow. */
void wj_sort(size_t *places, size_t count, const wj_keys *keys) {
  for (size_t unheaped = count / 2; count > 1;) {
    size_t parent = unheaped > 0 ? --unheaped : WJ_NONE;
    size_t sinking = places[parent == WJ_NONE ? --count : parent];
    if (parent == WJ_NONE) {
      places[count] = places[0];
      parent = 0;
    }
    for (size_t child = 2 * parent + 1; child < count; child = 2 * parent + 1) {
      if (child + 1 < count && precedes(keys, places[child], places[child + 1])) child++;
      if (!precedes(keys, sinking, places[child])) break;
      places[parent] = places[child];
      parent = child;
    }
    places[parent] = sinking;
  }
}

static size_t after(const wj_keys *keys, size_t place) {
  if (keys->next != NULL) return keys->next(keys->context, place);
  return place + 1 < keys->count ? place + 1 : WJ_NONE;
}

/* A bit that tells roughly how long a key is, or 0 for none. Each comparison reads its keys anew,
 * so a long one must not be compared with many short ones. */
static uint32_t class_of(const wj_keys *keys, size_t place) {
  wj_token key;
  if (!keys->key(keys->context, place, &key)) return 0;
  uint32_t bit = 1;
  for (size_t size = wj_token_size(&key) / 64; size > 0; size /= 4) bit <<= 1;
  return bit;
}

static bool is_among(const wj_keys *keys, size_t place, const size_t *sorted, size_t count) {
  for (size_t low = 0; low < count;) {
    size_t middle = low + (count - low) / 2;
    int order = compare_at(keys, place, sorted[middle]);
    if (order == 0) return true;
    if (order < 0) {
      count = middle;
    } else {
      low = middle + 1;
    }
  }
  return false;
}

/* Adds the classes that it meets to `classes`. */
static size_t first_repeat_in(uint32_t class_bit, const wj_keys *keys, size_t first, size_t repeat,
                              wj_room room, uint32_t *classes) {
  size_t *batch = (size_t *)(void *)room.data;
  while (first < repeat) {
    size_t count = 0;
    for (; first < repeat && count < room.size / sizeof *batch; first = after(keys, first)) {
      uint32_t own = class_of(keys, first);
      *classes |= own;
      if (own == class_bit) batch[count++] = first;
    }
    wj_sort(batch, count, keys);
    for (size_t index = 1; index < count; index++) {
      if (batch[index] < repeat && compare_at(keys, batch[index - 1], batch[index]) == 0) {
        repeat = batch[index];
      }
    }
    for (size_t later = first; later < repeat; later = after(keys, later)) {
      if (class_of(keys, later) == class_bit && is_among(keys, later, batch, count)) repeat = later;
    }
  }
  return repeat;
}

size_t wj_first_repeat(const wj_keys *keys, size_t first, wj_room room) {
  size_t few[SMALLEST_BATCH], repeat = WJ_NONE;
  if (room.size < sizeof few) room = (wj_room){(uint8_t *)few, sizeof few};
  for (uint32_t classes = 1, bit = 1; bit != 0 && bit <= classes; bit <<= 1) {
    if ((classes & bit) != 0) repeat = first_repeat_in(bit, keys, first, repeat, room, &classes);
  }
  return repeat;
}

bool wj_is_unique(bool (*key)(const void *, size_t, wj_token *), const void *items, size_t count,
                  wj_room room) {
  wj_keys keys = {key, NULL, items, count};
  return count < 2 || wj_first_repeat(&keys, 0, room) == WJ_NONE;
}

bool wj_bytes_key(wj_token *key, const void *data, size_t size) {
  wj_plain_token(key, (wj_bytes){data, size}, 0);
  return true;
}

bool wj_integer_key(wj_token *key, uint64_t value) {
  wj_bytes_key(key, NULL, 0);
  memcpy(key->head, &value, sizeof value);
  key->head_size = sizeof value;
  return true;
}

/* It is neither UTF-8 nor as long as an integer's, so no unknown case has the same. */
bool wj_case_key(wj_token *key, size_t kind) {
  wj_integer_key(key, kind);
  key->head[key->head_size++] = 0xFF;
  return true;
}

typedef struct map {
  const uint8_t *entries;
  size_t entry_size;
} map;

static bool key_of_entry(const void *context, size_t index, wj_token *key) {
  const map *all = context;
  const wj_text *text = (const void *)(all->entries + index * all->entry_size);
  return wj_bytes_key(key, text->data, text->size);
}

void wj_expect_unique_keys(wj_cursor *out, const void *entries, size_t count, size_t entry_size) {
  map all = {entries, entry_size};
  if (wj_ok(out) && !wj_is_unique(key_of_entry, &all, count, wj_free_buffer(out))) {
    wj_fail(out, WJ_DUPLICATE_KEY);
  }
}
