/* The keys of objects in JSON and of maps in CBOR, and the unions that go by them. */
#ifndef WJ_OBJECTS_H
#define WJ_OBJECTS_H

#include "wj_scan.h"

typedef struct wj_members {
  /* The key at hand, and its index in the table or WJ_NONE. */
  wj_token key;
  size_t index;
  wj_nest nest;
  const char *keys;
  /* The key to try first, which is the one after the last that was met. */
  const char *expected;
  size_t expected_index;
  /* A bit for each of the first 64 declared keys that was met. */
  uint8_t seen[8];
  /* How many other keys were met. From the second on, where the first repeat stands is known. */
  size_t others, repeat;
} wj_members;

/* The table may be NULL. */
void wj_begin_object(wj_cursor *in, wj_members *members, const char *keys);
/* Reads the next key, and refuses a repeat. */
bool wj_next_key(wj_cursor *in, wj_members *members);
/* The same, but it passes over the members that the table has. */
bool wj_next_other_key(wj_cursor *in, wj_members *members);
/* Around a reader of an object that has been read. */
void wj_reread(const wj_cursor *in, wj_cursor *again, size_t start);
bool wj_end_rereading(wj_cursor *in, const wj_cursor *again);

/* Around the value of an object that has exactly one key. */
wj_nest wj_begin_only_member(wj_cursor *in);
void wj_end_only_member(wj_cursor *in, wj_nest *object);

/* A constant in an array. */
typedef struct wj_element {
  size_t place;
  wj_constant constant;
} wj_element;

/* What a value must be to count as one case. */
typedef struct wj_shape {
  /* A bit for each wj_kind that fits, and for each key in the table that an object needs. */
  unsigned kinds;
  uint64_t keys;
  const wj_element *elements;
  size_t element_count;
} wj_shape;

/* Each gives the index of the case of the value ahead, and does not move. */
size_t wj_select_by_tag(wj_cursor *in, const char *keys, const char *names, unsigned options);
size_t wj_select_by_number(wj_cursor *in, const char *keys, const char *names, unsigned options);
size_t wj_select_by_key(wj_cursor *in, const char *names, unsigned options);
size_t wj_select_by_shape(wj_cursor *in, const char *keys, const wj_shape *shapes, size_t count);

/* Starts a reader on one value, which is no part of the message at hand. */
void wj_open_value(wj_cursor *in, wj_bytes bytes, const wj_syntax *syntax);

/* Refuses what is not one value, or one object, in this syntax. Returns its bytes. */
wj_bytes wj_expect_value(wj_cursor *out, wj_any value, const wj_syntax *syntax, bool is_object);
/* The same for kept members, whose keys may be neither declared nor repeated. Returns what stands
 * inside the object. */
wj_bytes wj_expect_undeclared(wj_cursor *out, wj_any object, const wj_syntax *syntax,
                              const char *keys, size_t *count);
size_t wj_count_members(wj_any object, const wj_syntax *syntax);

#endif
