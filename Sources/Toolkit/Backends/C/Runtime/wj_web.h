/* Forms and envelopes, by way of the JSON with the same keys. */
#ifndef WJ_WEB_H
#define WJ_WEB_H

#include "wj_storage.h"

typedef struct wj_transcript {
  wj_cursor json;
  /* Where the wire has what stands at the wanted offset of the JSON. */
  size_t wanted, source;
} wj_transcript;

/* The names are those of a form's lists, or an envelope's headers. They may be NULL. */
typedef void wj_transcriber(wj_cursor *wire, const char *names, wj_transcript *transcript);
wj_transcriber wj_transcribe_form, wj_transcribe_envelope;

/* Around the JSON for all that is left, which goes into storage. */
void wj_enter_transcript(wj_cursor *in, wj_cursor *inner, wj_transcriber *transcribe,
                         const char *names);
bool wj_leave_transcript(wj_cursor *in, wj_cursor *inner, wj_transcriber *transcribe,
                         const char *names, const wj_attempt *before);

/* Each puts the message in place of the JSON that was written since the start. The buffer needs
 * room for both. */
void wj_write_form(wj_cursor *out, const char *lists, size_t start);
void wj_write_envelope(wj_cursor *out, const char *headers, size_t start);

#endif
