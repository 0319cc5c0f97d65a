// In a trip that is rejected, or in an arm that is not chosen, a lane may hold anything. So nothing
// here can trap, and arithmetic that might overflow is unsigned.
#include "emit/lanes.h"

#include <inttypes.h>

const char *integer_type(Writer *writer, Width width) {
  return TEXT(writer, "%sint%u_t", width.is_signed ? "" : "u", width.bits);
}

const char *unsigned_type(Writer *writer, Width width) {
  return integer_type(writer, (Width){.bits = width.bits});
}

const char *real_type(Width width) { return width.bits <= 32 ? "float" : "double"; }

const char *literal_text(Writer *writer, int64_t number) {
  return number == INT64_MIN ? "INT64_MIN" : TEXT(writer, "%" PRId64, number);
}

static Width width_of(const Lane *lane) {
  return lane->pace == PACE_VARYING || lane->form == FORM_REAL ? lane->width : WHOLE_WORD;
}

static const char *type_of(Writer *writer, Form form, Width width) {
  switch (form) {
  case FORM_WORD: return "uint64_t";
  case FORM_TRUTH: return "bool";
  case FORM_REAL: return real_type(width);
  default: return integer_type(writer, width);
  }
}

static const char *given_text(Writer *writer, const Lane *lane) {
  switch (lane->form) {
  case FORM_WORD: return TEXT(writer, "bits_of(%s)", operand_text(writer, lane->given, AS_VALUE));
  case FORM_TRUTH: return operand_text(writer, lane->given, AS_BOOL);
  case FORM_REAL: return operand_text(writer, lane->given, AS_DOUBLE);
  case FORM_CHARACTER: return literal_text(writer, char_value(lane->given->constant));
  default: return literal_text(writer, known_integer(lane));
  }
}

static const char *linear_text(Writer *writer, const Lane *base, const Lane *step,
                               const char *trip) {
  return TEXT(writer, "(%s + %s * %s)", lane_text(writer, base), lane_text(writer, step), trip);
}

const char *lane_text(Writer *writer, const Lane *lane) {
  if (lane->op == LANE_GIVEN) return given_text(writer, lane);
  if (lane->op == LANE_LINEAR)
    return linear_text(writer, lane->operands[0], lane->operands[1], "lane");
  return TEXT(writer, "x%u", lane->number);
}

const char *integer_text(Writer *writer, const Lane *lane, Width width) {
  const char *text = lane_text(writer, lane);
  if (width_of(lane).is_tagged != width.is_tagged)
    text = TEXT(writer, width.is_tagged ? "((uint64_t)%s << TAG_BITS)" : "(%s >> TAG_BITS)", text);
  return TEXT(writer, "(%s)%s", integer_type(writer, width), text);
}

static const char *real_text(Writer *writer, const Lane *lane, Width width) {
  return TEXT(writer, "(%s)%s", real_type(width), lane_text(writer, lane));
}

// The operand, in the width that the lane works in.
static const char *operand_of(Writer *writer, const Lane *lane, size_t index) {
  const Lane *used = lane->operands[index];
  switch (used->form) {
  case FORM_INTEGER:
  case FORM_CHARACTER: return integer_text(writer, used, width_of(lane));
  case FORM_REAL: return real_text(writer, used, width_of(lane));
  default: return lane_text(writer, used);
  }
}

static Width untagged(Width width) { return (Width){.bits = width.bits, width.is_signed}; }

// Cells.

const char *array_definition_text(Writer *writer, const Cell *cell) {
  const char *type = cell->form == FORM_WORD ? "value" : type_of(writer, cell->form, cell->width);
  return TEXT(writer, "%s *array%u = (%s *)%s(FROM_BITS(%s));", type, cell->before->number, type,
              array_type(cell) == TYPE_VECTOR ? "vector_slots" : "object_data",
              lane_text(writer, cell->array));
}

const char *element_text(Writer *writer, const Cell *cell, const char *trip) {
  return TEXT(writer, "array%u[%s]", cell->before->number,
              linear_text(writer, cell->base, cell->step, trip));
}

const char *store_text(Writer *writer, const Cell *cell) {
  const Lane *after = cell->after;
  const char *text = cell->form == FORM_WORD
                         ? TEXT(writer, "FROM_BITS(%s)", lane_text(writer, after))
                     : cell->form == FORM_REAL ? real_text(writer, after, cell->width)
                                               : integer_text(writer, after, cell->width);
  return TEXT(writer, "%s = %s;", element_text(writer, cell, "lane"), text);
}

// Expressions.

static const char *word_text(Writer *writer, const Lane *lane) {
  const char *text = lane_text(writer, lane);
  switch (lane->form) {
  case FORM_INTEGER: return integer_text(writer, lane, (Width){64, true, .is_tagged = true});
  case FORM_CHARACTER: return TEXT(writer, "bits_of(make_char((uint32_t)%s))", text);
  case FORM_REAL: return TEXT(writer, "bits_of(immediate_flonum(%s))", text);
  default: return text;
  }
}

// `word` is of this form. A varying flonum is an immediate one.
static const char *unwrapped_text(Writer *writer, const char *word, Form form, Pace pace) {
  switch (form) {
  case FORM_INTEGER: return TEXT(writer, "fixnum_value(%s)", word);
  case FORM_CHARACTER: return TEXT(writer, "(int64_t)(bits_of(%s) >> PAYLOAD_SHIFT)", word);
  case FORM_REAL:
    return TEXT(writer, "%sflonum_value(%s)", pace == PACE_FIXED ? "" : "immediate_", word);
  default: return TEXT(writer, "bits_of(%s)", word);
  }
}

static const char *conversion_text(Writer *writer, const Lane *lane) {
  const Lane *from = lane->operands[0];
  if (lane->form == FORM_WORD) return word_text(writer, from);
  if (from->form != FORM_WORD) return operand_of(writer, lane, 0);
  return unwrapped_text(writer, TEXT(writer, "FROM_BITS(%s)", lane_text(writer, from)), lane->form,
                        lane->pace);
}

static const char *scalar_text(Writer *writer, const Lane *lane) {
  const char *list = "";
  FOR_EACH_OPERAND (used, lane)
    list = TEXT(writer, "%s%s%s", list, *list ? ", " : "",
                used->form == FORM_REAL ? lane_text(writer, used)
                                        : TEXT(writer, "FROM_BITS(%s)", word_text(writer, used)));
  const char *call = TEXT(writer, "%s(%s)", lane->primitive->function_name, list);
  return lane->primitive->returns == AS_VALUE ? unwrapped_text(writer, call, lane->form, PACE_FIXED)
                                              : call;
}

static const char *wrapping_text(Writer *writer, const Lane *lane, const char *left,
                                 const char *sign, const char *right) {
  const char *type = lane->width.bits == 64 ? "uint64_t" : "uint32_t";
  return TEXT(writer, "(%s)%s %s (%s)%s", type, left, sign, type, right);
}

// A product of tagged integers has one tag too many.
static const char *product_text(Writer *writer, const Lane *lane) {
  size_t side = !width_of(lane->operands[0]).is_tagged;
  return wrapping_text(writer, lane, operand_of(writer, lane, side), "*",
                       integer_text(writer, lane->operands[!side], untagged(lane->width)));
}

static const char *division_text(Writer *writer, const Lane *lane, const char *left,
                                 const char *right) {
  const char *remainder = TEXT(writer, "%s %% %s", left, right);
  const char *rounds_up = lane->operands[0]->low < 0 ? TEXT(writer, "(%s < 0)", remainder) : "0";
  switch (lane->primitive->id) {
  case PRIMITIVE_fixnum_quotient: return TEXT(writer, "%s / %s", left, right);
  case PRIMITIVE_fixnum_floor_quotient: return TEXT(writer, "%s / %s - %s", left, right, rounds_up);
  case PRIMITIVE_fixnum_modulo: return TEXT(writer, "%s + (%s & -%s)", remainder, right, rounds_up);
  default: return remainder;
  }
}

// Terms that cannot be products need no barrier against fusing. Without one, the C compiler can add
// elements of f32vectors as floats, twice as many at a time.
static bool has_plain_terms(const Lane *sum) {
  FOR_EACH_OPERAND (term, sum)
    if (term->op != LANE_LOAD && term->op != LANE_GIVEN) return false;
  return true;
}

static const char *operator_of(const Lane *lane) {
  switch (lane->primitive->id) {
  case PRIMITIVE_fixnum_and: return "&";
  case PRIMITIVE_fixnum_or: return "|";
  case PRIMITIVE_fixnum_xor: return "^";
  case PRIMITIVE_is_eq:
  case PRIMITIVE_fixnum_equal:
  case PRIMITIVE_flonum_equal: return "==";
  case PRIMITIVE_fixnum_less:
  case PRIMITIVE_flonum_less: return "<";
  case PRIMITIVE_flonum_at_most: return "<=";
  case PRIMITIVE_flonum_add: return has_plain_terms(lane) ? "+" : NULL;
  case PRIMITIVE_flonum_subtract: return has_plain_terms(lane) ? "-" : NULL;
  default: return NULL;
  }
}

static const char *application_text(Writer *writer, const Lane *lane) {
  const Lane *first = lane->operands[0];
  const char *left = operand_of(writer, lane, 0);
  const char *right = lane->operands[1] ? operand_of(writer, lane, 1) : NULL;
  const char *real = real_type(lane->width);
  if (operator_of(lane)) return TEXT(writer, "%s %s %s", left, operator_of(lane), right);
  switch (lane->primitive->id) {
  case PRIMITIVE_fixnum_add: return wrapping_text(writer, lane, left, "+", right);
  case PRIMITIVE_fixnum_subtract: return wrapping_text(writer, lane, left, "-", right);
  case PRIMITIVE_fixnum_multiply: return product_text(writer, lane);
  case PRIMITIVE_fixnum_min: return TEXT(writer, "LEAST(%s, %s)", left, right);
  case PRIMITIVE_fixnum_max: return TEXT(writer, "GREATEST(%s, %s)", left, right);
  case PRIMITIVE_fixnum_abs:
    return TEXT(writer, "MAGNITUDE(%s, %s)", unsigned_type(writer, lane->width), left);
  case PRIMITIVE_fixnum_shift_right:
    return TEXT(writer, "(int64_t)%s >> %s", left, lane_text(writer, lane->operands[1]));
  case PRIMITIVE_fixnum_quotient:
  case PRIMITIVE_fixnum_remainder:
  case PRIMITIVE_fixnum_floor_quotient:
  case PRIMITIVE_fixnum_modulo: return division_text(writer, lane, left, right);
  case PRIMITIVE_fixnum_to_flonum:
    // Before AVX-512, only 32-bit integers can be converted in vectors.
    return integer_text(writer, first,
                        first->low >= INT32_MIN && first->high <= INT32_MAX
                            ? (Width){.bits = 32, true}
                            : WHOLE_WORD);
  case PRIMITIVE_flonum_min: return TEXT(writer, "least_%s(%s, %s)", real, left, right);
  case PRIMITIVE_flonum_max: return TEXT(writer, "greatest_%s(%s, %s)", real, left, right);
  default:
    return TEXT(writer, "%s(%s%s%s)", lane->primitive->function_name, left, right ? ", " : "",
                right ? right : "");
  }
}

// A limit that the integer cannot pass is left out, since its type may not hold that limit.
static const char *outside_text(Writer *writer, const Lane *lane) {
  const Lane *integer = lane->operands[0];
  const char *text = operand_of(writer, lane, 0);
  bool is_fixed = lane->pace == PACE_FIXED;
  if (!is_fixed && (integer->high < lane->first || integer->low > lane->second)) return "true";
  int64_t scale = lane->width.is_tagged ? 1 << TAG_BITS : 1;
  return TEXT(writer, "%s | %s",
              is_fixed || integer->low < lane->first
                  ? TEXT(writer, "(%s < %s)", text, literal_text(writer, lane->first * scale))
                  : "false",
              is_fixed || integer->high > lane->second
                  ? TEXT(writer, "(%s > %s)", text, literal_text(writer, lane->second * scale))
                  : "false");
}

static const char *choice_text(Writer *writer, const Lane *lane) {
  const char *type = type_of(writer, lane->form, width_of(lane));
  return TEXT(writer, lane->form == FORM_REAL ? "blend_%s(%s, %s, %s)" : "BLEND(%s, %s, %s, %s)",
              type, operand_of(writer, lane, 0), operand_of(writer, lane, 1),
              operand_of(writer, lane, 2));
}

static const char *expression_text(Writer *writer, const Lane *lane) {
  const char *first = lane->operands[0] ? lane_text(writer, lane->operands[0]) : NULL;
  switch (lane->op) {
  case LANE_SCALAR: return scalar_text(writer, lane);
  case LANE_PASSES:
    return TEXT(writer, "%s(FROM_BITS(%s))", type_descriptions[lane->first].test_name, first);
  case LANE_LOAD: return element_text(writer, lane->cell, lane->pace == PACE_FIXED ? "0" : "lane");
  case LANE_CONVERT: return conversion_text(writer, lane);
  case LANE_ASSUME:
  case LANE_ROUND: return first;
  case LANE_APPLY: return application_text(writer, lane);
  case LANE_RANK: return TEXT(writer, "rank_of_%s(%s)", real_type(lane->operands[0]->width), first);
  case LANE_HAS_BITS:
    return TEXT(writer, "(%s & (uint64_t)%s) == %s", first, literal_text(writer, lane->first),
                literal_text(writer, lane->second));
  case LANE_OUTSIDE: return outside_text(writer, lane);
  case LANE_NOT: return TEXT(writer, "!%s", first);
  case LANE_BOTH: return TEXT(writer, "%s & %s", first, operand_of(writer, lane, 1));
  case LANE_EITHER: return TEXT(writer, "%s | %s", first, operand_of(writer, lane, 1));
  case LANE_SELECT: return choice_text(writer, lane);
  default: return NULL;
  }
}

const char *definition_text(Writer *writer, const Lane *lane) {
  const char *expression = expression_text(writer, lane);
  if (!expression) return NULL;
  const char *type = type_of(writer, lane->form, width_of(lane));
  return TEXT(writer, "%s %s = (%s)(%s);", type, lane_text(writer, lane), type, expression);
}
