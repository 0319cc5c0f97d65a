// A Scheme value is one 64-bit word. Its low three bits are its tag:
//
//   000 fixnum, 61 bits             001 pair: two words, no header
//   010 flonum, rotated (below)     011 any other heap object: a header, then its contents
//   100 never a value: a header     101 procedure
//   110 other immediates            111 vector
//
// Odd words are pointers. No value looks like a header, so memory can be scanned word by word.
#ifndef SMELT_RUNTIME_VALUE_H
#define SMELT_RUNTIME_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline, unused))
#define COLD __attribute__((cold, noinline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

// A pointer to an undefined structure, so that it neither mixes with integers nor can be
// dereferenced, yet travels in a register. A slot, the place that holds a value, is a `value *`.
typedef struct opaque_value *value;

#define FROM_BITS(bits) ((value)(uintptr_t)(bits))
INLINE uintptr_t bits_of(value object) { return (uintptr_t)object; }

typedef enum {
  TAG_FIXNUM,
  TAG_PAIR,
  TAG_FLONUM,
  TAG_OBJECT,
  TAG_HEADER,
  TAG_PROCEDURE,
  TAG_IMMEDIATE,
  TAG_VECTOR,
} Tag;
enum { TAG_BITS = 3, TAG_MASK = 7 };

INLINE Tag tag_of(value object) { return (Tag)(bits_of(object) & TAG_MASK); }
// Subtracting first takes one instruction fewer than masking and comparing. Doing it in 32 bits
// keeps the C compiler from using the difference as an address, which would delay every load by a
// cycle.
INLINE bool has_tag(value object, Tag tag) {
  return (((uint32_t)bits_of(object) - tag) & TAG_MASK) == 0;
}
INLINE bool is_pointer(value object) { return (bits_of(object) & 1) != 0; }

// Fixnums.

#define FIXNUM_MAX (INT64_MAX >> TAG_BITS)
#define FIXNUM_MIN (INT64_MIN >> TAG_BITS)

INLINE bool is_fixnum(value object) { return has_tag(object, TAG_FIXNUM); }
INLINE bool fits_fixnum(int64_t number) { return number >= FIXNUM_MIN && number <= FIXNUM_MAX; }
INLINE value make_fixnum(int64_t number) { return FROM_BITS((uint64_t)number << TAG_BITS); }
INLINE int64_t fixnum_value(value fixnum) { return (int64_t)bits_of(fixnum) >> TAG_BITS; }
INLINE bool is_index(value object) { return is_fixnum(object) && (int64_t)bits_of(object) >= 0; }
INLINE size_t index_value(value index) { return bits_of(index) >> TAG_BITS; }
INLINE value make_index(size_t index) { return make_fixnum((int64_t)index); }
INLINE bool is_byte(value object) { return (bits_of(object) & ~(0xFFUL << TAG_BITS)) == 0; }

// Other immediates: the low byte says which, and the payload lies above it.

enum {
  BYTE_BOOLEAN = 0x06,
  BYTE_NIL = 0x0E,
  BYTE_CHAR = 0x16,
  BYTE_SYMBOL = 0x1E,
  BYTE_EOF = 0x26,
  BYTE_UNSPECIFIED = 0x2E,
  BYTE_MARKER = 0x36,
  PAYLOAD_SHIFT = 8,
};

#define IMMEDIATE(byte, payload) FROM_BITS((uintptr_t)(payload) << PAYLOAD_SHIFT | (byte))
#define FALSE IMMEDIATE(BYTE_BOOLEAN, 0)
#define TRUE IMMEDIATE(BYTE_BOOLEAN, 1)
#define NIL IMMEDIATE(BYTE_NIL, 0)
#define EOF_OBJECT IMMEDIATE(BYTE_EOF, 0)
#define UNSPECIFIED IMMEDIATE(BYTE_UNSPECIFIED, 0)
// Programs never see the markers. UNDEFINED fills a variable until its definition has run.
// FAILED is the result of a primitive that has recorded an error (control/failure.h). CLAUSES is in
// the first slot of a `case-lambda` (control/procedure.h).
#define UNDEFINED IMMEDIATE(BYTE_MARKER, 0)
#define FAILED IMMEDIATE(BYTE_MARKER, 1)
#define CLAUSES IMMEDIATE(BYTE_MARKER, 2)

INLINE uint8_t low_byte(value object) { return (uint8_t)bits_of(object); }
INLINE uint32_t payload_of(value object) { return (uint32_t)(bits_of(object) >> PAYLOAD_SHIFT); }

INLINE bool is_boolean(value object) { return low_byte(object) == BYTE_BOOLEAN; }
INLINE value make_boolean(bool truth) { return IMMEDIATE(BYTE_BOOLEAN, truth); }
INLINE bool is_false(value object) { return object == FALSE; }
INLINE bool is_null(value object) { return object == NIL; }
INLINE bool is_eof_object(value object) { return object == EOF_OBJECT; }
INLINE bool is_eq(value left, value right) { return left == right; }
INLINE bool is_anything(value object __attribute__((unused))) { return true; }

INLINE bool is_char(value object) { return low_byte(object) == BYTE_CHAR; }
INLINE value make_char(uint32_t code_point) { return IMMEDIATE(BYTE_CHAR, code_point); }
INLINE uint32_t char_value(value character) { return payload_of(character); }

// A symbol is its number in the symbol table (text/symbol.h), so it never moves, hashes to
// itself, and is a constant that C can switch on.
#define SYMBOL(number) IMMEDIATE(BYTE_SYMBOL, number)
INLINE bool is_symbol(value object) { return low_byte(object) == BYTE_SYMBOL; }

#endif
