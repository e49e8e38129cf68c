#include "wj_read.h"

#include "wj_text.h"

uint64_t wj_join(wj_bytes bytes, wj_order order) {
  uint64_t value = 0;
  for (size_t index = 0; index < bytes.size; index++) {
    value = value << 8 | bytes.data[order == WJ_BIG ? index : bytes.size - 1 - index];
  }
  return value;
}

uint64_t wj_get_long(wj_cursor *in, size_t count, wj_order order) {
  return wj_join(wj_get_bytes(in, count), order);
}

uint64_t wj_get_varint(wj_cursor *in, unsigned width, wj_order order, bool is_minimal) {
  size_t start = in->offset;
  uint64_t value = 0;
  unsigned taken = 0;
  uint32_t byte;
  do {
    byte = wj_get_u8(in);
    uint32_t group = byte & 0x7Fu;
    bool overflows;
    if (order == WJ_LITTLE) {
      overflows = width - taken < 7 && group >> (width - taken) != 0;
      value |= (uint64_t)group << taken;
    } else {
      overflows = width < 7 ? group >> width != 0 : value >> (width - 7) != 0;
      value = value << 7 | group;
    }
    taken += 7;
    if (overflows || (byte >= 0x80 && taken >= width)) wj_fail_at(in, WJ_OUT_OF_RANGE, start);
  } while (byte >= 0x80 && wj_ok(in));
  if (is_minimal && taken > 7 && value >> (taken - 7) == 0)
    wj_fail_at(in, WJ_INVALID_FORMAT, start);
  return wj_ok(in) ? value : 0;
}

wj_bytes wj_get_bytes(wj_cursor *in, size_t count) {
  size_t start = in->offset;
  wj_skip(in, count);
  return wj_since(in, start);
}

wj_text wj_get_text(wj_cursor *in) {
  size_t fault = wj_utf8_fault(wj_ahead(in));
  if (fault != WJ_NONE) wj_fail_at(in, WJ_INVALID_UTF8, in->offset + fault);
  return wj_as_text(wj_get_rest(in));
}

static void get_ordered(wj_cursor *in, uint8_t *into, size_t count, wj_order order) {
  wj_bytes bytes = wj_get_bytes(in, count);
  for (size_t index = 0; index < count; index++) {
    into[order == WJ_BIG ? index : count - 1 - index] = index < bytes.size ? bytes.data[index] : 0;
  }
}

wj_uuid wj_get_uuid(wj_cursor *in, wj_order order) {
  wj_uuid uuid;
  get_ordered(in, uuid.bytes, sizeof uuid.bytes, order);
  return uuid;
}

wj_address wj_get_address(wj_cursor *in, wj_order order) {
  wj_address address;
  get_ordered(in, address.bytes, sizeof address.bytes, order);
  return address;
}

void wj_skip_filler(wj_cursor *in, uint8_t filler) {
  while (wj_remaining(in) > 0 && in->data.in[in->offset] == filler) in->offset++;
}

void wj_skip_padding(wj_cursor *in, size_t size, size_t start) {
  wj_expect_size(in, size, start);
  wj_skip(in, size - (in->offset - start));
}

void wj_skip_alignment(wj_cursor *in, size_t unit, size_t start) {
  wj_skip(in, (unit - (in->offset - start) % unit) % unit);
}

void wj_expect(wj_cursor *in, wj_bytes constant) {
  size_t start = in->offset;
  if (!wj_same_bytes(wj_get_bytes(in, constant.size), constant)) {
    wj_fail_at(in, WJ_WRONG_CONSTANT, start);
  }
}

wj_limit wj_narrow(wj_cursor *in, size_t count) {
  wj_limit outer = {in->end, in->is_measured};
  if (wj_require(in, count)) {
    in->end = in->offset + count;
    in->is_measured = true;
  }
  return outer;
}

wj_limit wj_narrow_from(wj_cursor *in, size_t count, size_t start) {
  if (count < in->offset - start) wj_fail(in, WJ_LENGTH_MISMATCH);
  return wj_narrow(in, count - (in->offset - start));
}

wj_limit wj_narrow_leaving(wj_cursor *in, size_t count) {
  wj_limit outer = {in->end, in->is_measured};
  if (wj_require(in, count)) in->end -= count;
  return outer;
}

size_t wj_find(wj_bytes bytes, wj_bytes wanted, int escape) {
  for (size_t offset = 0; offset < bytes.size; offset += bytes.data[offset] == escape ? 2 : 1) {
    wj_bytes rest = {bytes.data + offset, bytes.size - offset};
    if (rest.data[0] == wanted.data[0] && wj_starts_with(rest, wanted)) return offset;
  }
  return WJ_NONE;
}

wj_limit wj_narrow_before(wj_cursor *in, wj_bytes terminator, int escape) {
  return wj_narrow(in, wj_find(wj_ahead(in), terminator, escape));
}

wj_limit wj_narrow_up_to(wj_cursor *in, wj_bytes stop) {
  size_t count = wj_find(wj_ahead(in), stop, -1);
  return wj_narrow(in, count == WJ_NONE ? wj_remaining(in) : count);
}

/* Zero ends the text whatever follows, and any other byte is trimmed from the end. */
wj_limit wj_narrow_trimming(wj_cursor *in, uint8_t pad) {
  if (pad == 0) return wj_narrow_up_to(in, (wj_bytes){&pad, 1});
  wj_bytes text = wj_ahead(in);
  while (text.size > 0 && text.data[text.size - 1] == pad) text.size--;
  return wj_narrow(in, text.size);
}

void wj_widen(wj_cursor *in, wj_limit outer) {
  wj_expect_end(in);
  if (!wj_ok(in)) return;
  in->end = outer.end;
  in->is_measured = outer.is_measured;
}
