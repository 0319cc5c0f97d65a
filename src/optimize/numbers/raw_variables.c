// A variable that lives in memory and only ever holds flonums, or only words, holds them bare.
//
//   (define state 1)                                    (define state (u64vector 1))
//   (set! state (bitwise-and (* state k) mask))   =>    (u64vector-set! state 0 ...)
//
// A global becomes a constant numeric vector of one element, and the box of a variable that
// closures share becomes a raw vector of one. Neither is an object that the program can get at.
#include "optimize/numbers/raw_storage.h"

#include "runtime/data/numeric_vector.h"

void choose_raw_globals(RawStorage *storage) {
  Program *program = storage->program;
  Arena *arena = &storage->flow->arena;
  Map is_read_early = {0};
  FOR_EACH (function, program->functions)
    FOR_EACH (link, function->contents.links)
      if (link.node->op == OP_LOAD && link.node->is_early)
        map_put(arena, &is_read_early, link.node->global, storage);
  FOR_EACH (global, program->globals) {
    Representation representation = best_representation(storage->flow->globals[global->index].type);
    if (representation == AS_VALUE || global->is_exported || map_get(&is_read_early, global))
      continue;
    value cell = smelt_make_numeric_vector(
        representation == AS_WORD ? KIND_U64VECTOR : KIND_F64VECTOR, make_index(1), make_index(0));
    map_put(arena, &storage->cells, global, constant_node(program, cell));
  }
}

// Makes the operation one on the first element of the vector, which keeps what it stored, if any.
static void access_only_element(Program *program, Node *node, Node *vector, Node *stored) {
  node->operands = copy_nodes(program, NODES(vector, constant_node(program, make_index(0))));
  if (stored) add_operand(program, node, stored);
  node->proven = PROVEN_OPERANDS | PROVEN_IN_RANGE | (stored ? 1U << 2 : 0);
}

static void access_global(RawStorage *storage, Node *node, Node *cell) {
  bool has_words = is_u64vector(cell->constant);
  Node *stored = node->op == OP_STORE
                     ? true_value(storage, node->block, node->origin, node->operands.items[0])
                     : NULL;
  node->op = OP_PRIMITIVE;
  node->global = NULL;
  access_only_element(storage->program, node, cell, stored);
  if (stored)
    set_primitive(node, has_words ? PRIMITIVE_u64vector_set_word : PRIMITIVE_f64vector_set);
  else
    read_bare(storage, node, has_words ? PRIMITIVE_u64vector_ref_word : PRIMITIVE_f64vector_ref);
}

void rewrite_variable_operation(RawStorage *storage, Node *node) {
  Node *cell = node->global ? map_get(&storage->cells, node->global) : NULL;
  if (cell) return access_global(storage, node, cell);
  bool makes = is_primitive(node, PRIMITIVE_make_box);
  bool writes = is_primitive(node, PRIMITIVE_box_set);
  if (!makes && !writes && !is_primitive(node, PRIMITIVE_box_ref)) return;
  Node *box = makes ? node : node->operands.items[0];
  Space *space = abstract_of(storage->flow, box).space;
  Representation representation =
      space ? best_representation(find_space(space)->parts[PART_BOXED].type) : AS_VALUE;
  if (representation == AS_VALUE) return;
  if (makes) return make_raw_vector(storage, node, representation);
  access_only_element(storage->program, node, box, writes ? node->operands.items[1] : NULL);
  access_raw_vector(storage, node, representation);
}
