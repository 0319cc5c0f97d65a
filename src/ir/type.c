#include "ir/type.h"

#include <math.h>

#include "runtime/numbers/word.h"

Type type_of_constant(value constant) {
  Type type = type_of_kinds(constant == FALSE ? KINDS_FALSE : (KindSet)1 << kind_of(constant));
  if (fits_word(constant, false)) type.traits = TRAIT_WORD;
  if (constant == make_fixnum(0)) type.traits = TRAIT_EXACT_IS_ZERO;
  if (is_flonum(constant) && !signbit(flonum_value(constant))) type.traits = TRAIT_NOT_NEGATIVE;
  return type;
}

unsigned traits_of(Type type) {
  unsigned traits = type.traits;
  if (!(type.kinds & (KINDS_INTEGER | KINDS(RATIO) | KINDS(COMPLEX))))
    traits |= TRAIT_EXACT_IS_ZERO;
  if (traits & TRAIT_EXACT_IS_ZERO || !(type.kinds & KINDS_INTEGER) ||
      (traits & TRAIT_NOT_NEGATIVE && !(type.kinds & KINDS(BIGNUM))))
    traits |= TRAIT_WORD;
  if (traits & TRAIT_WORD && !(type.kinds & (KINDS(FLONUM) | KINDS(RATIO))))
    traits |= TRAIT_NOT_NEGATIVE;
  return traits;
}

Answer has_kinds(Type type, KindSet kinds) {
  if (!(type.kinds & kinds)) return ANSWER_NO;
  return is_only(type, kinds) ? ANSWER_YES : ANSWER_MAYBE;
}

Answer has_record_type(Type type, value record_type) {
  Answer answer = has_kinds(type, KINDS(RECORD));
  if (answer == ANSWER_NO || (type.record && type.record != record_type)) return ANSWER_NO;
  return type.record ? answer : ANSWER_MAYBE;
}

Answer passes_test(Type type, TypeName test) {
  if ((test == TYPE_U64 && is_word_type(type)) || (test == TYPE_INDEX && is_index_type(type)))
    return ANSWER_YES;
  Answer answer = has_kinds(type, type_descriptions[test].kinds);
  return answer == ANSWER_YES && type_descriptions[test].is_narrower ? ANSWER_MAYBE : answer;
}
