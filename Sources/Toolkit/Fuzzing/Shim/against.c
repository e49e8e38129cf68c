// Joins a user's parser to libFuzzer, and both to the wirejig program, which knows the spec.
//
// As a fuzzer it writes these lines, and reads one line of hex for each of the first two:
//   m HEX         asks for a mutation of the value
//   c HEX         asks for the same bytes with their checksums right
//   a HEX ANSWER  tells what the parser made of an input
// With WIREJIG_ADAPTER set it speaks the adapter protocol instead.
#define _POSIX_C_SOURCE 200809L
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool wirejig_accepts(const uint8_t *data, size_t size);
__attribute__((weak)) size_t wirejig_rewrite(const uint8_t *data, size_t size, uint8_t *out, size_t room);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t), void (*)(const volatile void *));
int __lsan_do_recoverable_leak_check(void);

enum { MOST_BYTES = 1 << 17, LEAK_RUNS = 5 };

static FILE *to_program;
static long live_blocks;
static char line[2 * MOST_BYTES + 1024];
static uint8_t scratch[MOST_BYTES];

static void write_hex(const uint8_t *data, size_t size) {
  if (size == 0) putc_unlocked('-', to_program);
  for (size_t i = 0; i < size; i++) {
    putc_unlocked("0123456789abcdef"[data[i] >> 4], to_program);
    putc_unlocked("0123456789abcdef"[data[i] & 15], to_program);
  }
}

static unsigned digit(char c) { return (unsigned)(c <= '9' ? c - '0' : c - 'a' + 10); }

static size_t read_hex(const char *text, uint8_t *data, size_t room) {
  size_t size = strspn(text, "0123456789abcdef") / 2;
  if (size > room) size = room;
  for (size_t i = 0; i < size; i++) data[i] = (uint8_t)(digit(text[2 * i]) << 4 | digit(text[2 * i + 1]));
  return size;
}

static void count_block(const volatile void *block, size_t size) { (void)block, (void)size, live_blocks++; }

static void uncount_block(const volatile void *block) { (void)block, live_blocks--; }

// Blocks that each run adds to are leaked, unless LeakSanitizer sees that the parser keeps them. It cannot tell that of Swift.
static bool is_leak(void) {
#ifdef PARSER_IS_SWIFT
  fputs("SUMMARY: each run of this message leaks memory\n", stderr);
  return true;
#else
  // It takes long, so it is asked ever more seldom.
  static unsigned long growths;
  growths++;
  return (growths & (growths - 1)) == 0 && __lsan_do_recoverable_leak_check();
#endif
}

// The parser runs before anything is written, so that a crash leaves no half line.
static void answer(const uint8_t *data, size_t size, bool repeats_input) {
  bool accepts;
  size_t written;
  long before;
  int runs = 0;
  do {
    before = live_blocks;
    accepts = wirejig_accepts(data, size);
    written = accepts && wirejig_rewrite ? wirejig_rewrite(data, size, scratch, sizeof scratch) : SIZE_MAX;
  } while (live_blocks > before && ++runs < LEAK_RUNS);
  if (runs == LEAK_RUNS && is_leak()) abort();
  if (repeats_input) {
    fputs("a ", to_program);
    write_hex(data, size);
    putc_unlocked(' ', to_program);
  }
  fputs(accepts ? "ok " : "error", to_program);
  if (written <= sizeof scratch) write_hex(scratch, written);
  putc_unlocked('\n', to_program);
}

static void serve_as_adapter(void) {
  static uint8_t input[MOST_BYTES];
  while (fgets(line, sizeof line, stdin)) {
    size_t size = read_hex(strchr(strchr(line, ' ') + 1, ' ') + 1, input, sizeof input);
    // A block of just this size lets the sanitizer see one byte too many.
    uint8_t *block = malloc(size ? size : 1);
    memcpy(block, input, size);
    answer(size ? block : block + 1, size, false);
    free(block);
    fflush(to_program);
  }
  _exit(0);
}

int LLVMFuzzerInitialize(int *count, char ***words) {
  (void)count, (void)words;
  // What the parser prints must not pass for an answer.
  to_program = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  __sanitizer_install_malloc_and_free_hooks(count_block, uncount_block);
  if (getenv("WIREJIG_ADAPTER")) serve_as_adapter();
  return 0;
}

// libFuzzer's timer would otherwise break off a wait for the program.
static void resume_after_alarms(void) {
  struct sigaction action;
  sigaction(SIGALRM, NULL, &action);
  action.sa_flags |= SA_RESTART;
  sigaction(SIGALRM, &action, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // libFuzzer starts with no bytes, and would never get past a crash on them. The program asks that itself.
  if (size == 0) resume_after_alarms();
  else answer(data, size, true);
  return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  bool by_value = seed % 8 == 0;
  if (!by_value) size = LLVMFuzzerMutate(data, size, room);
  if (seed % 8 > 2) return size;
  fputs(by_value ? "m " : "c ", to_program);
  write_hex(data, size);
  putc_unlocked('\n', to_program);
  fflush(to_program);
  if (!fgets(line, sizeof line, stdin)) _exit(0);
  size_t changed = read_hex(line, data, room);
  return changed > 0 ? changed : size;
}
