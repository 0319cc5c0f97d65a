// Values in C's memory.
#include "runtime/foreign/foreign.h"

#include "runtime/control/failure.h"
#include "runtime/numbers/generic.h"
#include "runtime/text/string.h"
#include "runtime/text/symbol.h"
#include "runtime/text/system_name.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a word starts with its narrower forms");

int smelt_foreign_errno;
size_t smelt_callback_count; // here, so that asking for it does not link libffi

int *smelt_real_errno;
__attribute__((constructor)) static void find_errno(void) { smelt_real_errno = &errno; }

const ForeignDescription smelt_foreign_types[FOREIGN_TYPE_COUNT] = {
    [FOREIGN_VOID] = {"void", "anything", 0},
    [FOREIGN_BOOL] = {"bool", "a boolean", sizeof(bool)},
    [FOREIGN_POINTER] = {"void *", "an address", sizeof(void *)},
    [FOREIGN_STRING] = {"void *", "a string or #f", sizeof(void *)},
#define NUMERIC_VECTOR(tag, kind, type, family, element, description, element_description)         \
  [FOREIGN_##tag] = {#type, element_description, sizeof(type)},                                    \
  [FOREIGN_##tag##vector] = {"void *", description " or #f", sizeof(void *)},
#include "runtime/numeric_vectors.def"
#undef NUMERIC_VECTOR
};

typedef union {
  uint64_t word;
  float narrow;
  double wide;
} Scalar;

value smelt_string_at(const char *address) {
  return address ? smelt_string_from_name(address, strlen(address)) : FALSE;
}

value smelt_load_foreign(ForeignType type, const void *place) {
  Scalar scalar = {0};
  memcpy(&scalar, place, smelt_foreign_types[type].size);
  if (!is_floating_type(type)) return foreign_value(type, scalar.word);
  return make_flonum(type == FOREIGN_f32 ? scalar.narrow : scalar.wide);
}

void smelt_store_foreign(ForeignType type, void *place, value object) {
  Scalar scalar = type == FOREIGN_f32   ? (Scalar){.narrow = (float)flonum_value(object)}
                  : type == FOREIGN_f64 ? (Scalar){.wide = flonum_value(object)}
                                        : (Scalar){.word = foreign_word(type, object)};
  memcpy(place, &scalar, smelt_foreign_types[type].size);
}

// NULL after an error.
static void *place_at(const char *operation, value address, value offset) {
  if (!is_s64(address) || address == make_fixnum(0))
    smelt_fail_argument(operation, 2, "an address other than 0", address);
  else if (!is_fixnum(offset))
    smelt_fail_argument(operation, 3, "an offset in bytes", offset);
  else if (low_word(address) + low_word(offset) == 0)
    smelt_fail_argument(operation, 3, "an offset that does not lead to address 0", offset);
  else
    return (void *)(low_word(address) + low_word(offset));
  return NULL;
}

value smelt_foreign_ref(value type, value address, value offset) {
  const void *place = place_at("foreign-ref", address, offset);
  return place ? smelt_load_foreign(index_value(type), place) : FAILED;
}

value smelt_foreign_set(value type, value address, value offset, value object) {
  void *place = place_at("foreign-set!", address, offset);
  if (!place) return FAILED;
  ForeignType stored = index_value(type);
  if (stored == FOREIGN_STRING)
    return smelt_fail(NIL, "foreign-set!: a string has no lasting address; use string->pointer");
  if (!foreign_accepts(type, object))
    return smelt_fail_argument("foreign-set!", 4, smelt_foreign_types[stored].description, object);
  smelt_store_foreign(stored, place, is_floating_type(stored) ? smelt_inexact(object) : object);
  return UNSPECIFIED;
}

value smelt_foreign_size(value type) {
  return make_index(smelt_foreign_types[index_value(type)].size);
}

value smelt_foreign_string(value operation, value position, value string) {
  if (string == FALSE) return FALSE;
  size_t length = smelt_utf8_length(string, 0, object_length(string));
  value bytes = smelt_allocate(KIND_BYTEVECTOR, length + 1);
  if (bytes == FAILED) return FAILED;
  if (smelt_encode_name(string, object_data(bytes))) return bytes;
  return smelt_fail_argument(smelt_symbol_name(operation).bytes, (int)fixnum_value(position),
                             "a string without NUL", string);
}
