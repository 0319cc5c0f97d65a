// What the two halves of unboxing share: unbox_plan.c decides, and unbox.c rewrites.
#ifndef SMELT_OPTIMIZE_UNBOX_H
#define SMELT_OPTIMIZE_UNBOX_H

#include "ir/ir.h"

enum { UNBOXED_FIELDS_MAX = 8 };

// A place that objects travel through: a parameter, or the first result of some functions that
// tail-call one another.
typedef struct Channel {
  Node *parameter;      // NULL for a result
  struct Channel *same; // for results, as a union-find
  Nodes inputs;
  // For the parameter of a block that calls return to, the results that arrive there.
  ARRAY(struct Channel *) results;
  // A constructor like those that make everything in it. In the end, NULL unless it is unboxed.
  const Node *shape;
  bool is_listed; // for a result, which several functions may share: it has been put in `channels`
  bool is_rejected;
  bool saves_allocation;
} Channel;

typedef struct {
  Program *program;
  Arena arena;
  ARRAY(Channel *) channels;    // those that may be unboxed
  ARRAY(Channel) of_parameters; // by the `index` of the parameter
  Channel **results;            // by function index
} Unboxing;

void plan_unboxing(Unboxing *unboxing);

// NULL unless the node is a parameter that was there when the plan was made.
static inline Channel *parameter_channel(const Unboxing *unboxing, const Node *node) {
  if (node->op != OP_PARAMETER || node->index >= unboxing->of_parameters.count) return NULL;
  Channel *channel = &unboxing->of_parameters.items[node->index];
  return channel->parameter == node ? channel : NULL;
}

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
