// The body or declaration of every primitive.
#ifndef SMELT_RUNTIME_BODIES_H
#define SMELT_RUNTIME_BODIES_H

#include "runtime/control/bindings.h"
#include "runtime/control/continuation.h"
#include "runtime/control/failure.h"
#include "runtime/control/procedure.h"
#include "runtime/control/promise.h"
#include "runtime/control/retry.h"
#include "runtime/control/sampler.h"
#include "runtime/data/box.h"
#include "runtime/data/order.h"
#include "runtime/data/pair.h"
#include "runtime/data/raw_fields.h"
#include "runtime/data/raw_vector.h"
#include "runtime/data/record.h"
#include "runtime/data/values.h"
#include "runtime/data/vector.h"
#include "runtime/lanes.h"

#include "runtime/eval_bodies.h"
#include "runtime/numbers/bitwise.h"
#include "runtime/numbers/generic.h"
#include "runtime/numbers/libm.h"
#include "runtime/numbers/word.h"

#include "runtime/data/bytevector.h"
#include "runtime/data/equal.h"
#include "runtime/data/hash_index.h"
#include "runtime/data/numeric_vector.h"
#include "runtime/foreign/foreign.h"
#include "runtime/ports/defaults.h"
#include "runtime/ports/port.h"
#include "runtime/ports/printer.h"
#include "runtime/ports/reader.h"
#include "runtime/posix/posix.h"
#include "runtime/system.h"
#include "runtime/text/char.h"
#include "runtime/text/packed.h"
#include "runtime/text/string.h"
#include "runtime/text/symbol.h"

#endif
