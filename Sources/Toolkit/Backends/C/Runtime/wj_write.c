#include "wj_write.h"

#include "wj_read.h"
#include "wj_text.h"

uint8_t *wj_insert(wj_cursor *out, size_t offset, size_t count) {
  if (count == 0 || !wj_has_room(out, count)) return NULL;
  uint8_t *gap = out->data.out + offset;
  memmove(gap + count, gap, out->offset - offset);
  out->offset += count;
  return memset(gap, 0, count);
}

void wj_remove(wj_cursor *out, size_t offset, size_t count) {
  if (count == 0 || !wj_ok(out)) return;
  out->offset -= count;
  memmove(out->data.out + offset, out->data.out + offset + count, out->offset - offset);
}

static void reverse(uint8_t *bytes, size_t start, size_t end) {
  for (; start + 1 < end; start++, end--) {
    uint8_t first = bytes[start];
    bytes[start] = bytes[end - 1];
    bytes[end - 1] = first;
  }
}

void wj_rotate(wj_cursor *out, size_t start, size_t middle, size_t end) {
  if (!wj_ok(out)) return;
  reverse(out->data.out, start, middle);
  reverse(out->data.out, middle, end);
  reverse(out->data.out, start, end);
}

void wj_fill(wj_cursor *out, uint8_t byte, size_t count) {
  if (count == 0 || !wj_has_room(out, count)) return;
  memset(out->data.out + out->offset, byte, count);
  out->offset += count;
}

void wj_put_bytes(wj_cursor *out, wj_bytes bytes) {
  if (bytes.size == 0 || !wj_has_room(out, bytes.size)) return;
  memmove(out->data.out + out->offset, bytes.data, bytes.size);
  out->offset += bytes.size;
}

void wj_put_text(wj_cursor *out, wj_text text) {
  if (wj_utf8_fault(wj_utf8(text)) != WJ_NONE) wj_fail(out, WJ_INVALID_UTF8);
  wj_put_bytes(out, wj_utf8(text));
}

void wj_put_ordered(wj_cursor *out, const uint8_t *bytes, size_t count, wj_order order) {
  for (size_t index = 0; index < count; index++) {
    wj_put_u8(out, bytes[order == WJ_BIG ? index : count - 1 - index]);
  }
}

void wj_patch(wj_cursor *out, uint64_t bits, size_t offset, size_t count, wj_order order) {
  for (size_t index = 0; index < count && wj_ok(out); index++, bits >>= 8) {
    uint8_t *byte = out->data.out + offset + (order == WJ_LITTLE ? index : count - 1 - index);
    *byte = (uint8_t)(*byte | (uint8_t)bits);
  }
}

void wj_put_long(wj_cursor *out, uint64_t value, size_t count, wj_order order) {
  wj_fill(out, 0, count);
  wj_patch(out, value, out->offset - count, count, order);
}

size_t wj_patch_varint(wj_cursor *out, uint64_t value, size_t offset, wj_order order) {
  size_t last = 0;
  for (uint64_t rest = value >> 7; rest > 0; rest >>= 7) last++;
  wj_insert(out, offset, last);
  for (size_t index = 0; index <= last && wj_ok(out); index++, value >>= 7) {
    size_t place = order == WJ_LITTLE ? index : last - index;
    out->data.out[offset + place] = (uint8_t)((value & 0x7Fu) | (place < last ? 0x80u : 0));
  }
  return last;
}

void wj_put_varint(wj_cursor *out, uint64_t value, wj_order order) {
  wj_put_u8(out, 0);
  wj_patch_varint(out, value, out->offset - 1, order);
}

size_t wj_move(wj_cursor *out, size_t start, size_t offset, size_t zeros) {
  size_t size = out->offset - start;
  if (size == 0 || !wj_ok(out)) return 0;
  wj_rotate(out, offset + zeros, start, out->offset);
  wj_remove(out, offset, zeros);
  return size - zeros;
}

void wj_pad(wj_cursor *out, size_t size, size_t start, uint8_t pad) {
  wj_expect_size(out, size, start);
  wj_fill(out, pad, size - (out->offset - start));
}

void wj_align(wj_cursor *out, size_t unit, size_t start, uint8_t pad) {
  wj_fill(out, pad, (unit - (out->offset - start) % unit) % unit);
}

void wj_terminate(wj_cursor *out, wj_bytes terminator, int escape, size_t start) {
  size_t size = out->offset - start;
  wj_put_bytes(out, terminator);
  if (wj_find(wj_since(out, start), terminator, escape) != size) wj_fail(out, WJ_AMBIGUOUS_VALUE);
}

/* Its last bytes must not form a stop with the first of one that follows, either. */
void wj_expect_no(wj_cursor *out, wj_bytes stop, size_t start) {
  for (; start < out->offset; start++) {
    wj_bytes rest = wj_since(out, start);
    bool is_found = rest.size >= stop.size
                        ? wj_starts_with(rest, stop)
                        : wj_starts_with(stop, rest) &&
                              memcmp(stop.data + rest.size, stop.data, stop.size - rest.size) == 0;
    if (is_found) wj_fail(out, WJ_AMBIGUOUS_VALUE);
  }
}

void wj_expect_no_filler(wj_cursor *out, uint8_t filler, size_t start, bool may_be_empty) {
  wj_bytes bytes = wj_since(out, start);
  if (bytes.size == 0 ? !may_be_empty : bytes.data[0] == filler) wj_fail(out, WJ_AMBIGUOUS_VALUE);
}

void wj_expect_survives(wj_cursor *out, uint8_t pad, size_t start) {
  if (pad != 0 && start < out->offset) start = out->offset - 1;
  wj_expect_no(out, (wj_bytes){&pad, 1}, start);
}

wj_cursor wj_begin_part(wj_cursor *out) {
  wj_cursor outer = *out;
  out->depth = out->nesting = 0;
  return outer;
}

void wj_end_part(wj_cursor *out, const wj_cursor *outer) {
  out->depth = outer->depth;
  out->nesting = outer->nesting;
  out->carried = outer->carried;
  out->protobuf = outer->protobuf;
}
