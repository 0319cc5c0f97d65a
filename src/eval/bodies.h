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
value smelt_new_identifier(void);
bool smelt_mean_the_same(value left, value right);

// expand/renaming.c
value smelt_rename_all(value model, value form);

#endif
