// What fusion tells `smelt explain`.
#include "optimize/explain/journal.h"
#include "optimize/fusion/fuse.h"

static Position producer_position(const Pipe *pipe) {
  return written_at(pipe->program->journal, pipe->emits.items[0]);
}

static const char *container_text(const Pipe *pipe) {
  Journal *journal = pipe->program->journal;
  return SAY(journal, "the %s from %s", pipe->list ? "list" : "vector",
             form_text(journal, producer_position(pipe), "here"));
}

void note_fusion(const Pipe *pipe) {
  Journal *journal = pipe->program->journal;
  Position position = producer_position(pipe);
  const char *message = SAY(journal, "%s is never built: %s takes each element as it is made",
                            container_text(pipe), node_text(journal, pipe->take, position));
  pipe->container->notes = NULL;
  pin_note_to_blocks(journal,
                     (Note){.kind = FINDING_FUSED, .position = position, .message = message},
                     pipe->producer);
}

static bool can_only_fail(const Node *node) {
  return node->op == OP_PRIMITIVE &&
         (!changes_state(node) || node->primitive->result == TYPE_NEVER);
}

// An operation of one side with any of these effects, or NULL. One that can merely fail is the less
// telling.
static const Node *find_effect(const Pipe *pipe, Side side, Effects wanted) {
  const Node *found = NULL;
  Blocks blocks = side == PRODUCER ? pipe->producer : pipe->consumer;
  FOR_EACH (block, blocks)
    FOR_EACH_NODE (node, block) {
      Effects effects = effects_on_side(pipe, side, node);
      if (((effects.acts && wanted.acts) || effects.reads & wanted.reads ||
           effects.writes & wanted.writes) &&
          (!found || (can_only_fail(found) && !can_only_fail(node))))
        found = node;
    }
  return found;
}

static const char *action_text(const Node *node) {
  return can_only_fail(node)   ? "can fail"
         : node->op == OP_CALL ? "may fail or have an effect"
                               : "has an effect";
}

static Obstacle find_conflict(const Pipe *pipe) {
  Journal *journal = pipe->program->journal;
  Position from = producer_position(pipe);
  const Node *first = find_effect(pipe, PRODUCER, (Effects){.acts = true});
  const Node *second = find_effect(pipe, CONSUMER, (Effects){.acts = true});
  if (first && second)
    return (Obstacle){first, SAY(journal, "%s and %s %s, and fusing would change their order",
                                 action_text(first), node_text(journal, second, from),
                                 action_text(second))};
  if (first && pipe->early_exit)
    return (Obstacle){first, SAY(journal, "%s, and %s can stop before the end", action_text(first),
                                 node_text(journal, pipe->early_exit, from))};
  for (Side side = PRODUCER; side <= CONSUMER; side++) {
    unsigned shared = pipe->effects[side].writes & pipe->effects[!side].reads;
    const Node *writer = find_effect(pipe, side, (Effects){.writes = shared});
    const Node *reader = find_effect(pipe, !side, (Effects){.reads = shared});
    if (writer && !(shared & ~STATE_OF_CONTINUATIONS))
      return (Obstacle){writer, "may capture a continuation"};
    if (writer && shared == STATE_LINKS)
      return (Obstacle){writer, "may add to an object that fusing would keep alive for longer"};
    if (writer)
      return (Obstacle){writer, SAY(journal, "may change what %s reads",
                                    reader ? node_text(journal, reader, from) : "the other stage")};
  }
  return (Obstacle){0};
}

static bool is_loop_in_c(const Node *node) {
  return is_primitive(node, PRIMITIVE_smelt_length) ||
         is_primitive(node, PRIMITIVE_smelt_reverse) ||
         is_primitive(node, PRIMITIVE_smelt_append) ||
         is_primitive(node, PRIMITIVE_smelt_list_to_vector);
}

// The last way back to the head of the loop that this use of a list starts, or NULL. Unlike the way
// in, that was surely written in the loop.
static const Node *loop_started_by(const Node *user) {
  const Block *head = user->op == OP_JUMP ? user->block->targets.items[0] : NULL;
  return head && head->is_loop_head ? LAST(head->predecessors)->exit : NULL;
}

// A list that nothing here walks is a result, and no missed chance.
static Obstacle find_mismatch(const Pipe *pipe) {
  Nodes users = pipe->users[pipe->list->index];
  const Node *walk = NULL;
  const Node *other = NULL;
  FOR_EACH (user, users) {
    const Node *loop = loop_started_by(user);
    if (loop && !walk)
      walk = loop;
    else if (!other)
      other = loop ? loop : user;
  }
  if (walk && other) return (Obstacle){other, "needs it too"};
  if (walk && !pipe->has_producer)
    return (Obstacle){pipe->emits.items[0], "is in a loop that has other results too"};
  if (walk) return (Obstacle){walk, "does not simply look at each pair once, in order"};
  return users.count == 1 && is_loop_in_c(other) ? (Obstacle){other, "needs the whole list"}
                                                 : (Obstacle){0};
}

void note_no_fusion(const Pipe *pipe) {
  Journal *journal = pipe->program->journal;
  pipe->container->notes = NULL; // the reason of an earlier round may have gone
  Obstacle obstacle = pipe->consumer.count              ? find_conflict(pipe)
                      : pipe->list && pipe->emits.count ? find_mismatch(pipe)
                                                        : (Obstacle){0};
  if (obstacle.node)
    pin_note(journal,
             missed_note(journal, FINDING_FUSED, producer_position(pipe),
                         SAY(journal, "%s is built, not fused", container_text(pipe)), obstacle),
             NODES(pipe->container));
}
