// The second half of the pass `reversals`; packing.c explains it.
#ifndef SMELT_OPTIMIZE_FUSION_PACKING_H
#define SMELT_OPTIMIZE_FUSION_PACKING_H

#include "ir/ir.h"

void pack_characters(Program *program, Function *function);

#endif
