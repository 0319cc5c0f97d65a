// Arithmetic that is still generic, or that has to test the types of its operands, and the value
// that makes it so. A test for a fixnum is not worth a word: nearly all sums of integers have one.
#include <stdlib.h>

#include "ir/graph.h"
#include "optimize/explain/journal.h"
#include "optimize/explain/routes.h"
#include "optimize/explain/sources.h"
#include "optimize/tools/heat.h"
#include "runtime/ports/printer.h"

#define KINDS_INTEGER (KINDS(FIXNUM) | KINDS(BIGNUM))

// The operations of one procedure that have the same cause.
typedef struct Group {
  const Procedure *home;
  Position cause;
  const char *complaint; // of the first, after its name
  Position first;
  Map positions;
  Nodes nodes;
  struct Group *next; // with the same cause
} Group;

typedef struct {
  Journal *journal;
  Routes routes;
  Sources sources;
  ARRAY(Group *) groups;
  Map groups_by_cause;
} Survey;

static const char *kinds_text(KindSet kinds) {
  if (kinds & ~KINDS_NUMBER) return "any value";
  if (kinds == KINDS(COMPLEX)) return "a complex number";
  if (kinds & KINDS(FLONUM)) return "a flonum";
  return kinds & KINDS(FIXNUM) || !(kinds & KINDS(RATIO)) ? "an exact number" : "a fraction";
}

static const char *constant_text(Journal *journal, const Node *constant) {
  if (!is_only(constant->type, KINDS_NUMBER | KINDS_FALSE)) return "a value that is no number";
  char *printed = smelt_print_to_c(constant->constant, PRINT_WRITE);
  bool is_exact = is_only(constant->type, KINDS_INTEGER | KINDS(RATIO));
  const char *text =
      SAY(journal, "the %s`%.40s`", is_exact ? "exact " : "", printed ? printed : "");
  free(printed);
  return text;
}

// A constant has no place of its own, so that of its use stands for it.
static const Node *blamed_node(Inflow culprit) {
  return is_static(culprit.node) || culprit.node->op == OP_PARAMETER ? culprit.user : culprit.node;
}

static const char *culprit_text(Journal *journal, Inflow culprit, Position from) {
  const char *place = node_text(journal, blamed_node(culprit), from);
  if (culprit.node->op == OP_PARAMETER)
    return SAY(journal, "whatever a caller that is not known passes to %s", place);
  return SAY(journal, "%s from %s",
             culprit.node->op == OP_CONSTANT ? constant_text(journal, culprit.node)
                                             : kinds_text(culprit.type.kinds),
             place);
}

static void add_to_group(Survey *survey, Node *node, Position cause, const char *complaint) {
  Journal *journal = survey->journal;
  Position position = written_at(journal, node);
  const Spot *spot = spot_at(&journal->outline, user_origin(node));
  const Procedure *home = spot ? outermost(spot->home) : NULL;
  const void *key = position_key(cause.offset ? cause : position);
  Group *others = map_get(&survey->groups_by_cause, key);
  Group *group = others;
  while (group && group->home != home) group = group->next;
  if (!group) {
    group = NEW(journal->arena, Group);
    *group = (Group){.home = home, .cause = cause, .next = others};
    map_put(journal->arena, &survey->groups_by_cause, key, group);
    PUSH(journal->arena, survey->groups, group);
  }
  if (!group->complaint || position.offset < group->first.offset) {
    group->first = position;
    group->complaint = complaint;
  }
  map_put(journal->arena, &group->positions, position_key(position), node);
  PUSH(journal->arena, group->nodes, node);
}

// Tells whether the operand may be of another kind than those that are wanted.
static bool blame_operand(Survey *survey, Node *node, Node *used, KindSet wanted) {
  Journal *journal = survey->journal;
  Inflow start = {used, used, node, abstract_of(survey->sources.flow, used).type};
  if (is_only(start.type, wanted)) return false;
  Inflow culprit = find_culprit(&survey->sources, start, wanted);
  // An object may have been filled by an operation that the search does not follow.
  if (!culprit.node && used->op != OP_PARAMETER) {
    culprit = start;
    culprit.type.kinds &= ~wanted;
  }
  const char *kind = wanted == KINDS(FLONUM)   ? "flonums"
                     : wanted == KINDS_INTEGER ? "exact integers"
                                               : "fixnums or flonums";
  if (!culprit.node)
    add_to_group(survey, node, (Position){0},
                 SAY(journal, "cannot count on %s: it may get %s", kind,
                     kinds_text(start.type.kinds & ~wanted)));
  else
    add_to_group(survey, node, blamed_position(journal, blamed_node(culprit)),
                 SAY(journal, "cannot count on %s: it may get %s", kind,
                     culprit_text(journal, culprit, written_at(journal, node))));
  return true;
}

static bool is_mixed_with_flonums(Type type) {
  return type.hints & HINT_FLONUM && type.kinds & KINDS(FLONUM);
}

static void read_generic(Survey *survey, Flow *flow, Node *node) {
  FOR_EACH (used, node->operands)
    if (is_mixed_with_flonums(abstract_of(flow, used).type) &&
        blame_operand(survey, node, used, KINDS(FLONUM)))
      return;
  if (node->block->is_cold) return;
  KindSet given = 0;
  FOR_EACH (used, node->operands) {
    Type type = abstract_of(flow, used).type;
    given |= type.kinds;
    bool is_plain = type.kinds & (KINDS(FIXNUM) | KINDS(FLONUM)) && type.hints != HINT_COMPLEX;
    if (!is_plain && blame_operand(survey, node, used, KINDS(FIXNUM) | KINDS(FLONUM))) return;
  }
  // Elsewhere it has been left generic since it seems to take little of the time.
  if (heat_of(node->block) != HEAT_HOT) return;
  add_to_group(survey, node, (Position){0},
               given == KINDS(FLONUM) ? "has no fast form for flonums"
               : given & KINDS(FLONUM)
                   ? "has no fast form for this mix of exact numbers and flonums"
                   : "has no fast form for exact numbers");
}

// Whether the test chooses between the fast copy of some arithmetic and its generic one.
static bool is_guard(const Node *test) {
  const Block *block = test->block;
  return block->exit->op == OP_BRANCH && block->exit->operands.items[0] == test &&
         !block->is_cold && block->targets.items[1]->is_cold;
}

static void read_operation(Flow *flow, Node *node) {
  Survey *survey = flow->visitor_state;
  Block *block = node->block;
  if (node->op != OP_PRIMITIVE || block->exit->op == OP_UNREACHABLE ||
      (block->function->heat == HEAT_COLD && !block->is_in_loop) ||
      !find_usual(&survey->routes, block->function)[block->index] ||
      !is_users(written_at(survey->journal, node)))
    return;
  if (is_generic_arithmetic(node)) return read_generic(survey, flow, node);
  if (!is_guard(node)) return;
  Node *tested = node->operands.items[0];
  Type type = abstract_of(flow, tested).type;
  if (is_primitive(node, PRIMITIVE_is_flonum))
    blame_operand(survey, node, tested, KINDS(FLONUM));
  else if (is_primitive(node, PRIMITIVE_is_fixnum) && is_mixed_with_flonums(type) &&
           is_only(type, KINDS_NUMBER))
    blame_operand(survey, node, tested, KINDS_INTEGER);
  else if (is_primitive(node, PRIMITIVE_fixnum_divides_exactly))
    add_to_group(survey, node, (Position){0},
                 "divides exact numbers, and is slow whenever the result is a fraction");
}

void note_generic_arithmetic(Program *program) {
  Journal *journal = program->journal;
  Flow *flow = analyze_flow(program);
  FOR_EACH (function, program->functions) find_loops(function);
  Survey survey = {.journal = journal,
                   .routes = survey_routes(&flow->arena, program),
                   .sources = survey_sources(flow)};
  visit_reached(flow, read_operation, &survey);
  FOR_EACH (group, survey.groups) {
    size_t others = group->positions.count - 1;
    const char *more = others ? SAY(journal, "; the same goes for %zu more place%s here", others,
                                    others == 1 ? "" : "s")
                              : "";
    pin_note(journal,
             (Note){.kind = FINDING_GENERIC,
                    .position = group->first,
                    .message = SAY(journal, "%s %s%s", form_text(journal, group->first, "this"),
                                   group->complaint, more),
                    .cause = group->cause},
             group->nodes);
  }
  free_flow(flow);
}
