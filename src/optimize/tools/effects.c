#include "optimize/tools/effects.h"

#include "optimize/flow/spaces.h"

// A row that names no particular kind of state may touch even the program's variables.
static unsigned widen(unsigned state) {
  return state == STATE_OF_PRIMITIVES ? STATE_ALL & ~STATE_OF_CONTINUATIONS : state;
}

static bool stores_object(const Node *node) {
  Nodes stored = operands_from(node, 1);
  FOR_EACH (used, stored)
    if (resolve(used)->type.kinds & KINDS_IN_SPACES) return true;
  return false;
}

bool may_exhaust_memory(const Node *node) {
  enum { SMALL_EXPONENT_MAX = 512 };
  if (is_primitive(node, PRIMITIVE_smelt_multiply))
    return !is_only(resolve(node->operands.items[0])->type, KINDS(FIXNUM) | KINDS(FLONUM)) &&
           !is_only(resolve(node->operands.items[1])->type, KINDS(FIXNUM) | KINDS(FLONUM));
  if (!is_primitive(node, PRIMITIVE_smelt_arithmetic_shift))
    return is_primitive(node, PRIMITIVE_smelt_expt);
  const Node *count = resolve(node->operands.items[1]);
  return count->op != OP_CONSTANT || !is_fixnum(count->constant) ||
         fixnum_value(count->constant) > SMALL_EXPONENT_MAX;
}

Effects effects_of(const Program *program, const Node *node) {
  switch (node->op) {
  case OP_CALL: return (Effects){true, STATE_ALL, STATE_ALL, true};
  case OP_STORE: return (Effects){.acts = true, .writes = STATE_GLOBALS};
  case OP_LOAD:
    if (node->global->is_assigned || node->is_early) return (Effects){.reads = STATE_GLOBALS};
    return (Effects){.reads = can_reenter(program) ? STATE_DEFINITIONS : 0};
  case OP_CLOSURE: return (Effects){.reads = STATE_IDENTITY};
  case OP_PRIMITIVE: break;
  default: return (Effects){0};
  }
  if (has_flag(node, PINNED)) return (Effects){0};
  Effects effects = {.acts = has_effect(node), .reads = makes_object(node) ? STATE_IDENTITY : 0};
  if (node->primitive->result == TYPE_NEVER) return effects;
  if (is_primitive(node, PRIMITIVE_record_ref) &&
      !is_field_mutable(program, resolve(node->operands.items[1])->constant,
                        resolve(node->operands.items[2])->constant))
    return effects;
  effects.writes = widen(state_written(node->primitive));
  effects.reads |= widen(state_read(node->primitive)) | effects.writes;
  if (effects.writes & ~(STATE_BYTES | STATE_SYSTEM) && stores_object(node))
    effects.writes |= STATE_LINKS;
  return effects;
}

Effects effects_with_callee(const Program *program, const Effects *summaries, const Node *node) {
  return node->op == OP_CALL && node->function ? summaries[node->function->index]
                                               : effects_of(program, node);
}

Effects effects_of_block(const Program *program, const Effects *summaries, const Block *block) {
  Effects effects = {0};
  FOR_EACH_NODE (node, block)
    effects = join_effects(effects, effects_with_callee(program, summaries, node));
  return effects;
}

Effects *summarize_effects(const Program *program, Arena *arena) {
  Effects *summaries = NEW_ARRAY(arena, Effects, program->functions.count);
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    FOR_EACH (function, program->functions) {
      Effects before = summaries[function->index];
      Effects after = before;
      FOR_EACH (block, function->blocks) {
        after = join_effects(after, effects_of_block(program, summaries, block));
        after.loops |= function->is_recursive || block->is_loop_head;
      }
      has_changed |= after.acts != before.acts || after.reads != before.reads ||
                     after.writes != before.writes || after.loops != before.loops;
      summaries[function->index] = after;
    }
  }
  return summaries;
}
