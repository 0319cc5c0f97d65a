// Characters that are gathered in a list only to become a string fill a machine word instead.
//
//   loop(chars):                               loop(older, newest):
//     (loop (cons c chars))              =>      (loop (%pack-older newest older c)
//     (%reversed-list->string chars)                   (%pack-newest newest c))
//                                                (%packed->string newest older)
//
// A pair is then made only for each seven characters (runtime/text/packed.h).
//
// The values that can stand for one another's tails make a group. It is packed only if all its
// lists are made in this function, from '() by `cons`, and nothing is done with them but to ask
// whether they are empty and to make the string. So no pair can be seen. The packed form is never
// changed in place, so a list may be extended twice, and a continuation may be entered again.
#include "optimize/fusion/packing.h"

#include "ir/graph.h"
#include "runtime/text/packed.h"

typedef struct {
  unsigned parent; // as a union-find
  bool is_seen, becomes_string, grows_in_loop;
  Node *newest;
} Member;

typedef struct {
  Program *program;
  Member *members; // by node index
} Packing;

static Member *group_of(const Packing *packing, const Node *node) {
  Member *members = packing->members;
  unsigned index = node->index;
  while (members[index].parent != index)
    index = members[index].parent = members[members[index].parent].parent;
  return &members[index];
}

// The list that has this operand as its tail, or is another name for it. Otherwise NULL.
static const Node *continued_by(const Node *user, size_t index) {
  if (user->op == OP_JUMP) return user->block->targets.items[0]->parameters.items[index];
  return is_primitive(user, PRIMITIVE_cons) && index == 1 ? user : NULL;
}

static PrimitiveId packed_form(const Node *user) {
  if (is_primitive(user, PRIMITIVE_is_null)) return PRIMITIVE_packed_is_null;
  if (is_primitive(user, PRIMITIVE_is_pair)) return PRIMITIVE_packed_is_pair;
  return is_primitive(user, PRIMITIVE_smelt_reversed_list_to_string)
             ? PRIMITIVE_smelt_packed_to_string
             : NO_PRIMITIVE;
}

static bool is_made_here(const Node *node) {
  if (node->op != OP_PARAMETER) return is_primitive(node, PRIMITIVE_cons);
  FOR_EACH (predecessor, node->block->predecessors)
    if (predecessor->exit->op != OP_JUMP) return false;
  return node->block->predecessors.count > 0;
}

static void find_groups(const Packing *packing, Nodes numbered) {
  FOR_EACH (node, numbered) packing->members[node->index].parent = node->index;
  FOR_EACH (node, numbered)
    FOR_EACH (used, node->operands)
      if (continued_by(node, used_index) && !is_static(used))
        group_of(packing, used)->parent = group_of(packing, continued_by(node, used_index))->parent;
  FOR_EACH (node, numbered) {
    Member *group = group_of(packing, node);
    group->is_seen |= !is_made_here(node);
    group->grows_in_loop |= is_primitive(node, PRIMITIVE_cons) && node->block->is_in_loop;
    FOR_EACH (used, node->operands) {
      const Node *longer = continued_by(node, used_index);
      if (longer && is_static(used))
        group_of(packing, longer)->is_seen |= used->op != OP_CONSTANT || used->constant != NIL;
      if (longer || is_static(used)) continue;
      group_of(packing, used)->is_seen |= packed_form(node) == NO_PRIMITIVE;
      group_of(packing, used)->becomes_string |=
          packed_form(node) == PRIMITIVE_smelt_packed_to_string;
    }
  }
}

static bool is_packed(const Packing *packing, const Node *node) {
  if (is_static(node)) return false;
  const Member *group = group_of(packing, node);
  return group->becomes_string && group->grows_in_loop && !group->is_seen;
}

static Node *newest_of(const Packing *packing, const Node *list) {
  return is_static(list) ? constant_node(packing->program, EMPTY_PACK)
                         : packing->members[list->index].newest;
}

// Each node of the group goes on to stand for the older part.
static void pack_block(const Packing *packing, Block *block) {
  Program *program = packing->program;
  Nodes body = block->body;
  block->body = NO_NODES;
  FOR_EACH (node, body) {
    if (is_packed(packing, node)) {
      Node *element = operand(node, 0), *older = operand(node, 1);
      Node *newest = newest_of(packing, older);
      packing->members[node->index].newest = append_primitive(program, block, PRIMITIVE_pack_newest,
                                                              node->origin, NODES(newest, element));
      set_primitive(node, PRIMITIVE_pack_older);
      node->operands = NO_NODES;
      FOR_EACH (used, NODES(newest, older, element)) add_operand(program, node, used);
    } else if (packed_form(node) && is_packed(packing, operand(node, 0))) {
      Node *older = operand(node, 0);
      set_primitive(node, packed_form(node));
      set_operand(node, 0, newest_of(packing, older));
      add_operand(program, node, older);
    }
    place_node(program, block, node);
  }
  size_t passed = block->exit->op == OP_JUMP ? block->exit->operands.count : 0;
  for (size_t index = 0; index < passed; index++)
    if (is_packed(packing, continued_by(block->exit, index)))
      add_operand(program, block->exit, newest_of(packing, operand(block->exit, index)));
}

void pack_characters(Program *program, Function *function) {
  if (!find_loops(function)) return;
  Arena arena = {0};
  Nodes numbered = number_nodes(&arena, function);
  const Packing packing = {program, NEW_ARRAY(&arena, Member, numbered.count)};
  find_groups(&packing, numbered);
  bool has_any = false;
  FOR_EACH (node, numbered) {
    if (!is_packed(&packing, node)) continue;
    has_any = true;
    node->type = type_of_kinds(KINDS(PAIR) | KINDS(NIL));
    if (node->op != OP_PARAMETER) continue;
    Node *newest = packing.members[node->index].newest = add_parameter(program, node->block, FALSE);
    newest->type = type_of_kinds(KINDS(FIXNUM));
  }
  if (has_any)
    FOR_EACH (block, function->blocks) pack_block(&packing, block);
  arena_free(&arena);
}
