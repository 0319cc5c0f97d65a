// A kernel (optimize/loops/kernels.c) as a C loop that the C compiler vectorizes, in versions for
// several instruction sets of which one is chosen when the program starts.
//
//   while (trip < end) {
//     for (the trips of a stretch) failed |= !each guard;       no branches, no stores
//     if (failed) break;
//     for (the same trips) the operations;                      no guards
//   }
//
// The guards of a stretch are looked at before any of its stores, so if there are guards, no store
// may feed a later load. Otherwise it is for the C compiler to keep overlapping arrays in order. It
// does not reassociate arithmetic, and `flonum_add` and `flonum_subtract` keep it from fusing any,
// so the results are those of the plain loop, bit for bit.
#include "emit/kernel.h"

#include "emit/emitter.h"
#include "ir/graph.h"

typedef struct {
  Writer *writer;
  bool is_checking; // which of the two loops is being written
  bool has_guards;
} Lanes;

static bool is_access(const Node *node) { return node->primitive->flags & INDEXED; }
static bool is_store(const Node *node) {
  return is_access(node) && node->primitive->flags & WRITES;
}

// The index as an untagged integer, which is what lets the C compiler see its stride.
static const char *raw_index(Writer *writer, const Node *index, const char *trip) {
  if (index == writer->function->entry->parameters.items[0]) return trip;
  const char *sign = is_primitive(index, PRIMITIVE_fixnum_add)        ? "+"
                     : is_primitive(index, PRIMITIVE_fixnum_subtract) ? "-"
                     : is_primitive(index, PRIMITIVE_fixnum_multiply) ? "*"
                                                                      : NULL;
  if (!sign) return TEXT(writer, "fixnum_value(%s)", operand_text(writer, index, AS_VALUE));
  return TEXT(writer, "(%s %s %s)", raw_index(writer, index->operands.items[0], trip), sign,
              raw_index(writer, index->operands.items[1], trip));
}

// What an access takes as its object, with the index 0, to get at its element on this trip.
static const char *element_text(Writer *writer, const Node *access, const char *trip) {
  return TEXT(writer, "skip_elements(%s, %s, %d)",
              operand_text(writer, access->operands.items[0], AS_VALUE),
              raw_index(writer, access->operands.items[1], trip),
              __builtin_ctzl(type_descriptions[access->primitive->arguments[0]].kinds));
}

static void guard(Lanes *lanes, const char *condition) {
  lanes->has_guards = true;
  if (lanes->is_checking) LINE(lanes->writer, "    failed |= !%s;", condition);
}

// A flonum is converted without a branch, so it must be an immediate one.
static const char *lane_operand(Lanes *lanes, const Node *node, Representation wanted) {
  Writer *writer = lanes->writer;
  if (is_static(node) || node->representation == wanted || node->representation == AS_BOOL ||
      wanted == AS_BOOL)
    return operand_text(writer, node, wanted);
  const char *name = variable_name(writer, node);
  const char *tagged = wanted == AS_VALUE ? TEXT(writer, "immediate_flonum(%s)", name) : name;
  guard(lanes, TEXT(writer, "has_tag(%s, TAG_FLONUM)", tagged));
  return wanted == AS_VALUE ? tagged : TEXT(writer, "immediate_flonum_value(%s)", name);
}

// Whether the trip works out no operand of the sum. The C compiler may see through a load to what
// an earlier store of the trip has put there.
static bool has_plain_terms(const Block *body, const Node *sum) {
  bool has_stored = false;
  FOR_EACH (node, body->body) {
    FOR_EACH (term, sum->operands)
      if (term == node && (has_stored || !is_access(term))) return false;
    has_stored |= is_store(node);
  }
  return true;
}

// The tests here imply the usual ones, and need neither a flag of the processor nor a load.
static const char *lane_function(const Block *body, const Node *node) {
  const Primitive *primitive = node->primitive;
  switch (primitive->id) {
  case PRIMITIVE_flonum_add: return has_plain_terms(body, node) ? "add_plain_terms" : "flonum_add";
  case PRIMITIVE_flonum_subtract:
    return has_plain_terms(body, node) ? "subtract_plain_terms" : "flonum_subtract";
  case PRIMITIVE_is_flonum: return "is_immediate_flonum";
  case PRIMITIVE_fixnum_add_fits:
  case PRIMITIVE_fixnum_subtract_fits: return "have_room_to_add";
  case PRIMITIVE_fixnum_multiply_fits: return "have_room_to_multiply";
  case PRIMITIVE_vector_set: return "vector_set_immediate";
  default: return primitive->function_name;
  }
}

static void print_lane_operation(Lanes *lanes, const Node *node) {
  Writer *writer = lanes->writer;
  const Primitive *primitive = node->primitive;
  if (primitive->id == PRIMITIVE_kernel_guard) {
    guard(lanes, lane_operand(lanes, node->operands.items[0], AS_BOOL));
    return;
  }
  const char *list = "";
  if (is_access(node)) list = TEXT(writer, "%s, FIXNUM(0)", element_text(writer, node, "lane"));
  for (size_t index = is_access(node) ? 2 : 0; index < node->operands.count; index++) {
    const char *text =
        lane_operand(lanes, node->operands.items[index],
                     primitive->arguments[index] == TYPE_FLONUM ? AS_DOUBLE : AS_VALUE);
    // After an earlier guard has failed the operand is garbage, which no test may follow.
    const TypeDescription *type = &type_descriptions[primitive->arguments[index]];
    if (needs_check(node, index) && primitive->arguments[index] != TYPE_FLONUM)
      guard(lanes, type->kinds & KINDS(BIGNUM)
                       ? TEXT(writer, "(is_fixnum(%s) && %s(%s))", text, type->test_name, text)
                       : TEXT(writer, "%s(%s)", type->test_name, text));
    if (has_barrier(node) && !(node->proven & PROVEN_NO_BARRIER))
      guard(lanes, TEXT(writer, "!is_pointer(%s)", text));
    list = TEXT(writer, "%s%s%s", list, *list ? ", " : "", text);
  }
  const char *function = lane_function(writer->function->entry, node);
  if (!is_store(node))
    LINE(writer, "    %s %s = %s(%s);", c_type(node->representation), variable_name(writer, node),
         function, list);
  else if (!lanes->is_checking)
    LINE(writer, "    %s(%s);", function, list);
}

static void print_lanes(Lanes *lanes, const char *end) {
  Writer *writer = lanes->writer;
  const Block *body = writer->function->entry;
  LINE(writer, "  for (int64_t lane = trip; lane < %s; lane++) {%s", end,
       lanes->is_checking ? "" : KERNEL_MARK);
  LINE(writer, "    %s = make_fixnum(lane);", variable_name(writer, body->parameters.items[0]));
  FOR_EACH (node, body->body) print_lane_operation(lanes, node);
  LINE(writer, "  }");
}

// A load may share its array with a later store of the very same element, and with no other store.
static void print_overlap_test(Writer *writer, const Node *load, const Node *store) {
  const char *same_array =
      TEXT(writer, "%s == %s", operand_text(writer, load->operands.items[0], AS_VALUE),
           operand_text(writer, store->operands.items[0], AS_VALUE));
  const char *loaded = raw_index(writer, load->operands.items[1], "0");
  const char *loaded_next = raw_index(writer, load->operands.items[1], "1");
  if (load->index < store->index)
    LINE(writer, "if (%s && (%s != %s || %s != %s || %s == %s)) return make_fixnum(trip);",
         same_array, loaded, raw_index(writer, store->operands.items[1], "0"), loaded_next,
         raw_index(writer, store->operands.items[1], "1"), loaded, loaded_next);
  else
    LINE(writer, "if (%s) return make_fixnum(trip);", same_array);
}

void print_kernel_body(Writer *writer) {
  const Block *body = writer->function->entry;
  FILE *output = writer->output;
  TextStream checking;
  Lanes lanes = {writer, true, false};
  writer->output = open_text(&checking);
  print_lanes(&lanes, "stop");
  writer->output = output;
  const char *checks = close_text(writer->emitter->arena, &checking);
  lanes.is_checking = false;

  LINE(writer, "int64_t trip = fixnum_value(%s);",
       variable_name(writer, body->parameters.items[0]));
  LINE(writer, "int64_t end = fixnum_value(%s);", variable_name(writer, body->parameters.items[1]));
  if (!lanes.has_guards) {
    const Node *store = NULL;
    FOR_EACH (node, body->body)
      if (is_store(node)) store = node;
    LINE(writer, "int64_t stop = trip + trips_to_align(%s, %s, end - trip);",
         element_text(writer, store, "trip"), element_text(writer, store, "(trip + 1)"));
    LINE(writer, "for (; trip < end; trip = stop, stop = end)");
    print_lanes(&lanes, "stop");
    LINE(writer, "return make_fixnum(end);");
    return;
  }
  FOR_EACH (load, body->body)
    FOR_EACH (store, body->body)
      if (is_access(load) && !is_store(load) && is_store(store) &&
          load->primitive->arguments[0] == store->primitive->arguments[0])
        print_overlap_test(writer, load, store);
  LINE(writer, "for (int64_t stop; trip < end; trip = stop) {");
  LINE(writer, "  stop = end - trip < KERNEL_STRETCH ? end : trip + KERNEL_STRETCH;");
  LINE(writer, "  uint64_t failed = 0;");
  fputs(checks, output);
  LINE(writer, "  if (failed) break;");
  print_lanes(&lanes, "stop");
  LINE(writer, "}");
  LINE(writer, "return make_fixnum(trip);");
}
