// Copying code.
#ifndef SMELT_OPTIMIZE_CLONE_H
#define SMELT_OPTIMIZE_CLONE_H

#include "ir/ir.h"

// A copy of the node in `block`, not yet in its body, with the same operands.
Node *copy_node(Program *program, Node *node, Block *block);

// The origins of the code that is inlined at one call.
typedef struct {
  Program *program;
  Arena *scratch;
  const Origin *call; // if it is NULL, origins stay as they are
  bool is_nested;     // the code is in a function inside the callee
  Map origins;
} Inlining;

const Origin *inlined_origin(Inlining *inlining, const Origin *origin);

// Copies the blocks of `source`, and any functions nested in it, into `host`. The entry comes
// first. `self` takes the place of the source's. If `call` is not NULL, the copies say that they
// were inlined there.
Blocks clone_body(Program *program, Function *source, Function *host, Node *self,
                  const Origin *call);

// Makes a block that returns or tail-calls go on to `target` instead. That may be NULL.
void return_to(Program *program, Block *block, Block *target);

#endif
