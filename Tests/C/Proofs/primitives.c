/* Each function proves some primitives, from any state that a cursor can be in, and that they leave
 * it in such a state. So any series of them is safe too. */
#include "proof.h"
#include "wj_cbor_write.h"
#include "wj_checksums.h"
#include "wj_codings.h"
#include "wj_cutting.h"
#include "wj_digits.h"
#include "wj_formats.h"
#include "wj_lists.h"
#include "wj_read.h"
#include "wj_write.h"

/* The cursor, and arguments that keep to what the headers ask. */
static wj_cursor cursor, *const at = &cursor;
static wj_storage storage;
static wj_carried carried;
static size_t size, start, count, small;
static uint64_t number;
static unsigned width;
static uint8_t byte;
static bool flag;
static wj_order order;
static wj_bytes other;

static bool is_sound(void) {
  return cursor.offset <= cursor.end && cursor.end <= size && cursor.code <= WJ_OUT_OF_STORAGE &&
         (wj_ok(at) || cursor.offset == cursor.end) && storage.low <= storage.high &&
         carried.bit < 8;
}

static void begin(void) {
  struct {
    size_t offset, end, start, count, small, low, high;
    uint64_t number;
    unsigned width;
    uint8_t byte, code, bit, depth, flags;
  } any;
  size_t storage_size;
  uint8_t *bytes = any_bytes(&size);
  wj_open(at, bytes, any.end, NULL);
  cursor.offset = any.offset, cursor.code = any.code, cursor.depth = any.depth;
  cursor.is_measured = any.flags & 1, flag = any.flags & 2,
  order = any.flags & 4 ? WJ_BIG : WJ_LITTLE;
  storage = (wj_storage){any_bytes(&storage_size), any.low, any.high};
  cursor.storage = &storage, cursor.carried = &carried, carried.bit = any.bit;
  start = any.start, count = any.count, small = any.small;
  number = any.number, width = any.width, byte = any.byte;
  other.data = any_bytes(&other.size);
  __CPROVER_assume(is_sound() && start <= cursor.offset && any.high <= storage_size);
  __CPROVER_assume(small >= 1 && small <= 4 && width >= 1 && width <= 64);
  __CPROVER_assume(other.size >= 1 && other.size <= 3 && any.depth <= WJ_MAX_DEPTH);
}

#define PROVE(name, ...)                                 \
  void prove_##name(void) {                              \
    begin();                                             \
    __VA_ARGS__;                                         \
    __CPROVER_assert(is_sound(), "the cursor is sound"); \
  }

PROVE(words, wj_get_le(at, small), wj_get_be(at, small), wj_get_long(at, 2 * small, order),
      wj_peek(at))
PROVE(varint, wj_get_varint(at, width, order, flag))
PROVE(bytes, wj_get_bytes(at, count), wj_expect(at, other), wj_get_address(at, order))
PROVE(text, wj_get_text(at))
PROVE(skipping, wj_skip_filler(at, byte), wj_skip_padding(at, count, start))
PROVE(alignment, wj_skip_alignment(at, width, start))
PROVE(narrowing, wj_limit outer = wj_narrow_from(at, count, start);
      wj_widen(at, wj_narrow_leaving(at, small)), wj_widen(at, outer))
PROVE(terminators,
      wj_widen(at, flag ? wj_narrow_before(at, other, byte) : wj_narrow_up_to(at, other)))
PROVE(trimming, wj_widen(at, wj_narrow_trimming(at, byte)))
PROVE(bits, wj_get_signed_bits(at, 2 * small, order))
PROVE(digits, wj_digits format = {flag ? 10 : 16, false, false, 1, 0, flag ? byte % 3 : 0, count};
      wj_get_digits(at, &format, width, width > 1))
PROVE(checksums, wj_bytes all = wj_ahead(at); wj_crc(0, all, 7), wj_reflected_crc(0, all, 7),
                                              wj_sum(0, all), wj_xor(0, all),
                                              wj_carried_sum(0, all, 16, 2))

PROVE(writing_words, wj_put_le(at, byte, small), wj_put_be(at, byte, small),
      wj_put_long(at, number, small, order))
PROVE(writing_varint, wj_put_varint(at, number >> 15, order))
PROVE(writing_bytes, wj_put_text(at, wj_as_text(other)), wj_fill(at, byte, count))
PROVE(writing_bits, __CPROVER_assume(carried.bit == 0 || cursor.offset > 0);
      wj_put_bits(at, number, flag, 2 * small, order))
PROVE(inserting, wj_insert(at, start, count))
PROVE(padding, wj_pad(at, count, start, byte))
PROVE(terminating, wj_expect_no(at, other, start), wj_terminate(at, other, byte, start))

static const uint8_t special[] = {0x7E, 0x7D}, codes[] = {0x5E, 0x5D}, places[] = {1, 0};
static const wj_coding escaped = {0x7D, -1, {special, 2}, codes}, shuffled = {.bytes = {places, 2}};
static const wj_coding trimmed = {.size = 4, .kept = 1};

static void decode(wj_decoder *decoder, const wj_coding *coding) {
  wj_content content = {storage.data, storage.high, 0, count, 0};
  decoder(at, coding, &content);
}

PROVE(unescaping, decode(wj_decode_escaped, &escaped))
PROVE(cobs, decode(wj_decode_cobs, NULL))
PROVE(base64, decode(wj_decode_base64, NULL))
PROVE(hex, decode(wj_decode_hex, NULL))
PROVE(shuffling, decode(wj_decode_shuffled, &shuffled))
PROVE(filling,
      flag ? decode(wj_decode_trimmed_zeros, &trimmed) : decode(wj_decode_trimmed_sign, &trimmed))
PROVE(half, decode(wj_decode_half, &trimmed))
PROVE(storage, wj_pile pile = wj_begin_pile(at);
      wj_push_bytes(at, other), wj_allocate(at, small), wj_end_pile(at, pile))

PROVE(cbor_head, wj_cbor_head(at))

PROVE(arithmetic, int64_t left, right;
      wj_calculate(wj_known(left), flag ? '+' : '-', wj_known(right)))
PROVE(floats, wj_resize_float(number, 64, flag ? 16 : 32),
      wj_from_medical((uint32_t)number, flag ? 16 : 32))
