// The verifier.
#ifndef SMELT_IR_VERIFY_H
#define SMELT_IR_VERIFY_H

#include "ir/ir.h"

// NULL if the swept program keeps the rules in ir.h. Otherwise it names the function, the block and
// the rule that is broken.
const char *verify_program(Program *program);

// The part of that which compares the analyses kept with each function against fresh ones.
const char *verify_kept_analyses(Program *program);

// The text for a rule that the node breaks.
const char *describe_problem(const Node *node, const char *rule);

#endif
