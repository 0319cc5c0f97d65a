// Generic arithmetic outside the functions that have a copy for fixnums (numbers/version.c).
//
//   (< i end)     =>     if (is_fixnum(i) && is_fixnum(end)) v = fixnum_less(i, end);
//                        else v = smelt_less(i, end);
//
// A large function that compares one index is not worth copying, but the call would still make it
// save its registers. The row of the primitive says what gives the same result on fixnums.
#include "emit/emitter.h"

static bool is_likely_fixnum(const Node *node) {
  return node->representation == AS_VALUE && node->type.kinds & KINDS(FIXNUM) &&
         !(node->type.hints & (HINT_FLONUM | HINT_COMPLEX));
}

// Code that seldom runs is not worth the C compiler's time.
static bool has_shortcut(const Node *node) {
  if (!node->primitive->on_fixnums || !node->uses || node->representation != AS_VALUE ||
      node->block->is_cold || node->block->function->heat == HEAT_COLD)
    return false;
  FOR_EACH (used, node->operands)
    if (!is_likely_fixnum(used)) return false;
  return primitives[node->primitive->on_fixnums].returns != AS_DOUBLE;
}

bool open_fixnum_shortcut(Writer *writer, const Node *node) {
  if (!has_shortcut(node)) return false;
  const Primitive *fast = &primitives[node->primitive->on_fixnums];
  const char *list = "", *test = "";
  FOR_EACH (used, node->operands) {
    const char *text = operand_text(writer, used, AS_VALUE);
    list = TEXT(writer, "%s%s%s", list, used_index ? ", " : "", text);
    test = TEXT(writer, "%s%sis_fixnum(%s)", test, used_index ? " && " : "", text);
  }
  if (fast->guard)
    test = TEXT(writer, "%s && %s(%s)", test, primitives[fast->guard].function_name, list);
  LINE(writer, "if (LIKELY(%s)) %s = %s; else {", test, variable_name(writer, node),
       convert(writer, TEXT(writer, "%s(%s)", fast->function_name, list), fast->returns, AS_VALUE));
  return true;
}
