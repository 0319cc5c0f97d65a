#include "runtime/text/system_name.h"

#include "runtime/data/scratch.h"
#include "runtime/text/string.h"

#include <stdlib.h>
#include <unistr.h>

// A byte beyond ASCII is added to this.
enum { BYTE_CHARACTERS = 0x10FE00 };

static bool stands_for_byte(uint32_t code) {
  return code > BYTE_CHARACTERS + ASCII_MAX && code <= BYTE_CHARACTERS + UINT8_MAX;
}

// Like `u8_mbtouc`.
static int decode_character(uint32_t *code, const uint8_t *bytes, size_t length) {
  int size = u8_mbtoucr(code, bytes, length);
  if (size > 0 && !stands_for_byte(*code)) return size;
  *code = BYTE_CHARACTERS + bytes[0];
  return 1;
}

value smelt_string_from_name(const char *bytes, size_t length) {
  return smelt_decode_with(decode_character, (const uint8_t *)bytes, length);
}

bool smelt_encode_name(value string, char *bytes) {
  uint8_t *next = (uint8_t *)bytes;
  for (size_t index = 0; index < object_length(string); index++) {
    uint32_t code = string_code_at(string, index);
    if (code == 0) return false;
    if (code <= ASCII_MAX || stands_for_byte(code))
      *next++ = (uint8_t)code;
    else
      next += u8_uctomb(next, code, UTF8_BYTES_MAX);
  }
  *next = '\0';
  return true;
}

char *smelt_system_name(value string) {
  char *name = smelt_reallocate(NULL, smelt_utf8_length(string, 0, object_length(string)) + 1);
  if (smelt_encode_name(string, name)) return name;
  free(name);
  return NULL;
}
