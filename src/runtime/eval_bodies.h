// The primitives of primitives/eval.def. The runtime never calls them: they are declared here for
// programs that do, and defined in the later folders named below.
#ifndef SMELT_RUNTIME_EVAL_BODIES_H
#define SMELT_RUNTIME_EVAL_BODIES_H

#include "runtime/control/watch.h"
#include "runtime/value.h"

// eval/eval.c
value smelt_environment(value import_sets);
value smelt_compile(value datum, value environment);
value smelt_open_source(value path, value origin);
value smelt_compile_next(value bookmark, value environment, value wants_values);
value smelt_is_bound(value symbol, value environment);

// eval/link.c
value smelt_link(value manifest);
value smelt_share(value index, value object);

// expand/identifiers.c
value smelt_rename(value symbol, value key);
value smelt_new_identifier(void);
bool smelt_mean_the_same(value left, value right);

// expand/renaming.c
value smelt_rename_all(value model, value form);

#endif
