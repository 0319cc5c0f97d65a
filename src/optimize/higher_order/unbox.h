// What the two halves of unboxing share: unbox_plan.c decides, and unbox.c rewrites.
#ifndef SMELT_OPTIMIZE_UNBOX_H
#define SMELT_OPTIMIZE_UNBOX_H

#include "ir/ir.h"

enum { UNBOXED_FIELDS_MAX = 8 };

// A place that objects travel through: a parameter, or the result of some functions that tail-call
// one another.
typedef struct Channel {
  Node *parameter;      // NULL for a result
  struct Channel *same; // for results, as a union-find
  Nodes inputs;
  // For the parameter of a block that calls return to, the results that arrive there.
  ARRAY(struct Channel *) results;
  // A constructor like those that make everything in it. In the end, NULL unless it is unboxed.
  const Node *shape;
  bool is_rejected;
  bool saves_allocation;
  ARRAY(Global *) registers; // for a result: where the fields after the first are left
} Channel;

typedef struct {
  Program *program;
  Arena arena;
  ARRAY(Channel *) channels;
  Map by_parameter;
  Channel **results; // by function index
  Nodes *callers;
} Unboxing;

void plan_unboxing(Unboxing *unboxing);

Channel *result_channel(const Unboxing *unboxing, const Function *function);
// The channel that operand `index` of the node goes into, or NULL.
Channel *destination_of(const Unboxing *unboxing, const Node *node, size_t index);
// Whether this use of an object of the shape only looks at it.
bool only_inspects(const Node *user, size_t index, const Node *shape);

// A constructor's fields are its operands from this one on.
static inline size_t first_field(const Node *shape) {
  return is_primitive(shape, PRIMITIVE_smelt_record);
}

#endif
