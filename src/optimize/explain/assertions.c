#include "optimize/explain/assertions.h"

#include <stdlib.h>

#include "ir/graph.h"
#include "ir/steps.h"
#include "optimize/explain/extent.h"
#include "optimize/explain/journal.h"
#include "optimize/flow/flow.h"
#include "optimize/tools/asserted.h"
#include "optimize/tools/effects.h"

// An assertion, and the functions that have code with its label.
typedef struct {
  const Assertion *assertion;
  Functions holders;
} Subject;
typedef ARRAY(Subject *) Subjects;

typedef struct {
  Journal *journal;
  const Assertion *assertion;
  Property property;
  Extent extent;
  Breaches breaches;
} Check;

// Words.

// A library's procedure may serve many calls, so it is blamed on the one that the assertion makes.
static Position member_position(const Check *check, Member member) {
  const Node *nodes[] = {member.node, member.call};
  for (size_t index = 0; index < 2 && nodes[index]; index++) {
    if (user_origin(nodes[index])) return user_origin(nodes[index])->position;
    if (origin_steps(nodes[index]->origin)) return origin_steps(nodes[index]->origin)->position;
  }
  return check->assertion->position;
}

static const char *member_text(const Check *check, Member member) {
  Position position = member_position(check, member);
  const char *otherwise = member.node->op == OP_CALL ? "the call" : "the expression";
  return SAY(check->journal, "%s at %s", form_text(check->journal, position, otherwise),
             position_text(check->journal, position, check->assertion->position));
}

// The assertion may hold in other copies of its procedure, so the message says which this is.
static const char *copy_text(const Check *check, Member member) {
  for (const Origin *origin = member.node->origin; origin && !member.call; origin = origin->caller)
    if (is_users(origin->position) && !has_assertion(origin->assertions, check->assertion) &&
        origin != member.node->origin)
      return SAY(check->journal, " where it is inlined at %s",
                 position_text(check->journal, origin->position, check->assertion->position));
  return "";
}

static void add_breach(Check *check, Member member, const char *obstacle, Position cause,
                       unsigned kernel) {
  const char *message = SAY(check->journal, "assert-optimized: `%s` does not hold%s: %s",
                            property_names[check->property], copy_text(check, member), obstacle);
  PUSH(check->journal->arena, check->breaches,
       (Breach){check->assertion->position, check->property, message, cause, kernel});
}

// NULL if no pass has left a note of this kind.
static const Note *find_note(const Node *node, FindingKind kind) {
  for (const Notes *notes = node->notes; notes; notes = notes->rest)
    if (notes->first->kind == kind) return notes->first;
  return NULL;
}

static const char *function_text(const Check *check, const Function *function) {
  const Procedure *procedure = procedure_for(&check->journal->outline, function);
  return procedure ? procedure_text(check->journal, procedure, check->assertion->position) : NULL;
}

// What is wrong with one operation. Each of these gives NULL if nothing is.

static const char *unknown_call_complaint(const Node *node) {
  if (node->op != OP_CALL || node->function) return NULL;
  if (is_primitive(node, PRIMITIVE_smelt_call_with_continuation)) return "captures a continuation";
  return "calls a procedure that is not known until the program runs";
}

static bool is_foreign_call(const Node *node) {
  return is_primitive(node, PRIMITIVE_smelt_foreign_call) ||
         is_primitive(node, PRIMITIVE_foreign_call_for_fixnum) ||
         is_primitive(node, PRIMITIVE_foreign_call_for_integer) ||
         is_primitive(node, PRIMITIVE_foreign_call_for_flonum);
}

static const char *call_complaint(const Check *check, const Node *node) {
  if (is_foreign_call(node)) return "calls a function of C";
  if (node->op != OP_CALL || !node->function) return unknown_call_complaint(node);
  if (node->function->is_kernel) return NULL;
  const char *callee = function_text(check, node->function);
  if (!callee) return "calls a procedure that is chosen at run time";
  return SAY(check->journal, "calls %s, which %s", callee,
             node->function->is_recursive
                 ? "is recursive"
                 : "is too large to inline, given how often this seems to run");
}

static bool may_be_exact(const Node *node) {
  return node->type.kinds & KINDS(FIXNUM) && !(node->type.hints & HINT_FLONUM);
}

// Fixnums and flonums need no memory, and the overflow of one is taken to be rare. So arithmetic
// counts only where the code itself shows that other numbers are at work.
static const char *number_complaint(const Node *node) {
  Nodes operands = node->operands;
  if (is_primitive(node, PRIMITIVE_fixnum_divide) ||
      (is_primitive(node, PRIMITIVE_smelt_divide) && may_be_exact(operands.items[0]) &&
       may_be_exact(operands.items[1])))
    return "divides exact numbers, which may make a fraction";
  if (!makes_number(node)) return NULL;
  if (node->type.hints == HINT_COMPLEX) return "makes a complex number";
  FOR_EACH (used, operands)
    if (used->type.kinds & KINDS_NUMBER && !(used->type.kinds & (KINDS(FIXNUM) | KINDS(FLONUM))))
      return "works on a number that is neither a fixnum nor a flonum";
  return NULL;
}

// The other primitives that allocate without making an object do so only to box a number, or the
// first time that a string gets a wider character.
static bool needs_memory_for_itself(const Node *node) {
  return makes_number(node) && !is_only(node->type, KINDS_NUMBER) &&
         (state_written(node->primitive) & STATE_SYSTEM || node->primitive->result == TYPE_SYMBOL);
}

static const char *allocation_complaint(const Check *check, const Node *node) {
  if (makes_object(node)) return SAY(check->journal, "makes %s", object_text(check->journal, node));
  if (unknown_call_complaint(node)) return unknown_call_complaint(node);
  if (node->op != OP_PRIMITIVE) return NULL;
  return needs_memory_for_itself(node) ? "may allocate" : number_complaint(node);
}

static const char *repetition_complaint(const Check *check, const Node *node) {
  if (node->op != OP_CALL || !node->function) return unknown_call_complaint(node);
  return node->function->is_recursive ? call_complaint(check, node) : NULL;
}

// Tells whether there was a complaint. Only the first is reported.
static bool find_complaint(Check *check, const char *(*complaint_of)(const Check *, const Node *)) {
  FOR_EACH (member, check->extent.members) {
    const char *complaint = complaint_of(check, member.node);
    if (!complaint) continue;
    add_breach(check, member, SAY(check->journal, "%s %s", member_text(check, member), complaint),
               member_position(check, member), 0);
    return true;
  }
  return false;
}

// Loops.

// The loop pauses to call its kernel, and does the trips that the kernel has left.
static const Node *kernel_call_of(const Loop *loop) {
  FOR_EACH (block, loop->blocks)
    if (block->exit->function && block->exit->function->is_kernel) return block->exit;
  return NULL;
}

static bool has_warm_inner_loop(const Loop *loop) {
  FOR_EACH (inner, loop->inner)
    if (!inner->head->is_cold || has_warm_inner_loop(inner)) return true;
  return false;
}

// The end of an expression that is only a loop's body may have become the way back to its head.
static bool is_within_extent(const Check *check, const Loop *loop) {
  bool goes_round = false;
  FOR_EACH (latch, loop->latches) goes_round |= !!map_get(&check->extent.has_node, latch->exit);
  return goes_round && !loop->head->is_cold && !has_warm_inner_loop(loop);
}

// For a cycle with several entries, which is no natural loop. One that is only around other loops
// is common, since the generic copy of a loop may enter the fast one in its middle.
static bool heads_innermost_cycle(const Check *check, const Block *head) {
  Blocks blocks = head->function->blocks;
  for (size_t index = head->index; index < blocks.count && !head->is_cold; index++) {
    const Block *block = blocks.items[index];
    if (block != head && block->is_loop_head && !block->is_cold) return false;
    FOR_EACH (target, block->targets)
      if (target == head && map_get(&check->extent.has_node, block->exit)) return true;
  }
  return false;
}

// Tells whether the loop is certain not to be vectorized.
static bool check_loop(Check *check, const Loop *loop, Member head) {
  Journal *journal = check->journal;
  const Node *call = kernel_call_of(loop);
  const Note *note = find_note(call ? call : head.node, FINDING_VECTORIZED);
  Position position = loop_position(journal, loop);
  if (!is_users(position)) position = member_position(check, head);
  const char *subject =
      SAY(journal, "the loop at %s", position_text(journal, position, check->assertion->position));
  if (call && !(note && note->is_missed)) {
    add_breach(check, head, SAY(journal, "%s qualifies, but the C compiler declined it", subject),
               position, call->function->id);
    return false;
  }
  Obstacle obstacle = note ? note->obstacle : (Obstacle){0};
  if (obstacle.node) position = member_position(check, (Member){obstacle.node, head.call});
  add_breach(check, head,
             obstacle.node
                 ? SAY(journal, "in %s, %s %s", subject,
                       member_text(check, (Member){obstacle.node, head.call}), obstacle.complaint)
                 : SAY(journal, "%s does not step through a vector with its counter", subject),
             position, 0);
  return true;
}

static void check_loops(Check *check) {
  Arena *arena = check->journal->arena;
  Map is_surveyed = {0};
  Map loops_by_head = {0};
  bool has_loop = false;
  FOR_EACH (member, check->extent.members) {
    const Block *block = member.node->block;
    if (member.node != block->exit || !block->is_loop_head) continue;
    if (!map_get(&is_surveyed, block->function)) {
      map_put(arena, &is_surveyed, block->function, block->function);
      Loops loops = find_natural_loops(arena, block->function);
      FOR_EACH (loop, loops) map_put(arena, &loops_by_head, loop->head, loop);
    }
    const Loop *loop = map_get(&loops_by_head, block);
    if (!loop && heads_innermost_cycle(check, block))
      return add_breach(check, member,
                        SAY(check->journal, "%s is in a loop that is entered at several places",
                            member_text(check, member)),
                        member_position(check, member), 0);
    if (!loop || !is_within_extent(check, loop)) continue;
    has_loop = true;
    if (check_loop(check, loop, member)) return;
  }
  if (!find_complaint(check, repetition_complaint) && !has_loop && check->extent.members.count)
    add_breach(check, check->extent.members.items[0], "there is no loop in the expression",
               (Position){0}, 0);
}

// The whole program.

static int compare_subjects(const void *left, const void *right) {
  uint32_t first = (*(Subject *const *)left)->assertion->position.offset;
  uint32_t second = (*(Subject *const *)right)->assertion->position.offset;
  return (first > second) - (first < second);
}

static Subjects find_subjects(Program *program) {
  Subjects subjects = {0};
  Map by_assertion = {0};
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->is_kernel ? NO_BLOCKS : function->blocks)
      FOR_EACH_NODE (node, block)
        for (const Assertions *set = assertions_on(node); set; set = set->rest) {
          Subject *subject = map_get(&by_assertion, set->first);
          if (!subject) {
            PUSH(program->arena, subjects, subject = NEW(program->arena, Subject));
            map_put(program->arena, &by_assertion, subject->assertion = set->first, subject);
          }
          if (!subject->holders.count || LAST(subject->holders) != function)
            PUSH(program->arena, subject->holders, function);
        }
  if (subjects.count) qsort(subjects.items, subjects.count, sizeof(Subject *), compare_subjects);
  return subjects;
}

Breaches find_breaches(Program *program) {
  if (!program->has_assertions) return (Breaches){0};
  FOR_EACH (function, program->functions) find_dominators(program, function);
  Subjects subjects = find_subjects(program);
  Routes routes = survey_routes(program->arena, program);
  Check check = {.journal = program->journal};
  FOR_EACH (subject, subjects) {
    check.assertion = subject->assertion;
    check.extent = find_extent(&routes, subject->assertion, subject->holders);
    for (check.property = 0; check.property < PROPERTY_COUNT; check.property++) {
      if (!check.assertion->wants[check.property]) continue;
      if (check.property == PROPERTY_VECTORIZED)
        check_loops(&check);
      else
        find_complaint(&check,
                       check.property == PROPERTY_NO_CALLS ? call_complaint : allocation_complaint);
    }
  }
  return check.breaches;
}
