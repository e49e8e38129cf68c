#include "wj_storage.h"

typedef struct aligned {
  char before;
  union {
    uint64_t integer;
    double real;
    void *pointer;
  } any;
} aligned;

#define ALIGNMENT offsetof(aligned, any)

/* How far an offset lies past one that suits any type. */
static size_t excess(const uint8_t *data, size_t offset) {
  return (size_t)(((uintptr_t)data + offset) % ALIGNMENT);
}

static size_t aligned_up(const uint8_t *data, size_t offset, size_t end) {
  size_t gap = (ALIGNMENT - excess(data, offset)) % ALIGNMENT;
  return gap < end - offset ? offset + gap : end;
}

static bool has_room(wj_cursor *in, size_t size) {
  if (size > in->storage->high - in->storage->low) wj_fail(in, WJ_OUT_OF_STORAGE);
  return wj_ok(in) && size > 0;
}

void wj_lend(wj_cursor *in, wj_storage *storage, void *memory, size_t size) {
  *storage = (wj_storage){memory, 0, memory == NULL ? 0 : size};
  in->storage = storage;
}

uint8_t *wj_allocate_bytes(wj_cursor *in, size_t size) {
  if (!has_room(in, size)) return NULL;
  in->storage->high -= size;
  return in->storage->data + in->storage->high;
}

void *wj_allocate(wj_cursor *in, size_t size) {
  return wj_allocate_bytes(in, size + excess(in->storage->data, in->storage->high - size));
}

wj_pile wj_begin_pile(wj_cursor *in) {
  wj_storage *storage = in->storage;
  wj_pile pile = {storage->low, aligned_up(storage->data, storage->low, storage->high)};
  storage->low = pile.start;
  return pile;
}

void *wj_push(wj_cursor *in, size_t size) {
  if (!has_room(in, size)) return NULL;
  in->storage->low += size;
  return in->storage->data + (in->storage->low - size);
}

void wj_push_bytes(wj_cursor *in, wj_bytes bytes) {
  void *place = wj_push(in, bytes.size);
  if (place != NULL) memcpy(place, bytes.data, bytes.size);
}

size_t wj_pile_size(const wj_cursor *in, wj_pile pile) { return in->storage->low - pile.start; }

void *wj_end_pile(wj_cursor *in, wj_pile pile) {
  size_t size = wj_pile_size(in, pile);
  in->storage->low = pile.low;
  void *place = size == 0 ? NULL : wj_allocate(in, size);
  return place == NULL ? NULL : memmove(place, in->storage->data + pile.start, size);
}

static wj_room room_between(uint8_t *data, size_t start, size_t end) {
  start = aligned_up(data, start, end);
  return start < end ? (wj_room){data + start, end - start} : (wj_room){NULL, 0};
}

wj_room wj_free_storage(const wj_cursor *in) {
  return room_between(in->storage->data, in->storage->low, in->storage->high);
}

wj_room wj_free_buffer(const wj_cursor *out) {
  return room_between(out->data.out, out->offset, out->end);
}

wj_attempt wj_begin_attempt(const wj_cursor *in) { return (wj_attempt){*in, *in->storage}; }

bool wj_undo(wj_cursor *in, const wj_attempt *attempt) {
  if (in->code == WJ_OUT_OF_STORAGE) return false;
  *in = attempt->cursor;
  *in->storage = attempt->storage;
  return true;
}
