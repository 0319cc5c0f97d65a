#include "optimize/flow/spaces.h"

#include "runtime/data/pair.h"
#include "runtime/data/vector.h"

// A call looks at every function of a space, so a space with more than this is given up on.
enum { FUNCTIONS_MAX = 300 };

Spaces make_spaces(Arena *arena, bool is_heap_unknown) {
  Spaces spaces = {
      .arena = arena, .unknown = NEW(arena, Space), .is_heap_unknown = is_heap_unknown};
  for (Part part = 0; part < PART_COUNT; part++)
    spaces.unknown->parts[part] = unknown_value(&spaces, KINDS_ANY);
  spaces.unknown->is_unknown = spaces.unknown->needs_code = true;
  return spaces;
}

Space *new_space(Spaces *spaces) {
  return spaces->is_heap_unknown ? spaces->unknown : NEW(spaces->arena, Space);
}

Space *find_root(Space *space) {
  Space *root = space;
  for (; root->parent; root = root->parent)
    if (root->lost_at) space->lost_at = root->lost_at;
  if (space != root) space->parent = root;
  return root;
}

void unify(Spaces *spaces, Space *left, Space *right) {
  Space *kept = find_space(left);
  Space *merged = find_space(right);
  if (kept == merged) return;
  if (merged == spaces->unknown ||
      (kept != spaces->unknown && merged->functions.count > kept->functions.count)) {
    merged = kept;
    kept = find_space(right);
  }
  merged->parent = kept;
  if (kept->is_unknown) merged->lost_at = spaces->blamed;
  if (!kept->needs_code_for) kept->needs_code_for = merged->needs_code_for;
  // Whoever has read the merged space must now read the other instead.
  merged->version++;
  for (Part part = 0; part < PART_COUNT; part++) merged->parts[part].version++;
  // A call of the unknown space does not look at its functions.
  kept->version += (merged->functions.count && !kept->is_unknown) ||
                   merged->may_change_or_cycle > kept->may_change_or_cycle;
  FOR_EACH (function, merged->functions) PUSH(spaces->arena, kept->functions, function);
  kept->compared |= merged->compared;
  kept->is_walked |= merged->is_walked;
  kept->may_change_or_cycle |= merged->may_change_or_cycle;
  kept->needs_code |= merged->needs_code;
  for (Part part = 0; part < PART_COUNT; part++)
    if (merged->parts[part].type.kinds)
      flow_into(spaces, &find_space(kept)->parts[part], merged->parts[part]);
  if (find_space(kept)->functions.count > FUNCTIONS_MAX) unify(spaces, spaces->unknown, kept);
}

void note_changing_pairs(Space *space) {
  space = find_space(space);
  space->version += !space->may_change_or_cycle;
  space->may_change_or_cycle = true;
}

static void join_spaces(Spaces *spaces, Abstract *cell, const Abstract *source) {
  if (!cell->space) {
    cell->space = source->space;
    cell->source = source->source;
  } else if (find_space(cell->space) != find_space(source->space)) {
    // If one of the two is unknown already, the reason for that is the other's too.
    const Node *blamed = spaces->blamed;
    const Node *earlier = where_lost(find_space(cell->space)->is_unknown ? *cell : *source);
    if (earlier) spaces->blamed = earlier;
    unify(spaces, cell->space, source->space);
    spaces->blamed = blamed;
  }
}

bool add_to_cell(Spaces *spaces, Abstract *cell, const Abstract *source) {
  if (!source->type.kinds) return false;
  Type type = join_types(cell->type, source->type);
  Function *function = cell->function;
  if (source->type.kinds & KINDS(PROCEDURE))
    function = !(cell->type.kinds & KINDS(PROCEDURE)) || function == source->function
                   ? source->function
                   : NULL;
  bool has_grown = !is_same_type(type, cell->type) || function != cell->function;
  cell->type = type;
  cell->function = function;
  cell->version += has_grown;
  if (source->type.kinds & KINDS_IN_SPACES) join_spaces(spaces, cell, source);
  return has_grown;
}

Abstract unknown_value(const Spaces *spaces, KindSet kinds) {
  return (Abstract){.type = type_of_kinds(kinds & ~KINDS(MARKER)),
                    .space = spaces->unknown,
                    .source = spaces->blamed};
}

const Node *where_lost(Abstract abstract) {
  if (!abstract.space || !find_space(abstract.space)->is_unknown) return NULL;
  return abstract.space->lost_at ? abstract.space->lost_at : abstract.source;
}

void let_escape(Spaces *spaces, Abstract abstract) {
  if (abstract.type.kinds & KINDS_IN_SPACES) unify(spaces, spaces->unknown, abstract.space);
}

static bool has_part(Abstract container, Part part) {
  static const KindSet owners[] = {KINDS(PAIR), KINDS(PAIR), KINDS(VECTOR), KINDS(BOX)};
  return container.type.kinds & (part < PART_RESULT ? owners[part] : KINDS(VALUES));
}

static Abstract *part_cell(Abstract container, Part part) {
  return &find_space(container.space)->parts[part < PART_COUNT ? part : PART_COUNT - 1];
}

Abstract read_part(Spaces *spaces, Abstract container, Part part) {
  if (!has_part(container, part)) return (Abstract){0};
  Abstract contents = read_cell(spaces, part_cell(container, part));
  // What else has escaped says nothing about this.
  if (find_space(container.space)->is_unknown) {
    contents.type.hints = 0;
    contents.source = where_lost(container);
  }
  return contents;
}

void write_part(Spaces *spaces, Abstract container, Part part, Abstract contents) {
  if (!has_part(container, part)) return;
  Abstract *cell = part_cell(container, part);
  if (find_space(container.space)->is_unknown) cell->source = where_lost(container);
  flow_into(spaces, cell, contents);
}

Abstract list_elements(Spaces *spaces, Abstract list) {
  for (Abstract tail = read_part(spaces, list, PART_CDR);
       tail.type.kinds & KINDS(PAIR) && find_space(tail.space) != find_space(list.space);
       tail = read_part(spaces, list, PART_CDR))
    unify(spaces, list.space, tail.space);
  return read_part(spaces, list, PART_CAR);
}

Abstract list_of(Spaces *spaces, Space *space, Abstract elements) {
  Abstract list = {.type.kinds = KINDS(PAIR) | KINDS(NIL), .space = space};
  write_part(spaces, list, PART_CAR, elements);
  write_part(spaces, list, PART_CDR, list);
  return list;
}

// All the pairs and vectors of a literal share one space. A library's literal is also a part of the
// one that hands it to `eval` (lower/share.c), and so must escape with that.
Abstract abstract_literal(Spaces *spaces, const Program *program, value literal) {
  Abstract whole = {.type = type_of_constant(literal)};
  if (!(whole.type.kinds & KINDS_IN_SPACES)) return whole;
  if (!is_pair(literal) && !is_vector(literal)) return unknown_value(spaces, whole.type.kinds);
  whole.space = map_get(&spaces->literal_parts, literal);
  if (whole.space) return whole;
  map_put(spaces->arena, &spaces->literal_parts, literal, whole.space = new_space(spaces));
  enum { TAILS_PER_LANDMARK = 32 };
  size_t tails = 0;
  ARRAY(value) pending = {0};
  PUSH(spaces->arena, pending, literal);
  while (pending.count) {
    value object = POP(pending);
    Abstract container = {.type = type_of_constant(object), .space = whole.space};
    const value *slots = is_pair(object) ? pair_slots(object) : vector_slots(object);
    for (size_t index = 0; index < (is_pair(object) ? 2 : vector_count(object)); index++) {
      value part = slots[index];
      bool is_nested = is_pair(part) || is_vector(part);
      write_part(spaces, container, is_pair(object) ? PART_CAR + index : PART_ELEMENT,
                 is_nested ? (Abstract){.type = type_of_constant(part), .space = whole.space}
                           : abstract_literal(spaces, program, part));
      if (!is_nested) continue;
      bool is_tail = is_pair(object) && index == 1;
      Space *known = map_get(&spaces->literal_parts, part);
      if (known) {
        // The list may be circular, so `length` may fail and hand it to a handler (culprits.c).
        // A cycle through an element shows only in print (cycles.c).
        bool may_cycle = is_tail || find_space(known) == find_space(whole.space);
        unify(spaces, known, whole.space);
        if (may_cycle) note_changing_pairs(known);
        continue;
      }
      // Remembering a few pairs of a long list is enough to end a cycle. But a tail that partial
      // evaluation has made a constant of its own will be asked for, and must be found here.
      if (!is_tail || ++tails % TAILS_PER_LANDMARK == 0 || has_constant_node(program, part))
        map_put(spaces->arena, &spaces->literal_parts, part, whole.space);
      PUSH(spaces->arena, pending, part);
    }
  }
  return whole;
}
