// A continuation that is only used to leave the procedure that received it is a return.
//
//   (call/cc (lambda (return)                          (let loop ((xs xs))
//              (for-each (lambda (x)             =>      (cond ((null? xs) #f)
//                          (when (bad? x) (return x)))         ((bad? (car xs)) (car xs))
//                        xs) #f))                              (else (loop (cdr xs)))))
//
// Once inlining has brought all its uses into that procedure's own blocks, nothing else can get
// hold of it. It may also be handed on in a tail call, as in (call/cc (lambda (k) (search xs k))):
// the callee returns to that very continuation, so a twin of it is called, in which it is a return
// too.
//
// Calling it would also restore the dynamic environment, so none of these procedures may change
// that; the procedures that they call put back whatever they change. Then nothing is captured,
// which in turn frees the passes that have to reckon with re-entry.
#include "optimize/passes.h"
#include "optimize/tools/clone.h"

// For all the twins that one continuation needs, in operations.
enum { COPIED_SIZE_MAX = 300 };

// A function with a parameter that holds its own continuation.
typedef struct {
  Function *original, *twin;
  size_t parameter;
} Holder;

typedef struct {
  Program *program;
  Arena arena;
  ARRAY(Holder) twins;
  Map twin_by_parameter;
} Escapes;

// Also as the consumer of `call-with-values`.
static bool calls_only(const Block *block, const Node *continuation) {
  const Node *exit = block->exit;
  return exit->op == OP_CALL && exit->operands.items[0] == continuation &&
         (!exit->primitive || is_primitive(exit, PRIMITIVE_smelt_apply_values));
}

// The callee's parameter, if the block hands the continuation on to one that can have a twin.
static Node *next_holder(const Block *block, const Node *continuation) {
  const Function *callee = block->exit->function;
  if (!is_tail_call(block) || !callee || callee->reference->op != OP_FUNCTION) return NULL;
  FOR_EACH (parameter, callee->entry->parameters)
    if (block->exit->operands.items[parameter_index + 1] == continuation) return parameter;
  return NULL;
}

// A parameter that has the mark is being checked already. `room` is what may still be copied.
static bool only_returns(const Function *function, Node *continuation, unsigned mark, long *room) {
  continuation->mark = mark;
  unsigned uses = 0;
  FOR_EACH (block, function->blocks) {
    FOR_EACH (node, block->body)
      if (is_primitive(node, PRIMITIVE_dynamic_set)) return false;
    Node *next = next_holder(block, continuation);
    uses += calls_only(block, continuation) || next;
    if (!next || next->mark == mark) continue;
    *room -= block->exit->function->size;
    if (*room < 0 || !only_returns(block->exit->function, next, mark, room)) return false;
  }
  return uses == continuation->uses;
}

static Function *twin_of(Escapes *escapes, Function *original, const Node *continuation) {
  Function *twin = map_get(&escapes->twin_by_parameter, continuation);
  if (twin) return twin;
  twin = new_function(escapes->program, original->name, original->origin);
  twin->has_rest = original->has_rest;
  FOR_EACH (parameter, original->entry->parameters) {
    add_parameter(escapes->program, twin->entry, parameter->name);
    if (parameter == continuation)
      PUSH(&escapes->arena, escapes->twins, ((Holder){original, twin, parameter_index}));
  }
  map_put(&escapes->arena, &escapes->twin_by_parameter, continuation, twin);
  return twin;
}

static void make_returns(Escapes *escapes, Blocks blocks, const Node *continuation) {
  Program *program = escapes->program;
  FOR_EACH (block, blocks) {
    Node *call = block->exit;
    const Node *next = next_holder(block, continuation);
    if (next) {
      call->function = twin_of(escapes, call->function, next);
      set_operand(call, 0, call->function->reference);
      FOR_EACH (used, call->operands)
        if (used == continuation) set_operand(call, used_index, constant_node(program, FALSE));
    } else if (calls_only(block, continuation)) {
      // Several results travel as one object, which is what a consumer is given.
      Node *result = call->primitive ? operand(call, 1)
                                     : append_primitive(program, block, PRIMITIVE_smelt_values,
                                                        call->origin, operands_from(call, 1));
      set_exit(program, block, OP_RETURN, call->origin, NODES(result), NO_BLOCKS);
    }
  }
}

static void fill_twin(Escapes *escapes, Holder holder) {
  Function *twin = holder.twin;
  Blocks copies = clone_body(escapes->program, holder.original, twin, NULL, NULL);
  set_jump(escapes->program, twin->entry, twin->origin, copies.items[0], twin->entry->parameters);
  make_returns(escapes, copies, copies.items[0]->parameters.items[holder.parameter]);
}

static bool turn_escape(Escapes *escapes, Node *call) {
  Program *program = escapes->program;
  const Node *procedure = call->operands.items[0];
  Function *receiver = known_function(procedure);
  if (!receiver || procedure->uses != 1 || receiver->has_rest ||
      receiver->entry->parameters.count != 1)
    return false;
  Node *continuation = receiver->entry->parameters.items[0];
  long room = program->inlining_fuel > 0 ? COPIED_SIZE_MAX : 0;
  if (!only_returns(receiver, continuation, fresh_mark(program), &room)) return false;
  make_returns(escapes, receiver->blocks, continuation);
  receiver->uncurried = NULL; // that copy of it still calls its parameter
  call->primitive = NULL;
  call->function = receiver;
  add_operand(program, call, constant_node(program, FALSE));
  return true;
}

bool turn_escapes_into_returns(Program *program) {
  Escapes escapes = {.program = program};
  bool has_changed = false;
  FOR_EACH (function, program->functions)
    FOR_EACH (block, function->blocks)
      if (is_primitive(block->exit, PRIMITIVE_smelt_call_with_continuation))
        has_changed |= turn_escape(&escapes, block->exit);
  // Only now, so that the copies have no captures left that would ask for twins again.
  FOR_EACH (holder, escapes.twins) {
    program->inlining_fuel -= holder.original->size;
    fill_twin(&escapes, holder);
  }
  arena_free(&escapes.arena);
  return has_changed;
}
