#include "optimize/tools/pending.h"

#include "ir/steps.h"
#include "optimize/tools/asserted.h"
#include "syntax/source.h"

typedef struct {
  Program *program;
  const bool *is_merged;
  Origin **calls; // by function, once a call has reached it; `inner` is NULL if none is pending
  Functions waiting;
  Arena arena;
} Search;

static void add_alternative(Origin *known, const Origin *call) {
  const Step *kept = origin_steps(known->inner);
  const Step *other = origin_steps(call);
  unsigned depth = 1;
  for (; kept && other && line_identity(kept->position) == line_identity(other->position);
       depth++) {
    kept = kept->caller;
    other = other->caller;
  }
  if (kept && (!known->uncertain_step || depth < known->uncertain_step))
    known->uncertain_step = depth;
}

static void follow_calls(Search *search, const Function *function, const Origin *pending) {
  FOR_EACH (block, function->blocks) {
    Function *callee = block->exit->function;
    if (!callee || !search->is_merged[callee->index]) continue;
    bool is_pending = !is_tail_call(block) || enters_library(block->exit);
    const Origin *call = is_pending ? block->exit->origin : pending;
    Origin **known = &search->calls[callee->index];
    if (!*known) {
      *known = NEW(search->program->arena, Origin);
      (*known)->inner = call;
      PUSH(&search->arena, search->waiting, callee);
    } else {
      add_alternative(*known, call);
    }
  }
}

static void add_pending(Search *search, const Function *function, const Origin *pending) {
  const Origin *original = NULL;
  Origin *copy = NULL;
  FOR_EACH (block, function->blocks)
    FOR_EACH_NODE (node, block) {
      if (!node->origin) continue;
      if (node->origin != original) {
        original = node->origin;
        copy = copy_origin(search->program, original, pending);
      }
      node->origin = copy;
    }
}

void note_pending_calls(Program *program, const bool *is_merged) {
  cover_merged_functions(program, is_merged);
  Search search = {.program = program, .is_merged = is_merged};
  search.calls = NEW_ARRAY(&search.arena, Origin *, program->functions.count);
  FOR_EACH (function, program->functions)
    if (!is_merged[function->index]) follow_calls(&search, function, NULL);
  for (size_t index = 0; index < search.waiting.count; index++) {
    const Function *function = search.waiting.items[index];
    const Origin *pending = search.calls[function->index];
    if (pending->inner) add_pending(&search, function, pending);
    follow_calls(&search, function, pending->inner ? pending : NULL);
  }
  arena_free(&search.arena);
}
