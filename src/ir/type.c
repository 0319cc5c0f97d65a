#include "ir/type.h"

Type type_of_constant(value constant) {
  return type_of_kinds(constant == FALSE ? KINDS_FALSE : (KindSet)1 << kind_of(constant));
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
  Answer answer = has_kinds(type, type_descriptions[test].kinds);
  return answer == ANSWER_YES && type_descriptions[test].is_narrower ? ANSWER_MAYBE : answer;
}
