#ifndef SMELT_OPTIMIZE_FLOW_AUDIT_H
#define SMELT_OPTIMIZE_FLOW_AUDIT_H

#include "ir/ir.h"

// NULL unless a fresh flow analysis contradicts a fact that a pass has left on a node. Otherwise it
// names the node and the fact. The program must be closed and swept.
const char *audit_facts(Program *program);

#endif
