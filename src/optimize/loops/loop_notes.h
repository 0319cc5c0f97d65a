// What the passes on loops tell `smelt explain`. These need a journal.
#ifndef SMELT_OPTIMIZE_LOOPS_LOOP_NOTES_H
#define SMELT_OPTIMIZE_LOOPS_LOOP_NOTES_H

#include "optimize/loops/nest_plan.h"
#include "optimize/loops/trip.h"

// Before the nest is rewritten, so that its copy has the notes too.
void note_nest(NestPlan *plan);
void note_no_nest(Program *program, const Loop *loop, Obstacle obstacle);

void note_kernel(Program *program, const Loop *loop, Node *call, Provisos provisos);
// `is_close` if every operation would have done.
void note_no_kernel(Program *program, const Loop *loop, Obstacle obstacle, bool is_close);

#endif
