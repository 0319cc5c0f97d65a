// What the commands do about an `assert-optimized` that does not hold.
#ifndef SMELT_DRIVER_ASSERTIONS_H
#define SMELT_DRIVER_ASSERTIONS_H

#include "driver/translate.h"

// Asks the C compiler about the breaches that depend on it, and leaves in the translation only the
// first true one of each property. After a failure it reports and returns false.
bool settle_breaches(Arena *arena, const Options *options, Translation *translation);

// Reports each as an error, and tells whether there were none.
bool report_breaches(Breaches breaches);

#endif
