#include "ir/graph.h"
#include "optimize/flow/flow.h"
#include "optimize/fusion/fuse.h"
#include "optimize/loops/induction.h"

static Nodes users_of(const Pipe *pipe, const Node *node) { return pipe->users[node->index]; }

static const Node *next_in_block(const Node *node) {
  FOR_EACH_NODE (other, node->block)
    if (other_index && node->block->body.items[other_index - 1] == node) return other;
  return NULL;
}

// The nodes that may hold a pair of the list, in the order in which they were found.
typedef struct {
  Nodes nodes;
  Map members;
} Web;

static void add_to_web(Pipe *pipe, Web *web, Node *node) {
  PUSH(pipe->arena, web->nodes, node);
  map_put(pipe->arena, &web->members, node, pipe);
}

// Adds the parameters that a jump passes `node` to.
static void follow_jump(Pipe *pipe, const Node *jump, const Node *node, Web *web) {
  FOR_EACH (used, jump->operands) {
    Node *parameter = jump->block->targets.items[0]->parameters.items[used_index];
    if (used != node || map_get(&web->members, parameter)) continue;
    add_to_web(pipe, web, parameter);
  }
}

// Whether the web's parameters receive nothing from outside it.
static bool is_closed_web(const Web *web) {
  FOR_EACH (node, web->nodes) {
    if (node->op != OP_PARAMETER) continue;
    size_t place = 0;
    while (node->block->parameters.items[place] != node) place++;
    FOR_EACH (predecessor, node->block->predecessors)
      if (predecessor->exit->op != OP_JUMP ||
          !map_get(&web->members, predecessor->exit->operands.items[place]))
        return false;
  }
  return true;
}

// The blocks that can be reached from `first` without going into `stop`, which get the mark.
static Blocks blocks_from(Pipe *pipe, Blocks first, const Block *stop, unsigned mark) {
  Blocks found = {0};
  Blocks pending = {0};
  FOR_EACH (block, first) PUSH(pipe->arena, pending, block);
  while (pending.count) {
    Block *block = POP(pending);
    if (block == stop || block->mark == mark) continue;
    block->mark = mark;
    PUSH(pipe->arena, found, block);
    FOR_EACH (target, block->targets) PUSH(pipe->arena, pending, target);
  }
  return found;
}

// The producer must have one way in and one way out, and give out nothing but its container.
static bool delimit_producer(Pipe *pipe) {
  if (pipe->start->exit->op != OP_JUMP) return false;
  unsigned mark = fresh_mark(pipe->program);
  pipe->producer = blocks_from(pipe, pipe->start->targets, pipe->after, mark);
  FOR_EACH (block, pipe->producer) {
    if (block == pipe->start || block->exit->op == OP_RETURN || is_tail_call(block)) return false;
    FOR_EACH (parameter, block->parameters)
      FOR_EACH (user, users_of(pipe, parameter))
        if (user->block->mark != mark) return false;
    FOR_EACH (node, block->body)
      FOR_EACH (user, users_of(pipe, node))
        if (user->block->mark != mark && node != pipe->list) return false;
  }
  pipe->has_producer = true;
  return true;
}

bool match_list_producer(Pipe *pipe) {
  Web web = {0};
  add_to_web(pipe, &web, pipe->container);
  FOR_EACH (node, web.nodes) {
    Nodes users = users_of(pipe, node);
    FOR_EACH (user, users) {
      Node *tail = is_primitive(user, PRIMITIVE_close_pair) ? user->operands.items[1] : NULL;
      if (user->op == OP_JUMP) {
        follow_jump(pipe, user, node, &web);
      } else if (is_primitive(user, PRIMITIVE_cdr) && node == pipe->container && !pipe->list) {
        pipe->list = user;
      } else if (tail && is_primitive(tail, PRIMITIVE_open_pair) && next_in_block(tail) == user) {
        if (tail == node) continue;
        PUSH(pipe->arena, pipe->emits, user);
        add_to_web(pipe, &web, tail);
      } else if (tail && tail != node && !pipe->end) {
        pipe->end = user;
      } else {
        return false;
      }
    }
  }
  if (!pipe->end || !pipe->emits.count || next_in_block(pipe->end) != pipe->list ||
      !is_closed_web(&web) || users_of(pipe, pipe->list).count != 1)
    return false;
  pipe->start = pipe->container->block;
  // Threading may have laid the first trips out before the loop. They belong to the producer too,
  // since nothing can be yielded until the consumer asks.
  FOR_EACH (emit, pipe->emits)
    if (emit->block == pipe->start) split_after(pipe->program, emit->operands.items[1]);
  pipe->after = split_after(pipe->program, pipe->list);
  return delimit_producer(pipe);
}

// Whether, after `use`, the node could be used again before it is defined again.
static bool is_used_again(Pipe *pipe, const Node *node, const Node *use) {
  unsigned mark = fresh_mark(pipe->program);
  blocks_from(pipe, use->block->targets, node->block, mark);
  FOR_EACH (user, users_of(pipe, node))
    if (user->block->mark == mark &&
        (user->op == OP_JUMP || user == pipe->take || use->op == OP_JUMP))
      return true;
  return false;
}

// The consumer's first look at a pair must be a test, which decides where it goes on.
static bool match_test(Pipe *pipe, Node *cursor) {
  FOR_EACH (user, users_of(pipe, cursor)) {
    const Block *block = user->block;
    bool tests_pair = is_primitive(user, PRIMITIVE_is_pair);
    if (user->op == OP_JUMP) continue;
    if ((!tests_pair && !is_primitive(user, PRIMITIVE_is_null)) || block->exit->op != OP_BRANCH ||
        block->exit->operands.items[0] != user)
      return false;
    pipe->cursor = cursor;
    pipe->take = user;
    pipe->done = block->targets.items[tests_pair];
    return pipe->done->predecessors.count == 1;
  }
  return false;
}

// Each pair must be looked at once and then left for the next. Until it is looked at, it may be
// passed along. Users are in block order, so the one that dominates the others comes first.
bool match_list_consumer(Pipe *pipe) {
  Web web = {0};
  add_to_web(pipe, &web, pipe->list);
  FOR_EACH (node, web.nodes) {
    Nodes users = users_of(pipe, node);
    FOR_EACH (user, users) {
      if (user->op == OP_JUMP) {
        unsigned times = 0;
        FOR_EACH (used, user->operands) times += used == node;
        if (times > 1 || is_used_again(pipe, node, user)) return false;
        follow_jump(pipe, user, node, &web);
        continue;
      }
      if (!pipe->cursor &&
          (node->op != OP_PARAMETER || !match_test(pipe, node) || is_used_again(pipe, node, user)))
        return false;
      if (node != pipe->cursor || !dominates(pipe->take->block, user->block)) return false;
      if (is_primitive(user, PRIMITIVE_cdr)) {
        add_to_web(pipe, &web, user);
      } else if (!is_primitive(user, PRIMITIVE_car) &&
                 !(user->primitive && user->primitive->tests != TYPE_ANY) &&
                 !(dominates(pipe->done, user->block) &&
                   (is_primitive(pipe->take, PRIMITIVE_is_pair) ||
                    user->block->exit->op == OP_UNREACHABLE))) {
        return false;
      }
    }
  }
  // Two cursors at once would each take their own elements.
  FOR_EACH (node, web.nodes)
    FOR_EACH (other, web.nodes)
      if (node != other && node->op == OP_PARAMETER && other->op == OP_PARAMETER &&
          node->block == other->block)
        return false;
  // Once it has moved on, it must not come back to the same pair.
  FOR_EACH (node, web.nodes)
    if (pipe->cursor && node != pipe->list && is_primitive(node, PRIMITIVE_cdr))
      FOR_EACH (user, users_of(pipe, node)) {
        unsigned mark = fresh_mark(pipe->program);
        blocks_from(pipe, user->block->targets, pipe->cursor->block, mark);
        FOR_EACH (again, users_of(pipe, pipe->cursor))
          if (again->block->mark == mark) return false;
      }
  pipe->cursors = web.nodes;
  return pipe->cursor && is_closed_web(&web);
}

// Whether the block can run twice with no `fence` in between. Natural loops do not tell, since a
// cycle with two ways in is not one.
static bool can_repeat(Pipe *pipe, const Block *block, const Block *fence) {
  unsigned mark = fresh_mark(pipe->program);
  blocks_from(pipe, block->targets, fence, mark);
  return block->mark == mark;
}

// The loop in which the access is made once for each index of the vector, in order; or no counting.
static Counting sweeping_loop(Pipe *pipe, Loops loops, const Node *access) {
  FOR_EACH (loop, loops) {
    if (!loop_contains(loop, access->block)) continue;
    Counting counting = find_counting(pipe->program, pipe->arena, loop);
    bool sweeps = constant_step(&counting.induction) == 1 && !counting.tests_next &&
                  counting.induction.parameter == access->operands.items[1] &&
                  counting.induction.start == constant_node(pipe->program, make_fixnum(0)) &&
                  counting.bound == pipe->container->operands.items[0] &&
                  (counting.relation == IS_BELOW || counting.relation == IS_DIFFERENT) &&
                  dominates(counting.onward, access->block) &&
                  counting.out->predecessors.count == 1 &&
                  !can_repeat(pipe, access->block, loop->head) &&
                  !can_repeat(pipe, loop->head->dominator, pipe->container->block);
    FOR_EACH (latch, loop->latches) sweeps = sweeps && dominates(access->block, latch);
    return sweeps ? counting : (Counting){0};
  }
  return (Counting){0};
}

bool match_vector_pipe(Pipe *pipe) {
  Nodes users = users_of(pipe, pipe->container);
  if (users.count != 2) return false;
  Node *accesses[] = {users.items[is_primitive(users.items[0], PRIMITIVE_vector_ref)],
                      users.items[!is_primitive(users.items[0], PRIMITIVE_vector_ref)]};
  users.items = accesses;
  if (!is_primitive(users.items[0], PRIMITIVE_vector_set) ||
      !is_primitive(users.items[1], PRIMITIVE_vector_ref) ||
      LAST(users.items[0]->operands) == pipe->container || needs_check(pipe->container, 0))
    return false;
  Loops loops = find_natural_loops(pipe->arena, pipe->function);
  Counting filling = sweeping_loop(pipe, loops, users.items[0]);
  Counting reading = sweeping_loop(pipe, loops, users.items[1]);
  if (!filling.induction.parameter || !reading.induction.parameter ||
      !dominates(filling.out, reading.testing))
    return false;
  PUSH(pipe->arena, pipe->emits, users.items[0]);
  pipe->take = users.items[1];
  pipe->done = reading.out;
  pipe->start = filling.induction.parameter->block->dominator;
  pipe->after = filling.out;
  if (!delimit_producer(pipe)) return false;
  // All from the store round to the producer's test would no longer run after its last element.
  // The store need not dominate it: one block may raise for tests on both sides of the store.
  const Node *emit = users.items[0];
  unsigned after_store = fresh_mark(pipe->program);
  blocks_from(pipe, emit->block->targets, filling.induction.parameter->block, after_store);
  FOR_EACH (block, pipe->producer) {
    bool is_lost = !dominates(filling.onward, block) || block->mark == after_store;
    FOR_EACH_NODE (node, block) {
      if (is_lost && effects_with_callee(pipe->program, pipe->summaries, node).acts) return false;
      is_lost |= node == emit;
    }
  }
  return true;
}

// Whether the operation only makes or fills a vector that is made in the blocks that have the mark.
// Nothing else can see it, until one of those blocks has some other effect.
static bool fills_own_vector(const Node *node, unsigned mark) {
  if (is_primitive(node, PRIMITIVE_smelt_make_vector)) return !needs_check(node, 0);
  const Node *vector =
      is_primitive(node, PRIMITIVE_vector_set) && !can_fail(node) ? node->operands.items[0] : NULL;
  return vector && is_primitive(vector, PRIMITIVE_smelt_make_vector) && vector->block->mark == mark;
}

Effects effects_on_side(const Pipe *pipe, Side side, const Node *node) {
  const Node *access = side == CONSUMER ? pipe->take
                       : pipe->list     ? pipe->list
                                        : pipe->emits.items[0];
  bool reads_cursor = pipe->cursor && node->operands.count &&
                      node->operands.items[0] == pipe->cursor && !has_effect(node);
  if (node == access || reads_cursor ||
      (side == CONSUMER && fills_own_vector(node, node->block->mark)))
    return (Effects){0};
  return effects_with_callee(pipe->program, pipe->summaries, node);
}

static Effects effects_of_side(const Pipe *pipe, Side side, Blocks blocks) {
  Effects effects = {0};
  FOR_EACH (block, blocks)
    FOR_EACH_NODE (node, block) effects = join_effects(effects, effects_on_side(pipe, side, node));
  return effects;
}

// The checks and tests on the way to the producer's end may have let flow analysis drop those of
// the consumer, whose blocks have the mark. In step, the consumer would get there first. They need
// not dominate that end any longer, since threading or an earlier fusion may have come between.
static bool relies_on_producer(const Pipe *pipe, unsigned mark) {
  FOR_EACH (block, pipe->producer) {
    if (block->exit->op == OP_UNREACHABLE) continue;
    FOR_EACH_NODE (node, block) {
      bool is_test = node->op == OP_PRIMITIVE && node->primitive->result == TYPE_BOOLEAN &&
                     !is_generic_arithmetic(node);
      if (node->op != OP_BRANCH && !is_test && !(can_fail(node) && !node->is_total)) continue;
      FOR_EACH (used, node->operands) {
        if (is_static(used) || !dominates(used->block, pipe->start)) continue;
        if (node->op == OP_BRANCH) return true; // an earlier test, of who knows what
        FOR_EACH (user, users_of(pipe, used))
          if (user->block->mark == mark) return true;
      }
    }
  }
  return false;
}

// Whether the consumer, whose blocks have the mark, may leave early, change a pair, and only then
// read its element. That would come from a copy of the pair, made when it was taken.
static bool may_read_stale_element(const Pipe *pipe, unsigned mark) {
  FOR_EACH (user, users_of(pipe, pipe->cursor)) {
    const Block *block = user->block;
    if (!is_primitive(user, PRIMITIVE_car) || block->mark == mark) continue;
    FOR_EACH (predecessor, block->predecessors)
      if (predecessor->mark != mark) return true;
    for (size_t index = 0; block->body.items[index] != user; index++)
      if (effects_of(pipe->program, block->body.items[index]).writes & STATE_PAIRS) return true;
  }
  return false;
}

static bool uses_older_object(const Pipe *pipe, const Node *node) {
  FOR_EACH (used, node->operands)
    if (!is_static(used) && used != pipe->container && used->type.kinds & KINDS_IN_SPACES &&
        dominates(used->block, pipe->start))
      return true;
  return false;
}

// In step, the objects that the producer is given stay alive while the consumer runs.
static bool holds_objects(const Pipe *pipe) {
  FOR_EACH (block, pipe->producer)
    FOR_EACH_NODE (node, block)
      if (uses_older_object(pipe, node)) return true;
  return uses_older_object(pipe, pipe->start->exit);
}

bool may_interleave(Pipe *pipe) {
  Effects producing = effects_of_side(pipe, PRODUCER, pipe->producer);
  if (holds_objects(pipe)) producing.reads |= STATE_LINKS;
  bool has_tail = pipe->end && pipe->end->operands.items[1] != constant_node(pipe->program, NIL);
  if (has_tail) producing.reads |= STATE_PAIRS;

  // The consumer is what runs from the end of the producer until the last element has been taken.
  unsigned mark = fresh_mark(pipe->program);
  Blocks consumer = {0};
  PUSH(pipe->arena, consumer, pipe->take->block);
  pipe->take->block->mark = mark;
  FOR_EACH (block, consumer)
    FOR_EACH (predecessor, block->predecessors) {
      if (block == pipe->after || predecessor->mark == mark) continue;
      predecessor->mark = mark;
      PUSH(pipe->arena, consumer, predecessor);
    }
  // A vector remembers what was stored in it after a continuation was captured; variables do not.
  Effects consuming = effects_of_side(pipe, CONSUMER, consumer);
  if (can_reenter(pipe->program) && !pipe->list) consuming.reads |= STATE_IDENTITY;
  // Leaving early cuts the producer short.
  FOR_EACH (block, consumer)
    FOR_EACH (target, block->targets)
      if (target->mark != mark && target != pipe->done) pipe->early_exit = block->exit;
  // So does never coming back for the next element.
  const Block *taking = pipe->take->block;
  FOR_EACH (block, consumer)
    FOR_EACH (target, block->targets)
      consuming.loops |= target->mark == mark && target != pipe->after &&
                         target->index <= block->index &&
                         !(dominates(target, taking) && dominates(taking, block));
  consuming.acts |= consuming.loops;
  consuming.acts |= pipe->early_exit || relies_on_producer(pipe, mark);
  if (has_tail && may_read_stale_element(pipe, mark)) consuming.writes |= STATE_PAIRS;
  pipe->consumer = consumer;
  pipe->effects[PRODUCER] = producing;
  pipe->effects[CONSUMER] = consuming;
  return effects_commute(producing, consuming);
}
