// The primitives of primitives/eval.def.
#ifndef SMELT_EVAL_BODIES_H
#define SMELT_EVAL_BODIES_H

#include "eval/watch.h"
#include "runtime/value.h"

// eval.c
value smelt_environment(value import_sets);
value smelt_compile(value datum, value environment);
value smelt_open_source(value path, value origin);
value smelt_compile_next(value bookmark, value environment);
value smelt_is_bound(value symbol, value environment);

// link.c
value smelt_link(value manifest);
value smelt_share(value index, value object);

// expand/identifiers.c
value smelt_rename(value symbol, value key);
value smelt_rename_like(value model, value symbol);
value smelt_new_identifier(void);
value smelt_identifier_to_symbol(value identifier);
bool smelt_mean_the_same(value left, value right);

#endif
