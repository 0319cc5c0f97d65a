// `write`, `display` and the report of an error label cycles, and so can tell an object on a cycle
// from a copy of it:
//
//   #0=#<link box: #(#0#)>        but, of a copy,        #<link box: #0=#(#<link box: #0#>)>
//
// A cycle among objects is also one among their spaces, and only a store can have closed it.
#include "optimize/flow/flow.h"
#include "optimize/tools/effects.h"
#include "runtime/data/record.h"
#include "support/digraph.h"

// That the objects of one space may hold those of another.
typedef struct {
  Abstract contents;
  bool is_mutable;
} Link;

typedef struct {
  Space *space;
  ARRAY(Link) links;
  bool is_printed;
  unsigned vertex, component; // if it is
} Holder;

struct Printing {
  Map holders; // by space
  ARRAY(Holder *) printed;
};

static Holder *holder_of(Flow *flow, Space *space) {
  space = find_space(space);
  Holder *holder = map_get(&flow->printing->holders, space);
  if (holder) return holder;
  map_put(&flow->arena, &flow->printing->holders, space, holder = NEW(&flow->arena, Holder));
  holder->space = space;
  return holder;
}

static bool shows_parts(Abstract abstract) {
  return abstract.type.kinds & KINDS_IN_SPACES & ~KINDS(PROCEDURE);
}

static void add_link(Flow *flow, Holder *holder, Abstract contents, bool is_mutable) {
  if (shows_parts(contents)) PUSH(&flow->arena, holder->links, (Link){contents, is_mutable});
}

static void note_printed(Flow *flow, Space *space) {
  Holder *holder = holder_of(flow, space);
  if (holder->is_printed) return;
  holder->is_printed = true;
  holder->vertex = (unsigned)flow->printing->printed.count;
  PUSH(&flow->arena, flow->printing->printed, holder);
}

// Besides `write` and `display`, whose bodies may fail, any error prints what it is about.
static bool may_print(const Node *node, size_t index) {
  if (node->op == OP_CALL) return !node->function && (index == 0 || node->primitive);
  return node->op == OP_PRIMITIVE && (body_may_fail(node) || needs_check(node, index) ||
                                      is_primitive(node, PRIMITIVE_smelt_make_error));
}

void start_printing_survey(Flow *flow) { flow->printing = NEW(&flow->arena, Printing); }

void survey_printing(Flow *flow, Node *node) {
  FOR_EACH (used, node->operands) {
    if (!may_print(node, used_index)) continue;
    Abstract printed = abstract_of(flow, used);
    if (shows_parts(printed)) note_printed(flow, printed.space);
  }
  if (is_primitive(node, PRIMITIVE_smelt_record) && flow->cells[node->index].space) {
    Holder *holder = holder_of(flow, flow->cells[node->index].space);
    value type = node->operands.items[0]->constant;
    for (size_t index = 0; index + 1 < node->operands.count; index++)
      add_link(flow, holder, fields_of(flow, type)[index],
               is_field_mutable(flow->program, type, make_index(index)));
  }
}

static Digraph link_printed_spaces(Flow *flow) {
  FOR_EACH (holder, flow->printing->printed) {
    for (Part part = 0; part < PART_COUNT; part++)
      add_link(flow, holder, holder->space->parts[part],
               part == PART_ELEMENT || (part <= PART_CDR && holder->space->may_change_or_cycle));
    FOR_EACH (link, holder->links) note_printed(flow, link.contents.space);
  }
  Digraph graph = new_digraph(&flow->arena, flow->printing->printed.count);
  FOR_EACH (holder, flow->printing->printed)
    FOR_EACH (link, holder->links)
      add_edge(&graph, holder->vertex, holder_of(flow, link.contents.space)->vertex);
  return graph;
}

void find_printed_cycles(Flow *flow) {
  Printing *printing = flow->printing;
  Digraph graph = link_printed_spaces(flow);
  Components components = find_components(&graph);
  FOR_EACH (component, components)
    FOR_EACH (vertex, component.vertices)
      printing->printed.items[vertex]->component = (unsigned)component_index;
  bool *is_closed = NEW_ARRAY(&flow->arena, bool, components.count);
  FOR_EACH (holder, printing->printed)
    FOR_EACH (link, holder->links)
      is_closed[holder->component] |=
          link.is_mutable && holder_of(flow, link.contents.space)->component == holder->component;
  FOR_EACH (holder, printing->printed)
    if (is_closed[holder->component]) holder->space->compared |= KINDS(PAIR) | KINDS(RECORD);
}
