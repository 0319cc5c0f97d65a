// A list of characters, newest first, that is gathered only to become a string
// (optimize/fusion/packing.c). It is held as two values:
//
//   newest   a fixnum: a 1 bit, followed by a byte for each of up to seven Latin-1 characters
//   older    a list of earlier such fixnums, of wider characters, and of any element that is no
//            character, each in a list of its own
//
// Nothing is ever changed, so as with the list that it stands for, any earlier state may be used
// again.
#ifndef SMELT_RUNTIME_TEXT_PACKED_H
#define SMELT_RUNTIME_TEXT_PACKED_H

#include "runtime/data/pair.h"
#include "runtime/text/string.h"

#define EMPTY_PACK make_index(1)

INLINE bool pack_has_room(value pack) {
  return LIKELY(bits_of(pack) < bits_of(EMPTY_PACK) << 8 * (WORD_CHARS - 1));
}

// These two give the halves of the result of adding an element.
INLINE value pack_newest(value newest, value element) {
  if (UNLIKELY(!is_narrow_char(element))) return EMPTY_PACK;
  return FROM_BITS(bits_of(pack_has_room(newest) ? newest : EMPTY_PACK) << 8 |
                   bits_of(char_to_integer(element)));
}

value smelt_pack_other(value newest, value older, value element);

INLINE value pack_older(value newest, value older, value element) {
  if (UNLIKELY(!is_narrow_char(element))) return smelt_pack_other(newest, older, element);
  return pack_has_room(newest) ? older : cons(newest, older);
}

INLINE bool packed_is_null(value newest, value older) {
  return newest == EMPTY_PACK && older == NIL;
}
INLINE bool packed_is_pair(value newest, value older) { return !packed_is_null(newest, older); }

// (list->string (reverse list)), with the same error.
value smelt_packed_to_string(value newest, value older);

#endif
