// Most passes run many times, and most functions stop changing early. A pass that found nothing to
// do in a function will find nothing again until that function, or something it depends on,
// changes.
#ifndef SMELT_OPTIMIZE_TOOLS_REVISIT_H
#define SMELT_OPTIMIZE_TOOLS_REVISIT_H

#include "ir/ir.h"

// Notes that the pass starts now. Returns when it last started, or 0 if it has not run yet.
Moment start_run(Program *program, bool (*pass)(Program *));

static inline bool has_changed_since(const Function *function, Moment moment) {
  return function->changed_at > moment;
}

#endif
