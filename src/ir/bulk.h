// Operations that may take much memory although they get no second try, as arithmetic on large
// numbers does. They borrow that room (runtime/memory/room.c), so a few in a row call for a poll.
#ifndef SMELT_IR_BULK_H
#define SMELT_IR_BULK_H

#include "ir/ir.h"

bool is_bulky(const Node *node);

// By node index: how many bulky operations may run there without a poll. A poll lists every live
// value, so polls are further apart where there are very many. Otherwise a call with thousands of
// sums as its arguments would take code in proportion to the square of their number.
// This numbers the nodes.
unsigned *find_bulky_run_limits(Arena *arena, Function *function);

#endif
