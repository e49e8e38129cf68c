/* The memory that a decoder is lent. What is finished lies at its top. Lists grow at its bottom,
 * each above the one around it, and move up when they end, so none needs its length beforehand. */
#ifndef WJ_STORAGE_H
#define WJ_STORAGE_H

#include "wj_cursor.h"

typedef struct wj_storage {
  uint8_t *data;
  /* What is free lies between these. */
  size_t low, high;
} wj_storage;

typedef struct wj_pile {
  size_t low, start;
} wj_pile;

/* Free memory, which holds nothing for longer than one primitive. */
typedef struct wj_room {
  uint8_t *data;
  size_t size;
} wj_room;

/* What it takes to go back to before an element that may be left out. */
typedef struct wj_attempt {
  wj_cursor cursor;
  wj_storage storage;
} wj_attempt;

void wj_lend(wj_cursor *in, wj_storage *storage, void *memory, size_t size);

/* These give NULL after a fault, and for no bytes. */
uint8_t *wj_allocate_bytes(wj_cursor *in, size_t size);
void *wj_allocate(wj_cursor *in, size_t size);

wj_pile wj_begin_pile(wj_cursor *in);
void *wj_push(wj_cursor *in, size_t size);
void wj_push_bytes(wj_cursor *in, wj_bytes bytes);
size_t wj_pile_size(const wj_cursor *in, wj_pile pile);
/* Returns where all that was pushed now lies. */
void *wj_end_pile(wj_cursor *in, wj_pile pile);

/* Both are aligned for any type. */
wj_room wj_free_storage(const wj_cursor *in);
wj_room wj_free_buffer(const wj_cursor *out);

wj_attempt wj_begin_attempt(const wj_cursor *in);
/* Forgets the fault, unless that is a lack of storage. */
bool wj_undo(wj_cursor *in, const wj_attempt *attempt);

#endif
