/* Finds repeats among keys with no heap. With room for all keys it takes n log n steps, and with
 * less it goes through them once for each batch that fits. */
#ifndef WJ_REPEATS_H
#define WJ_REPEATS_H

#include "wj_storage.h"
#include "wj_tokens.h"

/* Keys lie at rising places, such as offsets or indices. */
typedef struct wj_keys {
  /* False for one that has no key, and may repeat. */
  bool (*key)(const void *context, size_t place, wj_token *key);
  /* WJ_NONE after the last. If this is NULL, the places are those below `count`. */
  size_t (*next)(const void *context, size_t place);
  const void *context;
  size_t count;
} wj_keys;

/* By key and then by place; by place alone if `keys` is NULL. */
void wj_sort(size_t *places, size_t count, const wj_keys *keys);

/* The place of the first key that equals an earlier one, or WJ_NONE. */
size_t wj_first_repeat(const wj_keys *keys, size_t first, wj_room room);

bool wj_is_unique(bool (*key)(const void *, size_t, wj_token *), const void *items, size_t count,
                  wj_room room);

/* These three make a key for wj_is_unique, and return true. */
bool wj_bytes_key(wj_token *key, const void *data, size_t size);
bool wj_integer_key(wj_token *key, uint64_t value);
bool wj_case_key(wj_token *key, size_t kind);

/* Refuses a map that has a key twice. Each entry starts with its key. */
void wj_expect_unique_keys(wj_cursor *out, const void *entries, size_t count, size_t entry_size);

#endif
