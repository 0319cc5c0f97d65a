// A list that is reversed only to be copied.
//
//   (list->string (reverse chars))    =>   (%reversed-list->string chars)
//   (append (reverse front) back)     =>   (%append-reversed front back)
//
// A loop that gathers a list backwards usually ends so. One walk then does the work of three, and
// the reversed list is never built. If it becomes a string, the original may go too (packing.c).
//
// The combined primitive fails as `reverse` would, and otherwise as its consumer would. It runs in
// the consumer's place, so nothing between the two may have an effect or fail.
#include "ir/sweep.h"
#include "optimize/explain/journal.h"
#include "optimize/fusion/packing.h"
#include "optimize/passes.h"

static PrimitiveId reversing_form(const Node *node) {
  if (node->op != OP_PRIMITIVE) return NO_PRIMITIVE;
  switch (node->primitive->id) {
  case PRIMITIVE_smelt_list_to_string: return PRIMITIVE_smelt_reversed_list_to_string;
  case PRIMITIVE_smelt_list_to_vector: return PRIMITIVE_smelt_reversed_list_to_vector;
  case PRIMITIVE_smelt_append: return PRIMITIVE_smelt_append_reversed;
  default: return NO_PRIMITIVE;
  }
}

// The position of the operation in the block, if it comes before `end` with no effect in between.
// Otherwise `end`.
static size_t find_just_before(const Block *block, size_t end, const Node *wanted) {
  for (size_t index = end; index--;) {
    if (block->body.items[index] == wanted) return index;
    if (has_effect(block->body.items[index])) break;
  }
  return end;
}

static void note_merge(Journal *journal, Node *reversal, Node *consumer) {
  Position position = written_at(journal, reversal);
  const char *message =
      SAY(journal, "the list from %s is never built: %s walks the original",
          form_text(journal, position, "here"), node_text(journal, consumer, position));
  pin_note(journal, (Note){.kind = FINDING_FUSED, .position = position, .message = message},
           NODES(consumer));
}

static void merge_in_block(Program *program, Block *block) {
  for (size_t index = 0; index < block->body.count; index++) {
    Node *consumer = block->body.items[index];
    PrimitiveId combined = reversing_form(consumer);
    if (combined == NO_PRIMITIVE) continue;
    Node *reversal = operand(consumer, 0);
    if (!is_primitive(reversal, PRIMITIVE_smelt_reverse) || reversal->uses != 1) continue;
    size_t position = find_just_before(block, index, reversal);
    if (position == index) continue;
    if (program->journal) note_merge(program->journal, reversal, consumer);
    set_operand(consumer, 0, operand(reversal, 0));
    set_primitive(consumer, combined);
    consumer->is_total &= reversal->is_total;
    // It may be able to fail, so the sweep would keep it.
    reversal->op = OP_COPY;
    reversal->primitive = NULL;
  }
}

bool merge_reversals(Program *program) {
  if (!program->uses_primitive[PRIMITIVE_smelt_reverse]) return false;
  Moment start = program->now;
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks) merge_in_block(program, block);
  if (program->now == start) return false;
  // The sweep drops what is left of the reversals, which would count as uses of their lists.
  sweep_program(program);
  FOR_EACH (function, program->functions)
    if (function->changed_at > start) pack_characters(program, function);
  return true;
}
