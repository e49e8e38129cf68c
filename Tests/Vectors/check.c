// Holds vectors.h to a loop over the bytes, with every byte in every place. It needs no C library.
#include "vectors.h"

static int is_space(int byte) { return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t'; }
static int is_plain(int byte) { return byte >= 0x20 && byte < 0x80 && byte != '"' && byte != '\\'; }

/// The last byte fails too where `second` is set, so that only the first failure may count.
static WirejigBlock block_with(int filler, int byte, int place, int second) {
  WirejigBlock block = (WirejigBlock)(unsigned char)filler;
  if (second) block[15] = 0;
  block[place] = (unsigned char)byte;
  return block;
}

static int holds(int byte, int place, int second) {
  const int end = second && place < 15 ? 15 : 16;
  const WirejigBlock text = block_with('a', byte, place, second), clean = (WirejigBlock)'a';
  int holds = wirejig_count_plain_text(text) == (is_plain(byte) ? end : place) &&
              wirejig_count_space(block_with(' ', byte, place, second)) == (is_space(byte) ? end : place);
  for (signed char bound = 0; bound < 'a'; bound++) {
    const int count = byte > bound && byte < 0x80 ? end : place, all = count == 16;
    holds &= wirejig_count_ascii_above(bound, text) == count &&
             wirejig_is_ascii_above(bound, text, clean, clean, clean) == all &&
             wirejig_is_ascii_above(bound, clean, text, clean, clean) == all &&
             wirejig_is_ascii_above(bound, clean, clean, text, clean) == all &&
             wirejig_is_ascii_above(bound, clean, clean, clean, text) == all;
  }
  return holds;
}

#ifdef __x86_64__
__attribute__((force_align_arg_pointer))
#endif
void _start(void) {
  long status = 0;
  for (volatile int index = 0; index < 256 * 16 * 2; index++) {
    status |= !holds(index & 255, index >> 8 & 15, index >> 12);
  }
  // Linux's exit.
#ifdef __x86_64__
  __asm__ volatile("syscall" : : "a"(60), "D"(status));
#else
  __asm__ volatile("mov x0, %0; mov x8, 93; svc 0" : : "r"(status) : "x0", "x8");
#endif
}
