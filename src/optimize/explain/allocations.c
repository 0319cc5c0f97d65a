// The `allocates` findings. An expression that builds a structure of several objects, as a
// quasiquote does, is one finding.
#include <string.h>

#include "optimize/explain/reading.h"
#include "optimize/tools/effects.h"

typedef struct {
  Reading *reading;
  Journal *journal;
  Map is_part; // by position: the object made there goes into one that is made around it
  Map told;    // by position
} Allocations;

typedef struct {
  size_t pair_count;
  Phrases others;
  Map is_counted;
} Structure;

static const Procedure *home_of(const Allocations *allocations, const Node *node) {
  const Spot *spot = spot_at(allocations->reading->outline, user_origin(node));
  return spot ? spot->home : NULL;
}

// What is written after the start of an expression, and runs before it, is written within it.
static bool is_part_of(const Allocations *allocations, const Node *part, const Node *whole) {
  return makes_object(part) && whole->op == OP_PRIMITIVE && home_of(allocations, whole) &&
         home_of(allocations, part) == home_of(allocations, whole) &&
         user_origin(part)->position.offset >= user_origin(whole)->position.offset;
}

// A part may be made in either arm of a conditional.
static void add_candidates(Arena *arena, Nodes *candidates, Node *used) {
  PUSH(arena, *candidates, used);
  if (used->op != OP_PARAMETER || used->block->is_loop_head) return;
  FOR_EACH (parameter, used->block->parameters)
    FOR_EACH (arm, parameter == used ? used->block->predecessors : NO_BLOCKS)
      if (arm->exit->op == OP_JUMP)
        PUSH(arena, *candidates, arm->exit->operands.items[parameter_index]);
}

static Nodes parts_of(const Allocations *allocations, const Node *whole) {
  Arena *arena = allocations->journal->arena;
  Nodes candidates = {0};
  Nodes parts = {0};
  FOR_EACH (used, whole->operands) add_candidates(arena, &candidates, used);
  // A list that is built from its front gets its tail afterwards.
  FOR_EACH (node, is_primitive(whole, PRIMITIVE_open_pair) ? whole->block->body : NO_NODES)
    if (is_primitive(node, PRIMITIVE_close_pair) && node->operands.items[0] == whole)
      PUSH(arena, candidates, node->operands.items[1]);
  FOR_EACH (candidate, candidates)
    if (is_part_of(allocations, candidate, whole)) PUSH(arena, parts, candidate);
  return parts;
}

static Structure measure_structure(const Allocations *allocations, Node *whole) {
  Journal *journal = allocations->journal;
  Structure structure = {0};
  Nodes members = {0};
  PUSH(journal->arena, members, whole);
  FOR_EACH (member, members) {
    if (is_primitive(member, PRIMITIVE_cons) || is_primitive(member, PRIMITIVE_open_pair))
      structure.pair_count++;
    else
      add_phrase(journal, &structure.others, object_text(journal, member));
    Nodes parts = parts_of(allocations, member);
    FOR_EACH (part, parts) {
      if (map_get(&structure.is_counted, part)) continue;
      map_put(journal->arena, &structure.is_counted, part, part);
      PUSH(journal->arena, members, part);
    }
  }
  return structure;
}

// The first pair of a quasiquote has the place of its first element. This gives that of the
// backquote, or else nowhere.
static Position quasiquote_before(Position position) {
  const Source *source = position_source(position);
  size_t offset = position.offset - source->start.offset;
  bool is_in_list = false;
  for (; offset && strchr("(#,@ \t\r\n", source->text[offset - 1]); offset--)
    is_in_list |= source->text[offset - 1] == '(' || source->text[offset] == '#';
  bool is_found =
      offset && source->text[offset - 1] == '`' && (is_in_list || source->text[offset] == '#');
  return (Position){is_found ? source->start.offset + (uint32_t)offset - 1 : 0};
}

static void tell_allocation(Allocations *allocations, Node *node) {
  Journal *journal = allocations->journal;
  Position position = written_at(journal, node);
  const void *key = position_key(position);
  if (!is_users(position) || map_get(&allocations->told, key) ||
      map_get(&allocations->is_part, key))
    return;
  map_put(journal->arena, &allocations->told, key, node);
  Structure structure = measure_structure(allocations, node);
  Phrases objects = {0};
  if (structure.pair_count)
    add_phrase(journal, &objects,
               structure.pair_count == 1 ? "a pair"
                                         : SAY(journal, "%zu pairs", structure.pair_count));
  FOR_EACH (other, structure.others) add_phrase(journal, &objects, other);

  Position backquote = quasiquote_before(position);
  const char *maker = backquote.offset ? "this quasiquote"
                      : is_written_by_user(node) && node->op != OP_CALL
                          ? NULL
                          : form_text(journal, position, NULL);
  const char *made = join_phrases(journal, objects);
  add_note(
      allocations->reading,
      (Note){.kind = FINDING_ALLOCATES,
             .position = backquote.offset ? backquote : position,
             .message =
                 SAY(journal, "%s, %s", maker ? SAY(journal, "%s makes %s", maker, made) : made,
                     node->block->is_in_loop ? "in a loop"
                                             : "in a procedure that a loop or a recursion calls")});
  if (backquote.offset) share_home(allocations->reading, backquote, position);
}

void read_allocations(Reading *reading, Nodes makers) {
  Journal *journal = reading->journal;
  Allocations allocations = {.reading = reading, .journal = journal};
  Map is_inner = {0};
  FOR_EACH (maker, makers) {
    Nodes parts = parts_of(&allocations, maker);
    FOR_EACH (part, parts) {
      map_put(journal->arena, &is_inner, part, part);
      if (written_at(journal, part).offset != written_at(journal, maker).offset)
        map_put(journal->arena, &allocations.is_part, position_key(written_at(journal, part)),
                part);
    }
  }
  FOR_EACH (maker, makers)
    if (!map_get(&is_inner, maker)) tell_allocation(&allocations, maker);
}
