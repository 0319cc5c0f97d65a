#define _GNU_SOURCE // for asprintf
#include "ir/steps.h"

#include "runtime/memory/heap.h"
#include "runtime/text/symbol.h"
#include "syntax/source.h"

#include <stdio.h>
#include <stdlib.h>

// Trails have a bit less than a word for the number, and one of those is taken.
enum { STEP_NUMBER_MAX = INT32_MAX - 1 };

typedef struct {
  Step step;
  char *name;      // for `step_name`, from `malloc`, once it has been asked for
  value *roots[2]; // for the owner's names, unless they are kept for good
  bool is_dropped;
} Entry;

static Arena arena;
static ARRAY(Entry *) entries, spare; // each entry comes after that of its caller
static Map steps_by_hash, steps_by_number;

// The key that an equal step has in `steps_by_hash`, or else one that is free.
static void *key_for(const Step *wanted) {
  uintptr_t hash = (uintptr_t)wanted->position.offset << 32 | 1;
  hash += 2 * (uintptr_t)(wanted->caller ? wanted->caller->number : 0) +
          64 * bits_of(wanted->owner.name);
  for (const Step *step; (step = map_get(&steps_by_hash, (void *)hash)); hash += 2)
    if (step->position.offset == wanted->position.offset &&
        step->owner.name == wanted->owner.name &&
        step->owner.start.offset == wanted->owner.start.offset && step->caller == wanted->caller &&
        step->is_one_of_several == wanted->is_one_of_several && step->blame == wanted->blame)
      break;
  return (void *)hash;
}

// A backtrace may hold the number of a step that has been freed, so that is given again only after
// all the others.
static uint32_t next_number(void) {
  static uint32_t last;
  do last = last % STEP_NUMBER_MAX + 1;
  while (numbered_step(last));
  return last;
}

static value *hold_name(value name) {
  return is_symbol(name) && !smelt_is_symbol_kept(name) ? smelt_hold(name) : NULL;
}

static const Step *intern(Step wanted) {
  void *key = key_for(&wanted);
  const Step *known = map_get(&steps_by_hash, key);
  if (known) return known;
  wanted.number = next_number();
  Entry *entry = spare.count ? POP(spare) : NEW(&arena, Entry);
  *entry =
      (Entry){wanted, .roots = {hold_name(wanted.owner.name), hold_name(wanted.owner.outermost)}};
  PUSH(&arena, entries, entry);
  map_put(&arena, &steps_by_hash, key, entry);
  map_put(&arena, &steps_by_number, (void *)(uintptr_t)wanted.number, entry);
  return &entry->step;
}

static void free_entry(Entry *entry) {
  map_remove(&steps_by_number, (void *)(uintptr_t)entry->step.number);
  free(entry->name);
  if (entry->roots[0]) smelt_release(entry->roots[0]);
  if (entry->roots[1]) smelt_release(entry->roots[1]);
  PUSH(&arena, spare, entry);
}

void free_steps_without_source(void) {
  map_clear(&steps_by_hash);
  size_t count = 0;
  FOR_EACH (entry, entries) {
    const Entry *caller = (const Entry *)entry->step.caller;
    entry->is_dropped = !position_source(entry->step.position) || (caller && caller->is_dropped);
    if (entry->is_dropped) {
      free_entry(entry);
    } else {
      entries.items[count++] = entry;
      map_put(&arena, &steps_by_hash, key_for(&entry->step), entry);
    }
  }
  entries.count = count;
}

static const Step *mark_uncertain(const Step *step, unsigned depth) {
  if (!step) return NULL;
  Step marked = *step;
  if (step->note) depth++;
  if (depth == 1)
    marked.is_one_of_several = true;
  else
    marked.caller = mark_uncertain(step->caller, depth - 1);
  return intern(marked);
}

static const Step *prepend(const Origin *origin, const Step *callers) {
  if (!origin) return callers;
  if (!origin->inner) {
    callers = prepend(origin->caller, callers);
    if (!is_users(origin->position)) return callers;
    const ErrorNote *note = note_at(origin->position);
    if (note)
      callers = intern((Step){
          .position = note->position, .caller = callers, .blame = IS_NOTE, .note = note->text});
    return intern((Step){.position = origin->position,
                         .owner = origin->owner ? *origin->owner : (Owner){0},
                         .caller = callers});
  }
  const Step *first = prepend(origin->inner, prepend(origin->pending, callers));
  return origin->uncertain_step ? mark_uncertain(first, origin->uncertain_step) : first;
}

const Step *origin_steps(const Origin *origin) { return prepend(origin, NULL); }

static Blame blame_of(const Node *node) {
  const Origin *origin = node->origin;
  if (!origin || !origin->position.offset) return NO_BLAME;
  if (origin->argument > 2) return (Blame)origin->argument;
  bool is_step = is_primitive(node, PRIMITIVE_car) || is_primitive(node, PRIMITIVE_cdr);
  return is_step && is_symbol(origin->procedure) && !is_users(origin->position)
             ? smelt_blame_accessor(smelt_symbol_name(origin->procedure).bytes)
             : NO_BLAME;
}

const Step *check_steps(const Node *node) {
  const Step *first = origin_steps(node->origin);
  Blame blame = blame_of(node);
  if (blame != NO_BLAME)
    return intern((Step){.position = first ? first->position : node->origin->position,
                         .caller = first,
                         .blame = blame});
  bool is_in_accessor = node->primitive->arguments[0] == TYPE_RECORD && first &&
                        first->position.offset == node->origin->position.offset;
  const Step *call = is_in_accessor ? first->caller : NULL;
  if (call && call->note) call = call->caller;
  return call ? call : first;
}

const char *step_name(const Step *step) {
  if (step->note) return step->note;
  Owner owner = step->owner;
  if (!owner.start.offset) return NULL;
  const char *own = owner.name == FALSE ? "lambda" : smelt_symbol_name(owner.name).bytes;
  if (owner.outermost == FALSE) return own;
  Entry *entry = (Entry *)step;
  if (!entry->name &&
      asprintf(&entry->name, "%s in %s", own, smelt_symbol_name(owner.outermost).bytes) < 0)
    entry->name = NULL;
  return entry->name ? entry->name : own;
}

const Step *step_at(Position position) {
  return origin_steps(&(Origin){.position = position, .procedure = FALSE});
}

const Step *numbered_step(uint32_t number) {
  return map_get(&steps_by_number, (void *)(uintptr_t)number);
}

// A primitive that is used as a procedure has a name but no position.
static bool is_built_in(const Function *function) {
  const Origin *origin = function->origin;
  return origin->position.offset ? !is_users(origin->position) : is_symbol(origin->procedure);
}

static bool is_built_in_procedure(Node *node) {
  node = resolve(node);
  if (is_primitive(node, PRIMITIVE_smelt_case_lambda) && node->operands.count)
    return is_built_in_procedure(node->operands.items[0]);
  if (node->op == OP_LOAD) return node->global->is_built_in;
  return known_function(node) && is_built_in(node->function);
}

bool enters_library(const Node *call) {
  if (call->primitive && !is_primitive(call, PRIMITIVE_smelt_apply)) return false;
  bool is_library =
      call->function ? is_built_in(call->function) : is_built_in_procedure(call->operands.items[0]);
  return is_library && origin_steps(call->origin);
}
