// A place that only ever holds flonums, or only words, holds them bare: a field of a record
// (raw_fields.c), the elements of a vector (raw_vectors.c), or a variable (raw_variables.c).
//
//   (x vector-ref v i)                     (x %raw-vector-ref-double v i)
//   (ok %flonum? x)                =>      (ok %raw-filled? x)
//   (y %fl* x '0.5)                        (y %fl* x '0.5)
//   (vector-set! v i y)                    (%raw-vector-set-double! v i y)
//
// Flow analysis has seen every value that goes into each place, and every access is rewritten.
//
// Some places that nearly always hold flonums are treated so too, and have a rare form for anything
// else. A read of one is called doubtful. Versioning has put a test before the fast arithmetic on
// it, which becomes a test for the rare form, and every other use gets the true value.
#include "optimize/numbers/raw_storage.h"

#include "optimize/passes.h"

Node *append_proven(Program *program, Block *block, PrimitiveId id, const Origin *origin,
                    Nodes operands) {
  Node *node = append_primitive(program, block, id, origin, operands);
  node->proven = (uint8_t)((1U << node->primitive->argument_count) - 1);
  return node;
}

void read_bare(RawStorage *storage, Node *read, PrimitiveId id) {
  Arena *arena = &storage->flow->arena;
  Type type = storage->flow->cells[read->index].type;
  set_primitive(read, id);
  if (read->primitive->returns != AS_DOUBLE) return;
  if (!is_only(type, KINDS(FLONUM)))
    map_put(arena, &storage->doubtful, read,
            arena_copy(arena, &(DoubtfulRead){.type = type}, sizeof(DoubtfulRead)));
  read->type = type_of_kinds(KINDS(FLONUM));
}

Node *true_value(RawStorage *storage, Block *block, const Origin *origin, Node *used) {
  const DoubtfulRead *doubt = map_get(&storage->doubtful, used);
  if (!doubt) return used;
  Node *whole = doubt->rare ? append_proven(storage->program, block, PRIMITIVE_rare_or_double,
                                            origin, NODES(used, doubt->rare))
                            : append_proven(storage->program, block, PRIMITIVE_double_to_element,
                                            origin, NODES(used));
  whole->type = doubt->type;
  return whole;
}

// Whether this use is reached only with a flonum, or takes the rare form as it is.
static bool takes_double(const Node *user, size_t index) {
  if (user->op == OP_JUMP)
    return is_exactly(user->block->targets.items[0]->parameters.items[index]->type, KINDS(FLONUM));
  return user->op == OP_PRIMITIVE && index < user->primitive->argument_count &&
         user->primitive->arguments[index] == TYPE_FLONUM && !needs_check(user, index);
}

static void settle_doubts(RawStorage *storage, Node *node) {
  const DoubtfulRead *tested = is_primitive(node, PRIMITIVE_is_flonum)
                                   ? map_get(&storage->doubtful, node->operands.items[0])
                                   : NULL;
  if (tested && tested->rare) {
    set_primitive(node, PRIMITIVE_is_eq);
    set_operand(node, 0, tested->rare);
    add_operand(storage->program, node, constant_node(storage->program, UNDEFINED));
  } else if (tested) {
    set_primitive(node, PRIMITIVE_is_filled);
    prove(node, 1);
  }
  FOR_EACH (used, node->operands)
    if (map_get(&storage->doubtful, used) && !takes_double(node, used_index))
      set_operand(node, used_index, true_value(storage, storage->block, node->origin, used));
}

// A value is defined before its uses in the order of the blocks, so each read is seen first.
static void rewrite_block(RawStorage *storage, Block *block) {
  Nodes body = block->body;
  Node *exit = block->exit;
  Blocks targets = block->targets;
  block->body = NO_NODES;
  storage->block = block;
  FOR_EACH (node, body) {
    node->block = storage->block;
    // Closures that may refer to one another stay together, after whatever is appended for them.
    for (size_t index = node_index; index < body.count && body.items[index]->op == OP_CLOSURE;
         index++)
      settle_doubts(storage, body.items[index]);
    if (rewrite_record_operation(storage, node) || rewrite_vector_operation(storage, node))
      continue;
    rewrite_variable_operation(storage, node);
    if (!is_primitive(node, PRIMITIVE_smelt_raw_vector)) settle_doubts(storage, node);
    place_node(storage->program, storage->block, node);
  }
  exit->block = storage->block;
  storage->block->exit = exit;
  storage->block->targets = targets;
  settle_doubts(storage, exit);
}

// Many programs have no such place, and need not pay for a flow analysis.
static bool may_read_bare(const Program *program) {
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH (node, block->body) {
        bool reads = node->op == OP_LOAD || is_primitive(node, PRIMITIVE_vector_ref) ||
                     is_primitive(node, PRIMITIVE_box_ref) ||
                     is_primitive(node, PRIMITIVE_record_ref);
        if (reads &&
            (node->type.hints & HINT_FLONUM || best_representation(node->type) != AS_VALUE))
          return true;
      }
  return false;
}

bool store_numbers_raw(Program *program) {
  if (!may_read_bare(program)) return false;
  RawStorage storage = {.program = program, .flow = analyze_flow(program)};
  bool is_known = !storage.flow->is_local;
  if (is_known) {
    choose_raw_fields(&storage);
    choose_raw_globals(&storage);
    choose_raw_vectors(&storage);
    FOR_EACH (function, program->functions)
      FOR_EACH (block, function->blocks) rewrite_block(&storage, block);
  }
  free_flow(storage.flow);
  return is_known;
}
