/* The types that every generated header uses. */
#ifndef WIREJIG_H
#define WIREJIG_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The number rises with each release that changes what generated code calls. */
#define WJ_REVISION 1

/* What came of a call. Each is the code of the same name in the manual. */
typedef enum wj_code {
  WJ_OK,
  /* The input ends early. It is the only fault that more bytes can mend. */
  WJ_TRUNCATED,
  WJ_LENGTH_MISMATCH,
  WJ_TRAILING_BYTES,
  WJ_OUT_OF_RANGE,
  WJ_WRONG_CONSTANT,
  WJ_BAD_CHECKSUM,
  WJ_UNKNOWN_VALUE,
  WJ_INVALID_UTF8,
  WJ_INVALID_JSON,
  WJ_INVALID_FORMAT,
  WJ_WRONG_TYPE,
  WJ_MISSING_FIELD,
  WJ_DUPLICATE_KEY,
  WJ_UNDECLARED_KEY,
  WJ_FORBIDDEN_KEY,
  WJ_TOO_DEEP,
  WJ_TOO_LARGE,
  WJ_NOT_IN_VERSION,
  WJ_AMBIGUOUS_VALUE,
  WJ_INEXACT_VALUE,
  WJ_BROKEN_RULE,
  WJ_UNEXPECTED_FIELD,
  /* The buffer that an encoder was given is full. */
  WJ_BUFFER_TOO_SMALL,
  /* The storage that a decoder was given is full. The message may well be valid. */
  WJ_OUT_OF_STORAGE
} wj_code;

/* Such as "out-of-range". */
const char *wj_code_name(wj_code code);

/* More about a call, for a caller who passes one. */
typedef struct wj_report {
  /* After WJ_OK, the size of the message. */
  size_t size;
  /* After an error in decoding, the byte at fault. */
  size_t offset;
#ifdef WJ_FIELD_NAMES
  /* After an error, such as "Status.volume". Define the macro for all files or for none. */
  const char *field;
#else
  const char *unused;
#endif
} wj_report;

/* UTF-8 with no terminator. Print it with "%.*s". */
typedef struct wj_text {
  const char *data;
  size_t size;
} wj_text;

/* Initializes a wj_text with a string literal. */
#define WJ_TEXT(literal) \
  { "" literal, sizeof(literal) - 1 }

/* The text of a string that has a terminator. */
wj_text wj_text_of(const char *string);
bool wj_text_is(wj_text text, const char *string);

typedef struct wj_bytes {
  const uint8_t *data;
  size_t size;
} wj_bytes;

/* These two have their bytes in the order in which they are printed. */
typedef struct wj_uuid {
  uint8_t bytes[16];
} wj_uuid;

typedef struct wj_address {
  uint8_t bytes[6];
} wj_address;

/* Since 1970-01-01 UTC, within the years 0 to 9999. */
typedef struct wj_date {
  int64_t seconds;
  uint32_t nanoseconds;
} wj_date;

typedef struct wj_data_uri {
  wj_text media_type;
  wj_bytes data;
} wj_data_uri;

typedef enum wj_medical_kind {
  WJ_MEDICAL_NUMBER,
  WJ_MEDICAL_INFINITY,
  WJ_MEDICAL_NOT_A_NUMBER,
  WJ_MEDICAL_NOT_AT_THIS_RESOLUTION,
  WJ_MEDICAL_RESERVED,
  WJ_MEDICAL_NEGATIVE_INFINITY
} wj_medical_kind;

/* An IEEE 11073 number, mantissa * 10^exponent, or one of its special values. */
typedef struct wj_medical_float {
  int32_t mantissa;
  int8_t exponent;
  wj_medical_kind kind;
} wj_medical_float;

typedef enum wj_format { WJ_JSON, WJ_CBOR, WJ_PROTOBUF } wj_format;

/* A checked value of any type, as the format around it spells it. */
typedef struct wj_any {
  const uint8_t *data;
  size_t size;
  wj_format format;
} wj_any;

#if DBL_MANT_DIG == 53
typedef double wj_f64;
#else
/* Where a double is narrower, as on AVR, it would lose digits. */
typedef struct wj_f64 {
  uint64_t bits;
} wj_f64;
#endif

/* For a scaled field with the constants NAME_MULTIPLIER and so on. These link floating point. */
#define WJ_TO_FLOAT(raw, NAME) \
  (((float)(raw) * (float)NAME##_MULTIPLIER + (float)NAME##_ADDEND) / (float)NAME##_DIVISOR)
#define WJ_TO_DOUBLE(raw, NAME) \
  (((double)(raw) * (double)NAME##_MULTIPLIER + (double)NAME##_ADDEND) / (double)NAME##_DIVISOR)

/* Gathers bytes in the caller's buffer, for a message's _next function to cut. */
typedef struct wj_stream {
  uint8_t *buffer;
  size_t capacity;
  /* The bytes that wait lie between these two. */
  size_t start, end;
  /* No message reaches past this, if it is above `start`. */
  size_t boundary;
  bool is_in_junk, is_in_bad_frame;
} wj_stream;

/* The buffer must hold the largest message that is to be read. */
void wj_stream_init(wj_stream *stream, uint8_t *buffer, size_t capacity);

/* Returns how many of the bytes it took, which is at least one once _next has returned
 * WJ_TRUNCATED. Earlier messages no longer point to their bytes afterwards. */
size_t wj_stream_push(wj_stream *stream, const uint8_t *bytes, size_t size);

/* Says that the line has gone quiet, so that a damaged length holds back no messages. */
void wj_stream_idle(wj_stream *stream);

#ifdef __cplusplus
}
#endif

#endif
