#include "optimize/numbers/comparison.h"

// What the first operand is to the second, or to zero if there is no second.
static const struct {
  PrimitiveId test;
  Relation if_true, if_false;
} comparisons[] = {
    {PRIMITIVE_fixnum_less, IS_BELOW, IS_AT_LEAST},
    {PRIMITIVE_fixnum_is_negative, IS_BELOW, IS_AT_LEAST},
    {PRIMITIVE_fixnum_at_most, IS_AT_MOST, IS_ABOVE},
    {PRIMITIVE_fixnum_greater, IS_ABOVE, IS_AT_MOST},
    {PRIMITIVE_fixnum_is_positive, IS_ABOVE, IS_AT_MOST},
    {PRIMITIVE_fixnum_at_least, IS_AT_LEAST, IS_BELOW},
    {PRIMITIVE_fixnum_equal, IS_EQUAL, IS_DIFFERENT},
    {PRIMITIVE_fixnum_is_zero, IS_EQUAL, IS_DIFFERENT},
    {PRIMITIVE_is_eq, IS_EQUAL, IS_DIFFERENT},
};

Comparison read_comparison(Program *program, const Node *test, bool holds) {
  PrimitiveId id = fixnum_form(test);
  for (size_t row = 0; row < sizeof comparisons / sizeof *comparisons; row++)
    if (comparisons[row].test == id)
      return (Comparison){test->operands.items[0],
                          holds ? comparisons[row].if_true : comparisons[row].if_false,
                          test->operands.count == 2 ? test->operands.items[1]
                                                    : constant_node(program, make_fixnum(0))};
  return (Comparison){0};
}

Comparison mirror_comparison(Comparison comparison) {
  static const Relation mirrored[] = {
      [IS_BELOW] = IS_ABOVE,      [IS_AT_MOST] = IS_AT_LEAST,    [IS_ABOVE] = IS_BELOW,
      [IS_AT_LEAST] = IS_AT_MOST, [IS_DIFFERENT] = IS_DIFFERENT, [IS_EQUAL] = IS_EQUAL};
  return (Comparison){comparison.right, mirrored[comparison.relation], comparison.left};
}
