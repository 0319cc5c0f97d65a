// Fusion: a list or vector that one loop builds and the next only walks is not built.
//
//   (fold + 0 (map square (filter odd? (iota n))))      =>      one loop, and no pairs
//
// The two loops become coroutines. Where the consumer would look at its next element it jumps into
// the producer, and where the producer would store one it jumps back. This knows no procedure by
// name: it sees the loops that build_lists.c has made of recursions, and loops that fill a vector
// in order.
//
// Their steps are then interleaved, so at most one of the two may have effects or fail, neither may
// write what the other reads, and if the consumer can stop early the producer must have nothing to
// lose by it. So effects keep their order and the same error comes first. A list with any other use
// is built as before, and so is one whose producer could capture a continuation.
#include "optimize/fusion/fuse.h"

#include "ir/graph.h"
#include "optimize/flow/spaces.h"
#include "optimize/loops/loop.h"
#include "optimize/passes.h"
#include "optimize/simplify/fold.h"
#include "optimize/tools/ssa.h"
#include "runtime/text/string.h"

// The places where the producer can go on, each with variables for the arguments of its jump.
typedef struct {
  Block *target;
  Nodes saved;
  Blocks suspending; // those that save a jump to it
} Resumption;

typedef struct {
  Pipe *pipe;
  ARRAY(Resumption) resumptions;
  Node *state; // the number of the resumption
  Block *receive;
  Node *marker; // an object that the program cannot have
} Coroutine;

static Node *zero(const Pipe *pipe) { return constant_node(pipe->program, make_fixnum(0)); }

// A variable for `repair_definitions`. Its first value is never used.
static Node *new_variable(const Pipe *pipe) {
  return append_node(pipe->program, pipe->start, OP_COPY, pipe->container->origin,
                     NODES(zero(pipe)));
}

static void assign(const Pipe *pipe, Block *block, Node *variable, Node *contents) {
  append_node(pipe->program, block, OP_COPY, pipe->container->origin, NODES(contents))->redefines =
      variable;
}

// Makes the block save its jump for later instead of making it.
static void suspend(Coroutine *coroutine, Block *block) {
  Pipe *pipe = coroutine->pipe;
  size_t number = 0;
  while (number < coroutine->resumptions.count &&
         coroutine->resumptions.items[number].target != block->targets.items[0])
    number++;
  if (number == coroutine->resumptions.count) {
    Resumption resumption = {.target = block->targets.items[0]};
    while (resumption.saved.count < block->exit->operands.count)
      PUSH(pipe->arena, resumption.saved, new_variable(pipe));
    PUSH(pipe->arena, coroutine->resumptions, resumption);
  }
  FOR_EACH (argument, block->exit->operands)
    assign(pipe, block, coroutine->resumptions.items[number].saved.items[argument_index], argument);
  assign(pipe, block, coroutine->state, constant_node(pipe->program, make_index(number)));
  PUSH(pipe->arena, coroutine->resumptions.items[number].suspending, block);
}

static void mark_nodes(Nodes nodes, unsigned mark) {
  FOR_EACH (node, nodes) node->mark = mark;
}

// The variables in which some resumption needs an object. `live` is by block index, from before the
// loops were joined.
static Nodes find_held_objects(const Coroutine *coroutine, const Nodes *live) {
  const Pipe *pipe = coroutine->pipe;
  Nodes held = {0};
  unsigned seen = fresh_mark(pipe->program);
  FOR_EACH (resumption, coroutine->resumptions) {
    FOR_EACH (parameter, resumption.target->parameters)
      if (parameter->type.kinds & KINDS_IN_SPACES)
        PUSH(pipe->arena, held, resumption.saved.items[parameter_index]);
    FOR_EACH (node, live[resumption.target->index]) {
      if (node->mark != seen && node->op != OP_SELF && node->type.kinds & KINDS_IN_SPACES)
        PUSH(pipe->arena, held, node);
      node->mark = seen;
    }
  }
  return held;
}

// To the later passes any resumption may come next, so they would keep alive what only another one
// needs, such as an early pair of a stream.
static void forget_other_resumptions(const Coroutine *coroutine, const Nodes *live) {
  const Pipe *pipe = coroutine->pipe;
  Nodes held = find_held_objects(coroutine, live);
  FOR_EACH (next, coroutine->resumptions) {
    unsigned needed = fresh_mark(pipe->program);
    mark_nodes(next.saved, needed);
    mark_nodes(live[next.target->index], needed);
    mark_nodes(live[pipe->after->index], needed);
    FOR_EACH (variable, held)
      FOR_EACH (block, next.suspending)
        if (variable->mark != needed) assign(pipe, block, variable, zero(pipe));
  }
}

static Block *make_resume(Coroutine *coroutine) {
  Pipe *pipe = coroutine->pipe;
  Program *program = pipe->program;
  const Origin *origin = pipe->take->origin;
  Block *resume = new_block(program, pipe->function);
  Node *dispatch = set_exit(program, resume, OP_SWITCH, origin, NODES(coroutine->state), NO_BLOCKS);
  FOR_EACH (resumption, coroutine->resumptions) {
    Block *arm = new_block(program, pipe->function);
    set_jump(program, arm, origin, resumption.target, resumption.saved);
    if (coroutine->resumptions.count == 1) return arm;
    if (resumption_index)
      add_operand(program, dispatch, constant_node(program, make_index(resumption_index - 1)));
    add_target(program, resume, arm);
  }
  return resume;
}

// An element travels in a pair of its own, which unboxing then removes. Its cdr is the rest of the
// list if that exists, and otherwise a marker that stands for whatever the producer will make.
static void yield(Coroutine *coroutine, Node *emit) {
  Pipe *pipe = coroutine->pipe;
  Program *program = pipe->program;
  Block *block = emit->block;
  Node *element = LAST(emit->operands);
  block->body.count--;
  // A vector's element gets another name, since its own may be forgotten before the jump.
  element = pipe->list ? append_primitive(program, block, PRIMITIVE_cons, emit->origin,
                                          NODES(element->operands.items[0], coroutine->marker))
                       : append_node(program, block, OP_COPY, emit->origin, NODES(element));
  suspend(coroutine, block);
  set_jump(program, block, emit->origin, coroutine->receive, NODES(element));
}

// A block that gives the consumer the start of a list that does exist.
static Block *make_handover(Coroutine *coroutine) {
  Pipe *pipe = coroutine->pipe;
  Program *program = pipe->program;
  const Origin *origin = pipe->take->origin;
  Block *handover = new_block(program, pipe->function);
  Block *ended = new_block(program, pipe->function);
  Node *list = add_parameter(program, handover, FALSE);
  set_jump(program, ended, origin, coroutine->receive, NODES(list));
  Block *more = branch_on(
      program, handover,
      append_primitive(program, handover, PRIMITIVE_is_pair, origin, NODES(list)), true, ended);
  Node *head = append_primitive(program, more, PRIMITIVE_car, origin, NODES(list));
  Node *tail = append_primitive(program, more, PRIMITIVE_cdr, origin, NODES(list));
  set_jump(program, more, origin, coroutine->receive,
           NODES(append_primitive(program, more, PRIMITIVE_cons, origin, NODES(head, tail))));
  return handover;
}

static void join_list_ends(Coroutine *coroutine, Block *asking, Block *resume) {
  Pipe *pipe = coroutine->pipe;
  Program *program = pipe->program;
  const Origin *origin = pipe->take->origin;
  Node *marker = coroutine->marker;
  Node *tail = pipe->end->operands.items[1];
  Block *ending = pipe->end->block;
  ending->body.count -= 2;
  // So that these are not kept alive through the producer for a resumption that cannot come.
  FOR_EACH (resumption, coroutine->resumptions)
    FOR_EACH (variable, resumption.saved) assign(pipe, ending, variable, zero(pipe));
  assign(pipe, ending, coroutine->state, zero(pipe));
  replace_node(pipe->list, marker);
  coroutine->receive->parameters.items[0]->redefines = pipe->cursor;
  if (tail == constant_node(program, NIL)) {
    set_jump(program, ending, origin, coroutine->receive, NODES(tail));
    return;
  }
  Block *handover = make_handover(coroutine);
  Block *existing = new_block(program, pipe->function);
  set_jump(program, ending, origin, handover, NODES(tail));
  set_jump(program, existing, origin, handover, NODES(pipe->cursor));
  Node *is_pending =
      append_primitive(program, asking, PRIMITIVE_is_eq, origin, NODES(pipe->cursor, marker));
  set_exit(program, asking, OP_BRANCH, origin, NODES(is_pending), BLOCKS(resume, existing));
}

static void join_loops(Pipe *pipe) {
  Program *program = pipe->program;
  Coroutine coroutine = {.pipe = pipe,
                         .state = new_variable(pipe),
                         .marker = constant_node(program, smelt_string_from_utf8("more", 4))};
  FOR_EACH (node, pipe->cursors) node->type = ANY_TYPE;
  // Control now re-enters the producer from outside, so its values no longer dominate their uses.
  FOR_EACH (block, pipe->producer) {
    FOR_EACH (parameter, block->parameters) assign(pipe, pipe->start, parameter, zero(pipe));
    FOR_EACH (node, block->body)
      if (node != pipe->list) assign(pipe, pipe->start, node, zero(pipe));
  }
  FOR_EACH (emit, pipe->emits)
    if (emit != LAST(emit->block->body) || emit->block->exit->op != OP_JUMP)
      split_after(program, emit);
  order_blocks(program, pipe->function);
  const Nodes *live =
      find_live_nodes(pipe->arena, pipe->function, number_nodes(pipe->arena, pipe->function));
  Block *asking = pipe->take->block;
  size_t place = 0;
  while (asking->body.items[place] != pipe->take) place++;
  coroutine.receive = split_block(program, asking, place + !pipe->list);
  Node *element = add_parameter(program, coroutine.receive, FALSE);

  suspend(&coroutine, pipe->start);
  FOR_EACH (emit, pipe->emits) yield(&coroutine, emit);
  forget_other_resumptions(&coroutine, live);
  set_jump(program, pipe->start, pipe->start->exit->origin, pipe->after, NO_NODES);
  Block *resume = make_resume(&coroutine);
  set_jump(program, asking, pipe->take->origin, resume, NO_NODES);
  if (pipe->list) {
    join_list_ends(&coroutine, asking, resume);
  } else {
    // The consumer stops first, so the producer never ends.
    Block *never = new_block(program, pipe->function);
    set_exit(program, never, OP_UNREACHABLE, pipe->take->origin, NO_NODES, NO_BLOCKS);
    FOR_EACH (target, pipe->after->predecessors.items[0]->targets)
      if (target == pipe->after)
        set_target(pipe->after->predecessors.items[0], target_index, never);
    asking->body.count--;
    replace_node(pipe->take, element);
    replace_node(pipe->container, zero(pipe));
  }
  repair_definitions(program, pipe->function);
}

// The primitive p, if the procedure has a clause ((a b) (p a b)) and folds longer calls with it.
static const Primitive *folding_primitive(Node *procedure) {
  const Node *maker = maker_of(procedure);
  for (size_t index = 0;
       is_primitive(maker, PRIMITIVE_smelt_case_lambda) && index < maker->operands.count; index++) {
    const Function *clause = known_function(maker->operands.items[index]);
    if (clause && clause->folds_with) return clause->folds_with;
  }
  return NULL;
}

// (apply + list) as a loop, for a list that is known to be proper. With fewer than two elements it
// still calls the procedure.
static bool expand_apply(Pipe *pipe) {
  Program *program = pipe->program;
  Node *call = pipe->users[pipe->list->index].items[0];
  const Primitive *primitive =
      is_primitive(call, PRIMITIVE_smelt_apply) ? folding_primitive(call->operands.items[0]) : NULL;
  if (!primitive || pipe->end->operands.items[1] != constant_node(program, NIL)) return false;
  enum { HEAD, MORE, FIRST, LATER, ENDED, NONE, ONE, MANY, BLOCK_COUNT };
  Block *blocks[BLOCK_COUNT];
  for (size_t index = 0; index < BLOCK_COUNT; index++)
    blocks[index] = new_block(program, pipe->function);
  Node *seen[] = {zero(pipe), constant_node(program, make_fixnum(1)),
                  constant_node(program, make_fixnum(2))};
  const Origin *origin = call->origin;
  Node *procedure = call->operands.items[0];
  Blocks targets = call->block->targets;
  Node *rest = add_parameter(program, blocks[HEAD], FALSE);
  Node *result = add_parameter(program, blocks[HEAD], FALSE);
  Node *count = add_parameter(program, blocks[HEAD], FALSE);
  set_jump(program, call->block, origin, blocks[HEAD], NODES(pipe->list, seen[0], seen[0]));
  set_exit(program, blocks[HEAD], OP_BRANCH, origin,
           NODES(append_primitive(program, blocks[HEAD], PRIMITIVE_is_pair, origin, NODES(rest))),
           BLOCKS(blocks[MORE], blocks[ENDED]));
  Node *element = append_primitive(program, blocks[MORE], PRIMITIVE_car, origin, NODES(rest));
  Node *next = append_primitive(program, blocks[MORE], PRIMITIVE_cdr, origin, NODES(rest));
  set_exit(program, blocks[MORE], OP_BRANCH, origin,
           NODES(append_primitive(program, blocks[MORE], PRIMITIVE_is_eq, origin,
                                  NODES(count, seen[0]))),
           BLOCKS(blocks[FIRST], blocks[LATER]));
  set_jump(program, blocks[FIRST], origin, blocks[HEAD], NODES(next, element, seen[1]));
  set_jump(
      program, blocks[LATER], origin, blocks[HEAD],
      NODES(next,
            append_primitive(program, blocks[LATER], primitive->id, origin, NODES(result, element)),
            seen[2]));
  set_exit(program, blocks[ENDED], OP_SWITCH, origin, NODES(count, seen[0], seen[1]),
           BLOCKS(blocks[NONE], blocks[ONE], blocks[MANY]));
  set_exit(program, blocks[NONE], OP_CALL, origin, NODES(procedure), targets);
  set_exit(program, blocks[ONE], OP_CALL, origin, NODES(procedure, result), targets);
  set_exit(program, blocks[MANY], targets.count ? OP_JUMP : OP_RETURN, origin, NODES(result),
           targets);
  return true;
}

static void find_users(Pipe *pipe) {
  add_preheaders(pipe->program, pipe->function);
  Nodes nodes = number_nodes(pipe->arena, pipe->function);
  pipe->users = NEW_ARRAY(pipe->arena, Nodes, nodes.count);
  FOR_EACH (node, nodes)
    FOR_EACH (used, node->operands) {
      Nodes *users = is_static(used) ? NULL : &pipe->users[used->index];
      if (users && !(users->count && LAST(*users) == node)) PUSH(pipe->arena, *users, node);
    }
}

static bool try_fusing(Pipe *pipe) {
  find_users(pipe);
  if (is_primitive(pipe->container, PRIMITIVE_open_pair)) {
    if (!match_list_producer(pipe)) return false;
    if (expand_apply(pipe)) return true;
    find_users(pipe);
    if (!match_list_consumer(pipe)) return false;
  } else if (!match_vector_pipe(pipe)) {
    return false;
  }
  if (!may_interleave(pipe)) return false;
  if (pipe->program->journal) note_fusion(pipe);
  join_loops(pipe);
  return true;
}

static bool is_container(const Node *node) {
  return (is_primitive(node, PRIMITIVE_smelt_make_vector) && node->uses == 2) ||
         (is_primitive(node, PRIMITIVE_open_pair) && node->operands.items[0]->op == OP_CONSTANT);
}

// One fusion in each function at a time, since the next needs this one simplified and analysed.
bool fuse(Program *program) {
  Arena arena = {0};
  const Effects *summaries = summarize_effects(program, &arena);
  bool has_changed = false;
  FOR_EACH (function, program->functions) {
    Nodes containers = {0};
    FOR_EACH (block, function->blocks)
      FOR_EACH (node, block->body)
        if (is_container(node)) PUSH(&arena, containers, node);
    FOR_EACH (container, containers) {
      Pipe pipe = {.program = program,
                   .arena = &arena,
                   .function = function,
                   .summaries = summaries,
                   .container = container};
      if (try_fusing(&pipe)) {
        has_changed = true;
        break;
      }
      if (program->journal) note_no_fusion(&pipe);
    }
  }
  arena_free(&arena);
  return has_changed;
}
