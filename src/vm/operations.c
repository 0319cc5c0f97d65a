// Choosing the instructions for a block's operations.
#include "runtime/data/record.h"
#include "runtime/text/symbol.h"
#include "vm/assembler.h"
#include "vm/machine.h"

static bool suits(char letter, const Node *node) {
  if (letter == 'R') return true;
  if (!is_immediate(node)) return false;
  int64_t word = (int64_t)bits_of(node->constant);
  return letter == 'K' || (is_fixnum(node->constant) && word == (int32_t)word);
}

// The first COMPUTE that suits the operation, or OPCODE_primitive.
static Opcode choose_opcode(const Node *node) {
  static Opcode first_of[PRIMITIVE_COUNT];
  static bool is_indexed;
  for (Opcode opcode = OPCODE_COUNT; !is_indexed; is_indexed = opcode == 0) {
    opcode--;
    first_of[opcode_descriptions[opcode].computes] = opcode;
  }
  PrimitiveId id = node->primitive->id;
  for (Opcode opcode = first_of[id]; opcode && opcode < OPCODE_COUNT; opcode++) {
    if (opcode_descriptions[opcode].computes != id) continue;
    bool is_suited = true;
    FOR_EACH (argument, node->operands)
      is_suited &= suits(opcode_descriptions[opcode].operands[1 + argument_index], argument);
    if (is_suited) return opcode;
  }
  return OPCODE_primitive;
}

static void add_arguments(Assembler *assembler, const Node *node, Opcode opcode) {
  FOR_EACH (argument, node->operands) {
    if (opcode_descriptions[opcode].operands[1 + argument_index] == 'R')
      add_register(assembler, argument);
    else
      add_immediate(assembler, argument->constant);
  }
}

static void add_record_and_type(Assembler *assembler, const Node *node) {
  add_register(assembler, node->operands.items[0]);
  add_number(assembler, record_type_number(node->operands.items[1]->constant));
}

bool can_branch_on(const Node *node) {
  if (node->op != OP_PRIMITIVE) return false;
  Opcode when = choose_opcode(node) + WHEN_AFTER_COMPUTE;
  return is_primitive(node, PRIMITIVE_is_record) ||
         (when < OPCODE_COUNT && opcode_descriptions[when].is_branch);
}

void emit_branch(Assembler *assembler, const Node *test, bool is_fused, bool sense,
                 const Block *target) {
  Opcode when = OPCODE_when_record;
  if (!is_fused) {
    when = OPCODE_when_is_false_R;
    sense = !sense;
    add_register(assembler, test);
  } else if (is_primitive(test, PRIMITIVE_is_record)) {
    add_record_and_type(assembler, test);
  } else {
    Opcode computes = choose_opcode(test);
    when = computes + WHEN_AFTER_COMPUTE;
    add_arguments(assembler, test, computes);
  }
  add_link(assembler, LINK_BLOCK, target->index);
  if (when != OPCODE_when_record) add_steps(assembler, is_fused ? check_steps(test) : NULL);
  emit(assembler, sense ? when : when + UNLESS_AFTER_WHEN);
}

void emit_gather(Assembler *assembler, Nodes arguments) {
  size_t first = 0;
  do {
    size_t count = arguments.count - first < LIST_MAX ? arguments.count - first : LIST_MAX;
    add_number(assembler, first);
    add_list(assembler, (Nodes){count ? arguments.items + first : NULL, count, 0});
    emit(assembler, OPCODE_gather);
    first += count;
  } while (first < arguments.count);
}

static void emit_accessor(Assembler *assembler, const Node *node) {
  bool is_store = is_primitive(node, PRIMITIVE_record_set);
  if (!is_store) add_register(assembler, node);
  add_record_and_type(assembler, node);
  add_immediate(assembler, node->operands.items[2]->constant);
  if (is_store) add_register(assembler, node->operands.items[3]);
  add_immediate(assembler, smelt_symbol(checked_operation(node)));
  add_steps(assembler, check_steps(node));
  emit(assembler, is_store ? OPCODE_record_set : OPCODE_record_ref);
  if (is_store && node->uses)
    emit_constant(assembler, register_of(assembler, node),
                  constant_node(assembler->unit->program, UNSPECIFIED));
}

static bool emit_constructor(Assembler *assembler, const Node *node) {
  bool is_of_record = is_primitive(node, PRIMITIVE_smelt_record);
  bool is_of_vector = is_primitive(node, PRIMITIVE_smelt_vector);
  size_t count = node->operands.count - is_of_record;
  Header header = 0;
  if (is_of_record)
    header =
        MIXED_HEADER(KIND_RECORD, record_type_number(node->operands.items[0]->constant), 0, count);
  else if (is_of_vector)
    header = HEADER(KIND_VECTOR, count);
  else if (is_primitive(node, PRIMITIVE_smelt_values) && count != 1)
    header = HEADER(KIND_VALUES, count);
  if (!header) return false;
  add_register(assembler, node);
  add_number(assembler, header);
  add_list(assembler, is_of_record ? operands_from(node, 1) : node->operands);
  emit(assembler, is_of_vector ? OPCODE_vector : OPCODE_object);
  return true;
}

static void emit_primitive(Assembler *assembler, const Node *node) {
  Opcode opcode = choose_opcode(node);
  if (node->is_spread) {
    add_register(assembler, node->operands.items[0]);
    add_steps(assembler, origin_steps(node->origin));
    emit(assembler, OPCODE_spread_list);
    opcode = OPCODE_primitive_gathered;
  } else if (node->operands.count > LIST_MAX) {
    emit_gather(assembler, node->operands);
    opcode = OPCODE_primitive_gathered;
  } else if (node->primitive->arguments[0] == TYPE_RECORD) {
    emit_accessor(assembler, node);
    return;
  } else if (emit_constructor(assembler, node)) {
    return;
  }
  add_register(assembler, node);
  if (opcode_descriptions[opcode].computes)
    add_arguments(assembler, node, opcode);
  else
    add_number(assembler, node->primitive->id);
  if (opcode == OPCODE_primitive) add_list(assembler, node->operands);
  add_steps(assembler, check_steps(node));
  emit(assembler, opcode);
}

// Whether `used` is a closure that is not yet made when `closure` is.
static bool comes_later(const Node *used, const Node *closure) {
  return used->op == OP_CLOSURE && used->block == closure->block && used->index >= closure->index;
}

// Consecutive closures may refer to one another. What is not there yet, and any constant, is filled
// in afterwards; nothing looks at the closure in between. Returns the end of the run.
static size_t emit_closures(Assembler *assembler, Nodes body, size_t first) {
  size_t end = first;
  for (; end < body.count && body.items[end]->op == OP_CLOSURE; end++) {
    const Node *closure = body.items[end];
    uint32_t arity = function_arity(closure->function);
    add_register(assembler, closure);
    add_number(assembler, PROCEDURE_HEADER(arity, FIRST_FREE_SLOT + closure->operands.count));
    add_number(assembler, (uintptr_t)entry_for_arity(arity));
    add_literal(assembler, LINK_ROUTINE, closure->function->index);
    add_link(assembler, LINK_ROUTINE, closure->function->index);
    add_number(assembler, closure->operands.count);
    FOR_EACH (used, closure->operands) add_register(assembler, is_static(used) ? closure : used);
    emit(assembler, OPCODE_closure);
  }
  for (size_t index = first; index < end; index++) {
    const Node *closure = body.items[index];
    FOR_EACH (used, closure->operands) {
      if (!is_static(used) && !comes_later(used, closure)) continue;
      add_register(assembler, closure);
      add_number(assembler, FIRST_FREE_SLOT + used_index);
      add_register(assembler, used);
      emit(assembler, OPCODE_set_free);
    }
  }
  return end;
}

void emit_operations(Assembler *assembler, Nodes body) {
  for (size_t index = 0; index < body.count; index++) {
    const Node *node = body.items[index];
    switch (node->op) {
    case OP_CLOSURE: index = emit_closures(assembler, body, index) - 1; break;
    case OP_FREE:
      add_register(assembler, node);
      add_register(assembler, node->operands.items[0]);
      add_number(assembler, FIRST_FREE_SLOT + node->slot);
      emit(assembler, OPCODE_free);
      break;
    case OP_LOAD:
    case OP_STORE:
      add_register(assembler, node->op == OP_LOAD ? node : node->operands.items[0]);
      use_global(assembler, node->global);
      add_link(assembler, LINK_GLOBAL, (uintptr_t)node->global);
      emit(assembler, node->op == OP_LOAD ? OPCODE_load : OPCODE_store);
      break;
    default: emit_primitive(assembler, node); break;
    }
  }
}
