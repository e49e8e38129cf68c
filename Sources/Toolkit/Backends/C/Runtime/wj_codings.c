#include "wj_codings.h"

#include "wj_floats.h"
#include "wj_read.h"
#include "wj_storage.h"
#include "wj_text.h"
#include "wj_write.h"

static void give(wj_content *content, uint32_t byte, size_t source) {
  if (content->size < content->capacity) content->data[content->size] = (uint8_t)byte;
  if (content->size++ == content->wanted) content->source = source;
}

static void give_rest(wj_cursor *wire, wj_content *content) {
  for (; wj_remaining(wire) > 0; wire->offset++) give(content, wj_peek(wire), wire->offset);
}

static size_t index_of(const uint8_t *bytes, size_t count, uint32_t byte) {
  size_t index = 0;
  while (index < count && bytes[index] != byte) index++;
  return index;
}

static void expect_groups(wj_cursor *wire, size_t size) {
  if (wj_remaining(wire) % size != 0) wj_fail(wire, WJ_LENGTH_MISMATCH);
}

/* The byte that may stand before these and leave a signed integer as it is. */
static uint8_t sign_of(wj_bytes bytes) {
  return bytes.size > 0 && bytes.data[0] >= 0x80 ? 0xFF : 0;
}

void wj_decode_escaped(wj_cursor *wire, const wj_coding *coding, wj_content *content) {
  size_t count = coding->bytes.size;
  while (wj_remaining(wire) > 0) {
    size_t source = wire->offset;
    uint32_t byte = wj_get_u8(wire);
    if (byte != coding->escape) {
      if (index_of(coding->bytes.data, count, byte) < count) wj_refuse(wire, WJ_INVALID_FORMAT, 1);
    } else if (wj_remaining(wire) == 0) {
      wj_fail(wire, WJ_INVALID_FORMAT);
    } else if (coding->flip >= 0) {
      byte = wj_get_u8(wire) ^ (uint32_t)coding->flip;
    } else {
      size_t index = index_of(coding->codes, count, wj_get_u8(wire));
      byte = index < count ? coding->bytes.data[index] : wj_refuse(wire, WJ_INVALID_FORMAT, 1);
    }
    give(content, byte, source);
  }
}

void wj_decode_cobs(wj_cursor *wire, const wj_coding *coding, wj_content *content) {
  (void)coding;
  do {
    size_t code = wj_remaining(wire) > 0 ? wj_peek(wire) : 0;
    if (code == 0 || code > wj_remaining(wire)) wj_fail(wire, WJ_INVALID_FORMAT);
    wj_skip(wire, 1);
    for (size_t index = 1; index < code && wj_ok(wire); index++) {
      if (wj_peek(wire) == 0) wj_fail(wire, WJ_INVALID_FORMAT);
      give(content, wj_peek(wire), wire->offset);
      wj_skip(wire, 1);
    }
    if (wj_remaining(wire) > 0 && code < 255) give(content, 0, wire->offset);
  } while (wj_remaining(wire) > 0);
}

static uint32_t base64_value(uint32_t digit) {
  if (digit >= 'A' && digit <= 'Z') return digit - 'A';
  if (digit >= 'a' && digit <= 'z') return digit - 'a' + 26;
  if (digit >= '0' && digit <= '9') return digit - '0' + 52;
  return digit == '+' ? 62 : digit == '/' ? 63 : 64;
}

static uint32_t base64_digit(uint32_t value) {
  if (value < 52) return value < 26 ? 'A' + value : 'a' + value - 26;
  return value < 62 ? '0' + value - 52 : value == 62 ? (uint32_t)'+' : (uint32_t)'/';
}

void wj_decode_base64(wj_cursor *wire, const wj_coding *coding, wj_content *content) {
  (void)coding;
  expect_groups(wire, 4);
  wj_bytes digits = wj_ahead(wire);
  size_t padding = 0;
  while (padding < 2 && padding < digits.size && digits.data[digits.size - 1 - padding] == '=') {
    padding++;
  }
  uint32_t bits = 0;
  for (unsigned place = 0; wj_remaining(wire) > padding; place = (place + 1) % 4) {
    uint32_t value = base64_value(wj_get_u8(wire));
    if (value == 64) wj_refuse(wire, WJ_INVALID_FORMAT, 1);
    bits = bits << 6 | value;
    if (place > 0) give(content, bits >> (6 - 2 * place), wire->offset - 2);
  }
  wj_get_rest(wire);
}

void wj_decode_hex(wj_cursor *wire, const wj_coding *coding, wj_content *content) {
  (void)coding;
  expect_groups(wire, 2);
  uint32_t bits = 0;
  while (wj_remaining(wire) > 0) {
    uint8_t value = wj_hex_value((uint8_t)wj_get_u8(wire));
    if (value == 16) wj_refuse(wire, WJ_INVALID_FORMAT, 1);
    bits = bits << 4 | value;
    if (wj_remaining(wire) % 2 == 0) give(content, bits, wire->offset - 2);
  }
}

void wj_decode_trimmed_zeros(wj_cursor *wire, const wj_coding *coding, wj_content *content) {
  size_t sent = wj_remaining(wire);
  if (coding->order == WJ_LITTLE) give_rest(wire, content);
  for (; sent < wj_size(coding->size); sent++) give(content, 0, wire->offset);
  give_rest(wire, content);
}

void wj_decode_trimmed_sign(wj_cursor *wire, const wj_coding *coding, wj_content *content) {
  for (size_t sent = wj_remaining(wire); sent < wj_size(coding->size); sent++) {
    give(content, sign_of(wj_ahead(wire)), wire->offset);
  }
  give_rest(wire, content);
}

void wj_decode_shuffled(wj_cursor *wire, const wj_coding *coding, wj_content *content) {
  size_t size = coding->bytes.size;
  expect_groups(wire, size);
  for (; wj_remaining(wire) > 0; wire->offset += size) {
    for (uint32_t place = 0; place < size; place++) {
      size_t source = wire->offset + index_of(coding->bytes.data, size, place);
      give(content, wire->data.in[source], source);
    }
  }
}

void wj_decode_half(wj_cursor *wire, const wj_coding *coding, wj_content *content) {
  size_t source = wire->offset;
  uint32_t bits = (uint32_t)wj_resize_float(wj_get_long(wire, 2, coding->order), 16, 32);
  for (unsigned place = 0; place < 4; place++) give(content, bits >> (24 - 8 * place), source);
}

/* Decodes what is ahead without moving the reader. Returns the size of the content. */
static size_t look(wj_cursor *in, wj_decoder *decode, const wj_coding *coding,
                   wj_content *content) {
  wj_cursor wire = *in;
  decode(&wire, coding, content);
  if (!wj_ok(&wire)) wj_fail_at(in, (wj_code)wire.code, wire.offset);
  return wj_ok(in) ? content->size : 0;
}

static wj_bytes into_storage(wj_cursor *in, wj_decoder *decode, const wj_coding *coding) {
  wj_content counted = {NULL, 0, 0, WJ_NONE, 0};
  size_t size = look(in, decode, coding, &counted);
  wj_content content = {wj_allocate_bytes(in, size), size, 0, WJ_NONE, 0};
  return (wj_bytes){content.data, content.data == NULL ? 0 : look(in, decode, coding, &content)};
}

void wj_enter_scratch(wj_cursor *in, wj_cursor *inner, wj_decoder *decode, const wj_coding *coding,
                      uint8_t scratch[WJ_SCRATCH_SIZE]) {
  wj_content content = {scratch, WJ_SCRATCH_SIZE, 0, WJ_NONE, 0};
  size_t size = look(in, decode, coding, &content);
  wj_enter(in, inner, (wj_bytes){scratch, size < WJ_SCRATCH_SIZE ? size : WJ_SCRATCH_SIZE});
  inner->is_measured = true;
}

void wj_enter_coded(wj_cursor *in, wj_cursor *inner, wj_decoder *decode, const wj_coding *coding) {
  wj_enter(in, inner, into_storage(in, decode, coding));
  inner->is_measured = true;
}

bool wj_leave_coded(wj_cursor *in, wj_cursor *inner, wj_decoder *decode, const wj_coding *coding) {
  wj_expect_end(inner);
  if (wj_ok(in) && !wj_ok(inner)) {
    wj_content content = {NULL, 0, 0, inner->offset, in->end};
    look(in, decode, coding, &content);
    wj_fail_at(in, (wj_code)inner->code, content.source);
  }
  wj_get_rest(in);
  return wj_ok(in);
}

wj_bytes wj_decode_apart(wj_cursor *in, wj_bytes wire, wj_decoder *decode, size_t offset) {
  wj_cursor text;
  wj_enter(in, &text, wire);
  wj_bytes content = into_storage(&text, decode, NULL);
  if (!wj_ok(&text)) {
    wj_fail_at(in, text.code == WJ_OUT_OF_STORAGE ? WJ_OUT_OF_STORAGE : WJ_INVALID_FORMAT, offset);
  }
  return content;
}

wj_bytes wj_make_way(wj_cursor *out, size_t start, size_t growth) {
  wj_insert(out, start, growth);
  if (!wj_ok(out)) return (wj_bytes){NULL, 0};
  wj_bytes content = wj_since(out, start + growth);
  out->offset = start;
  return content;
}

void wj_encode_escaped(wj_cursor *out, const wj_coding *coding, size_t start) {
  wj_bytes content = wj_since(out, start), special = coding->bytes;
  size_t growth = 0;
  for (size_t index = 0; index < content.size; index++) {
    if (index_of(special.data, special.size, content.data[index]) < special.size) growth++;
  }
  content = wj_make_way(out, start, growth);
  for (size_t index = 0; index < content.size; index++) {
    uint8_t byte = content.data[index];
    size_t found = index_of(special.data, special.size, byte);
    if (found < special.size) wj_put_u8(out, coding->escape);
    wj_put_u8(out, found < special.size ? coding->codes[found] : byte);
  }
}

void wj_encode_cobs(wj_cursor *out, size_t start) {
  /* Each zero becomes the code of the block after it. Only the other codes need room. */
  wj_insert(out, start, 1);
  while (wj_ok(out)) {
    wj_bytes rest = wj_since(out, start + 1);
    size_t size = index_of(rest.data, rest.size < 254 ? rest.size : 254, 0);
    out->data.out[start] = (uint8_t)(size + 1);
    if (size == rest.size) break;
    start += size + 1;
    if (size == 254) wj_insert(out, start, 1);
  }
}

void wj_encode_base64(wj_cursor *out, size_t start) {
  size_t size = wj_since(out, start).size;
  wj_bytes content = wj_make_way(out, start, (size + 2) / 3 * 4 - size);
  for (size_t first = 0; first < content.size; first += 3) {
    size_t count = content.size - first < 3 ? content.size - first : 3;
    uint32_t bits = (uint32_t)wj_join((wj_bytes){content.data + first, count}, WJ_BIG);
    bits <<= 8 * (3 - count);
    for (size_t place = 0; place < 4; place++, bits <<= 6) {
      wj_put_u8(out, place > count ? '=' : base64_digit(bits >> 18 & 63));
    }
  }
}

void wj_encode_hex(wj_cursor *out, bool is_upper_case, size_t start) {
  wj_bytes content = wj_make_way(out, start, wj_since(out, start).size);
  for (size_t index = 0; index < content.size; index++) {
    unsigned byte = content.data[index];
    wj_put_u8(out, wj_hex_digit(byte >> 4, is_upper_case));
    wj_put_u8(out, wj_hex_digit(byte & 15, is_upper_case));
  }
}

void wj_encode_trimmed_zeros(wj_cursor *out, const wj_coding *coding, size_t start) {
  wj_bytes content = wj_since(out, start);
  bool is_leading = coding->order == WJ_BIG;
  size_t count = 0;
  while (content.size - count > coding->kept &&
         content.data[is_leading ? count : content.size - 1 - count] == 0) {
    count++;
  }
  wj_remove(out, is_leading ? start : out->offset - count, count);
}

void wj_encode_trimmed_sign(wj_cursor *out, const wj_coding *coding, size_t start) {
  while (wj_ok(out) && out->offset - start > coding->kept &&
         out->data.in[start] == sign_of(wj_since(out, start + 1))) {
    wj_remove(out, start, 1);
  }
}

void wj_encode_shuffled(wj_cursor *out, const wj_coding *coding, size_t start) {
  const uint8_t *places = coding->bytes.data;
  size_t size = coding->bytes.size;
  if ((out->offset - start) % size != 0) wj_fail(out, WJ_OUT_OF_RANGE);
  for (; start < out->offset && wj_ok(out); start += size) {
    uint8_t *group = out->data.out + start;
    for (size_t index = 0; index < size; index++) {
      /* An earlier swap may have moved the byte on. */
      size_t place = places[index];
      while (place < index) place = places[place];
      uint8_t byte = group[place];
      group[place] = group[index];
      group[index] = byte;
    }
  }
}

void wj_put_half(wj_cursor *out, uint32_t float_bits, wj_order order) {
  uint64_t half = wj_resize_float(float_bits, 32, 16);
  if (wj_is_finite(float_bits, 32) && !wj_is_finite(half, 16)) wj_fail(out, WJ_OUT_OF_RANGE);
  wj_put_long(out, half, 2, order);
}

void wj_encode_half(wj_cursor *out, const wj_coding *coding, size_t start) {
  uint32_t bits = (uint32_t)wj_join(wj_since(out, start), WJ_BIG);
  wj_remove(out, start, 4);
  wj_put_half(out, bits, coding->order);
}
