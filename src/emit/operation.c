// Operands and operations as C. A primitive is its checks, from its row of the table, and then a
// call of its inline body.
#include <inttypes.h>
#include <math.h>

#include "emit/emitter.h"
#include "runtime/control/unwind.h"
#include "runtime/data/raw_fields.h"
#include "runtime/numbers/flonum.h"
#include "runtime/text/symbol.h"
#include "syntax/diagnostic.h"

const char *c_type(Representation representation) {
  return (const char *[]){
      [AS_VALUE] = "value", [AS_BOOL] = "bool", [AS_WORD] = "Word", [AS_DOUBLE] = "double"}
      [representation];
}

static const char *make_variable_name(Writer *writer, const Node *node) {
  if (node->op == OP_SELF) return "self";
  if (kept_place(writer, node)) return TEXT(writer, "kept[%u]", kept_place(writer, node) - 1);
  // No debugger can see a variable, so only a reader has any use for its name.
  const char *stem = writer->emitter->purpose == FOR_READING
                         ? identifier_stem(writer->emitter->arena, node->name)
                         : "";
  return TEXT(writer, "%s%sv%u", stem, *stem ? "_" : "", node->index);
}

const char *variable_name(Writer *writer, const Node *node) {
  while (writer->variable_names.count <= node->index)
    PUSH(writer->emitter->arena, writer->variable_names, NULL);
  const char **name = &writer->variable_names.items[node->index];
  return *name ? *name : (*name = make_variable_name(writer, node));
}

const char *convert(Writer *writer, const char *text, Representation from, Representation to) {
  if (from == to) return text;
  static const char *const boxers[] = {
      [AS_BOOL] = "make_boolean", [AS_WORD] = "make_word", [AS_DOUBLE] = "make_flonum"};
  if (from != AS_VALUE) text = TEXT(writer, "%s(%s)", boxers[from], text);
  if (to == AS_VALUE) return text;
  if (to == AS_BOOL) return TEXT(writer, "(%s != FALSE)", text);
  return TEXT(writer, "%s(%s)", to == AS_WORD ? "low_word" : "flonum_value", text);
}

static const char *variable_text(Writer *writer, const Node *node, Representation wanted) {
  const char *name = variable_name(writer, node);
  if (is_exactly(node->type, KINDS(FIXNUM))) {
    if (node->representation == AS_WORD && wanted == AS_VALUE)
      return TEXT(writer, "make_index(%s)", name);
    if (node->representation == AS_VALUE && wanted == AS_WORD)
      return TEXT(writer, "(Word)fixnum_value(%s)", name);
  }
  return convert(writer, name, node->representation, wanted);
}

const char *operand_text(Writer *writer, const Node *node, Representation wanted) {
  if (!is_static(node)) return variable_text(writer, node, wanted);
  if (node->op == OP_FUNCTION)
    return convert(writer, function_constant_text(writer, node->function), AS_VALUE, wanted);
  if (wanted == AS_DOUBLE && is_flonum(node->constant) && isfinite(flonum_value(node->constant)))
    return TEXT(writer, "%#.17g", flonum_value(node->constant));
  if (wanted == AS_WORD && is_exact_integer(node->constant))
    return TEXT(writer, "(Word)%#" PRIx64, low_word(node->constant));
  return convert(writer, constant_text(writer, node->constant), AS_VALUE, wanted);
}

static const char *value_text(Writer *writer, const Node *node, size_t index) {
  return operand_text(writer, node->operands.items[index], AS_VALUE);
}

void check_object_size(const Writer *writer, size_t words) {
  if (words > MIXED_WORDS_MAX)
    syntax_error(user_position(writer->origin), "this code keeps too many values at once");
}

static void print_raise_at(Writer *writer, const char *condition, const Step *steps) {
  writer->raises = true;
  LINE(writer, "if (%s) RAISE(%u);", condition, add_site(writer, (SiteEntry){.steps = steps}));
}

void print_raise(Writer *writer, const char *condition, const Origin *origin) {
  print_raise_at(writer, condition, origin_steps(origin));
}

// Such a test looks at the tag and then at the header. GCC applies a hint on the whole only to the
// second step, and would put the code for failure in the way of the first.
static bool has_two_steps(TypeName test) {
  const KindSet with_header = KINDS(STRING) | KINDS_NUMERIC_VECTOR | KINDS(RECORD) | KINDS(PORT);
  return test != TYPE_NEVER && !(type_descriptions[test].kinds & ~with_header);
}

static void print_check(Writer *writer, const Node *node, size_t index, const char *test,
                        const char *expected) {
  PrimitiveId replaced = node->primitive->stands_for;
  const char *operation = replaced ? primitives[replaced].name : checked_operation(node);
  unsigned site = add_site(
      writer, (SiteEntry){NULL, check_steps(node), (unsigned)index + 1, operation, expected});
  writer->rejects = true;
  const char *subject = value_text(writer, node, index);
  const char *first_step = has_two_steps(node->primitive->arguments[index])
                               ? TEXT(writer, "UNLIKELY(!has_tag(%s, TAG_OBJECT)) || ", subject)
                               : "";
  LINE(writer, "if (%sUNLIKELY(!%s)) REJECT(%u, %s);", first_step, test, site, subject);
}

static const char *record_test(Writer *writer, const Node *node) {
  return TEXT(writer, "is_record_numbered(%s, %u)", value_text(writer, node, 0),
              record_type_number(node->operands.items[1]->constant));
}

static void print_checks(Writer *writer, const Node *node) {
  const Primitive *primitive = node->primitive;
  for (size_t index = 0; index < primitive->argument_count; index++) {
    if (!needs_check(node, index)) continue;
    const TypeDescription *type = &type_descriptions[primitive->arguments[index]];
    if (primitive->arguments[index] == TYPE_RECORD)
      print_check(writer, node, index, record_test(writer, node),
                  describe_record_type(writer->emitter->arena, node->operands.items[1]->constant));
    else
      print_check(writer, node, index,
                  TEXT(writer, "%s(%s)", type->test_name, value_text(writer, node, index)),
                  type->description);
  }
  if (primitive->flags & INDEXED && !(node->proven & PROVEN_IN_RANGE))
    print_check(writer, node, 1,
                TEXT(writer, "index_is_within(%s, *header_at(%s, %s))", value_text(writer, node, 1),
                     value_text(writer, node, 0),
                     primitive->arguments[0] == TYPE_VECTOR ? "TAG_VECTOR" : "TAG_OBJECT"),
                index_description);
  if (node->proven & PROVEN_NATURAL && primitive->arguments[0] == TYPE_FIXNUM)
    LINE(writer, "ASSUME(!fixnum_is_negative(%s));", value_text(writer, node, 0));
  if (node->proven & PROVEN_NO_BARRIER)
    LINE(writer, "ASSUME(!is_pointer(%s));", value_text(writer, node, node->operands.count - 1));
  else if (has_barrier(node) && is_only(LAST(node->operands)->type, KINDS_IN_HEAP))
    LINE(writer, "ASSUME(is_pointer(%s));", value_text(writer, node, node->operands.count - 1));
}

static void print_record(Writer *writer, const Node *node) {
  value type = node->operands.items[0]->constant;
  constant_word(writer->emitter, type); // so that the printer will find it
  Nodes fields = operands_from(node, 1);
  size_t raw = raw_field_count(type), words = fields.count + has_guessed_fields(type);
  const char *name = variable_name(writer, node);
  LINE(writer, "%s = allocate_object(MIXED_HEADER(KIND_RECORD, %u, %zu, %zu), %zu);", name,
       record_type_number(type), raw, words - raw, words);
  if (has_guessed_fields(type)) LINE(writer, "object_slots(%s)[%zu] = FALSE;", name, raw);
  FOR_EACH (field, fields) {
    Representation stored = is_field_in(type, RECORD_TYPE_WORD_FIELDS, field_index) ? AS_WORD
                            : is_raw_field(type, field_index)                       ? AS_DOUBLE
                                                                                    : AS_VALUE;
    LINE(writer, "((%s *)object_data(%s))[%zu] = %s;", c_type(stored), name,
         record_field_word(type, field_index), operand_text(writer, field, stored));
  }
}

static void print_sequence(Writer *writer, const Node *node, const char *kind, const char *tag) {
  const char *name = variable_name(writer, node);
  size_t count = node->operands.count;
  LINE(writer, "%s = allocate_tagged(HEADER(%s, %zu), %zu, %s);", name, kind, count, count, tag);
  for (size_t index = 0; index < count; index++)
    LINE(writer, "slots_at(%s, %s)[%zu] = %s;", name, tag, index, value_text(writer, node, index));
}

// False if the layout must be left to the primitive's body, since an element may be complex.
static bool print_raw_vector(Writer *writer, const Node *node) {
  const char *name = variable_name(writer, node);
  bool has_words = index_value(node->operands.items[0]->constant) == KIND_WORD_VECTOR;
  Representation stored = has_words ? AS_WORD : AS_DOUBLE;
  Nodes elements = operands_from(node, 1);
  FOR_EACH (element, elements)
    if (!has_words && !is_exactly(element->type, KINDS(FLONUM))) return false;
  LINE(writer, "%s = allocate_tagged(HEADER(%s, %zu), %zu, TAG_VECTOR);", name,
       has_words ? "KIND_WORD_VECTOR" : "KIND_DOUBLE_VECTOR", elements.count, elements.count);
  FOR_EACH (element, elements)
    LINE(writer, "((%s *)vector_slots(%s))[%zu] = %s;", c_type(stored), name, element_index,
         operand_text(writer, element, stored));
  return true;
}

// The constructors that take any number of fields are written out, so that no array is needed.
static bool print_constructor(Writer *writer, const Node *node) {
  if (node->is_spread) return false;
  if (is_primitive(node, PRIMITIVE_smelt_record))
    print_record(writer, node);
  else if (is_primitive(node, PRIMITIVE_smelt_vector))
    print_sequence(writer, node, "KIND_VECTOR", "TAG_VECTOR");
  else if (is_primitive(node, PRIMITIVE_smelt_raw_vector))
    return print_raw_vector(writer, node);
  else if (is_primitive(node, PRIMITIVE_smelt_values) && node->operands.count != 1)
    print_sequence(writer, node, "KIND_VALUES", "TAG_OBJECT");
  else
    return false;
  return true;
}

void print_argument_room(Writer *writer, size_t count) {
  if (count > ARGUMENTS_AT_START) LINE(writer, "smelt_reserve_arguments(%zu);", count);
}

// The optimizer numbers the places that `%reject-call` takes across the whole program.
static const char *rejection_arguments(Writer *writer, const Node *node) {
  size_t number = index_value(node->operands.items[2]->constant);
  const char *trail =
      number ? trail_text(writer, writer->emitter->program->blamed.items[number - 1]) : NULL;
  return TEXT(writer, "%s, %s, make_index(%s)", value_text(writer, node, 0),
              value_text(writer, node, 1), trail ? trail : "0");
}

static const char *argument_list(Writer *writer, const Node *node) {
  const Primitive *primitive = node->primitive;
  if (primitive->id == PRIMITIVE_smelt_reject_call && node->operands.items[2]->op == OP_CONSTANT)
    return rejection_arguments(writer, node);
  if (node->is_spread) {
    print_raise(writer, TEXT(writer, "!smelt_spread_arguments(%s)", value_text(writer, node, 0)),
                node->origin);
    return "smelt.argument_count, smelt.arguments";
  }
  if (primitive->is_variadic) {
    print_argument_room(writer, node->operands.count);
    // Taking the address of a local array would keep the C compiler from making tail calls.
    for (size_t index = 0; index < node->operands.count; index++)
      LINE(writer, "smelt.arguments[%zu] = %s;", index, value_text(writer, node, index));
    return TEXT(writer, "%zu, smelt.arguments", node->operands.count);
  }
  const char *list = "";
  FOR_EACH (used, node->operands)
    list = TEXT(writer, "%s%s%s", list, used_index ? ", " : "",
                operand_text(writer, used, representation_for(primitive->arguments[used_index])));
  return list;
}

// The poll that ends the block raises the failure, or lets the driver try again.
static void print_first_try(Writer *writer, const Node *node) {
  const char *body = node->primitive->function_name, *list = argument_list(writer, node);
  const char *retry =
      node->is_spread ? "RETRY_VARIADIC"
      : node->primitive->is_variadic
          ? TEXT(writer, "(smelt.argument_count = %zu, RETRY_VARIADIC)", node->operands.count)
          : TEXT(writer, "%zu%s%s", node->operands.count, *list ? ", " : "", list);
  LINE(writer, "if (UNLIKELY((%s%sFIRST_TRY(%s(%s))) == FAILED)) smelt_retry((Code)%s, %s);",
       node->uses ? variable_name(writer, node) : "", node->uses ? " = " : "", body, list, body,
       retry);
}

static bool is_rare(const Block *block) {
  return block->is_cold || block->exit->op == OP_UNREACHABLE;
}

// Whether it is a test in two steps, and the program goes to rare code if it fails.
static bool is_two_step_guard(const Node *node) {
  const Block *block = node->block;
  return (is_primitive(node, PRIMITIVE_is_record) || has_two_steps(node->primitive->tests)) &&
         block->exit->op == OP_BRANCH && block->exit->operands.items[0] == node &&
         !is_rare(block->targets.items[0]) && is_rare(block->targets.items[1]);
}

static void print_primitive(Writer *writer, const Node *node) {
  const Primitive *primitive = node->primitive;
  print_checks(writer, node);
  if (print_constructor(writer, node) || print_foreign(writer, node)) return;
  if (gets_second_try(node)) return print_first_try(writer, node);
  bool has_shortcut = open_fixnum_shortcut(writer, node);
  const char *call =
      primitive->id == PRIMITIVE_is_record
          ? record_test(writer, node)
          : TEXT(writer, "%s(%s)", primitive->function_name, argument_list(writer, node));
  if (is_two_step_guard(node))
    call =
        TEXT(writer, "(LIKELY(has_tag(%s, TAG_OBJECT)) && %s)", value_text(writer, node, 0), call);
  const char *name = variable_name(writer, node);
  if (node->uses) {
    LINE(writer, "%s = %s;", name, convert(writer, call, primitive->returns, node->representation));
    call = name;
  }
  if (primitive->flags & RAISES)
    print_raise_at(writer, TEXT(writer, "UNLIKELY(%s == FAILED)", call), check_steps(node));
  else if (!node->uses)
    LINE(writer, "%s;", call);
  if (has_shortcut) LINE(writer, "}");
}

// Consecutive closures may refer to one another, so all are allocated before any is filled.
static size_t print_closures(Writer *writer, Nodes body, size_t first) {
  size_t end = first;
  for (; end < body.count && body.items[end]->op == OP_CLOSURE; end++) {
    const Node *closure = body.items[end];
    check_object_size(writer, closure->operands.count);
    const Function *function = closure->function;
    note_procedure(writer->emitter, function);
    LINE(writer, "%s = allocate_procedure((Code)%s, %s, %zu);", variable_name(writer, closure),
         function->tag ? constant_text(writer, function->tag)
                       : entry_name(writer->emitter, function),
         arity_text(writer->emitter, closure->function), closure->operands.count);
  }
  for (size_t index = first; index < end; index++) {
    const Node *closure = body.items[index];
    for (size_t slot = 0; slot < closure->operands.count; slot++)
      LINE(writer, "procedure_slots(%s)[%zu] = %s;", variable_name(writer, closure), slot,
           value_text(writer, closure, slot));
  }
  return end;
}

// A check after several allocations of one place would do no better than one after the last.
static void print_sampling(Writer *writer, const Block *block, size_t index) {
  const Node *node = block->body.items[index];
  const Node *next = index + 1 < block->body.count ? block->body.items[index + 1] : NULL;
  const Polls *polls = writer->emitter->polls;
  if (allocates_any_amount(node))
    LINE(writer, "SAMPLE_ANY_ALLOCATION();");
  else if (may_allocate(polls, node) &&
           !(next && next->origin == node->origin && may_allocate(polls, next)))
    LINE(writer, "SAMPLE_ALLOCATION();");
}

// Only a primitive that may fail or has an effect calls into a library of C.
static void print_latest_trail(Writer *writer, const Node *node) {
  if (node->op != OP_PRIMITIVE ||
      !(node->primitive->flags & RAISES || state_written(node->primitive) & STATE_SYSTEM))
    return;
  unsigned trail = add_trail(writer->emitter, origin_steps(node->origin));
  if (trail) LINE(writer, "smelt_latest_trail = %u;", trail);
}

void print_operations(Writer *writer, const Block *block) {
  for (size_t index = 0; index < block->body.count; index++) {
    const Node *node = block->body.items[index];
    set_origin(writer, node->origin);
    if (writer->emitter->purpose == FOR_SAMPLING) print_latest_trail(writer, node);
    switch (node->op) {
    case OP_CLOSURE: index = print_closures(writer, block->body, index) - 1; break;
    case OP_FREE:
      LINE(writer, "%s = procedure_slots(%s)[%u];", variable_name(writer, node),
           value_text(writer, node, 0), node->slot);
      break;
    case OP_LOAD:
      if (node->uses)
        LINE(writer, "%s = %s;", variable_name(writer, node), global_text(writer, node->global));
      break;
    case OP_STORE:
      LINE(writer, "%s = %s;", global_text(writer, node->global), value_text(writer, node, 0));
      break;
    default: print_primitive(writer, node); break;
    }
    if (writer->emitter->purpose == FOR_SAMPLING) print_sampling(writer, block, index);
  }
}
