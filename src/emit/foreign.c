// Foreign calls as plain calls of C. Each declares its function for itself, under a name of its own
// that the assembler maps to the real one, so that it cannot clash with a header's declaration.
#include "runtime/foreign/foreign.h"
#include "emit/emitter.h"
#include "runtime/text/symbol.h"

static const char *declare(Writer *writer, value symbol, const char *result,
                           const char *parameters) {
  const char *name = smelt_symbol_name(symbol).bytes;
  const char *alias = TEXT(writer, "foreign_%s_%u", name, writer->emitter->unit_aliases++);
  LINE(writer, "; extern %s %s(%s) __asm__(\"%s\");", result, alias, parameters, name);
  return alias;
}

static void print_address(Writer *writer, const Node *node) {
  value symbol = node->operands.items[0]->constant;
  Program *program = writer->emitter->program;
  PUSH(program->arena, *writer->emitter->imports,
       ((Import){smelt_symbol_name(symbol).bytes, user_position(node->origin)}));
  const char *alias = declare(writer, symbol, "void", "void");
  // The symbol must be missed by the linker even if the optimizer has removed its calls.
  LINE(writer, "__asm__ volatile(\"\" : : \"r\"(%s));", alias);
  if (node->uses)
    LINE(writer, "%s = make_index((uintptr_t)%s);", variable_name(writer, node), alias);
}

static void print_foreign_call(Writer *writer, const Node *node) {
  const Signature *signature = signature_of(node->operands.items[CALL_SIGNATURE]->constant);
  const char *parameters = "", *arguments = "";
  for (size_t index = 0; index < signature->count; index++) {
    ForeignType type = signature->parameters[index];
    const Node *argument = node->operands.items[CALL_ARGUMENTS + index];
    const char *c_name = smelt_foreign_types[type].c_name, *comma = index ? ", " : "";
    if (signature->fixed == NOT_VARIADIC || index < signature->fixed)
      parameters = TEXT(writer, "%s%s%s%s", parameters, comma, c_name,
                        index + 1 == signature->fixed ? ", ..." : "");
    arguments = TEXT(writer, "%s%s(%s)%s", arguments, comma, c_name,
                     is_floating_type(type) ? operand_text(writer, argument, AS_DOUBLE)
                                            : TEXT(writer, "foreign_word(%d, %s)", type,
                                                   operand_text(writer, argument, AS_VALUE)));
  }
  if (!*parameters) parameters = "void";

  const Node *name = node->operands.items[CALL_NAME];
  const char *result_type = smelt_foreign_types[signature->result].c_name;
  const char *function =
      name->op == OP_CONSTANT && name->constant != FALSE
          ? declare(writer, name->constant, result_type, parameters)
          : TEXT(writer, "((%s (*)(%s))index_value(%s))", result_type, parameters,
                 operand_text(writer, node->operands.items[CALL_ADDRESS], AS_VALUE));
  const char *variable = variable_name(writer, node);
  if (!node->uses || signature->result == FOREIGN_VOID) {
    LINE(writer, "KEEPING_ERRNO(%s(%s));", function, arguments);
    if (node->uses) LINE(writer, "%s = UNSPECIFIED;", variable);
    return;
  }
  const char *result = is_floating_type(signature->result)
                           ? convert(writer, "result", AS_DOUBLE, node->representation)
                           : TEXT(writer, "foreign_value(%d, (uint64_t)result)", signature->result);
  LINE(writer, "{ %s result; KEEPING_ERRNO(result = %s(%s)); %s = %s; }", result_type, function,
       arguments, variable, result);
  if (signature->result == FOREIGN_STRING)
    print_raise(writer, TEXT(writer, "UNLIKELY(%s == FAILED)", variable), node->origin);
}

bool print_foreign(Writer *writer, const Node *node) {
  if (is_primitive(node, PRIMITIVE_smelt_make_callback)) writer->emitter->makes_callbacks = true;
  if (!node->operands.count || node->operands.items[0]->op != OP_CONSTANT) return false;
  switch (node->primitive->id) {
  case PRIMITIVE_smelt_foreign_address: print_address(writer, node); return true;
  case PRIMITIVE_smelt_foreign_call:
  case PRIMITIVE_foreign_call_for_fixnum:
  case PRIMITIVE_foreign_call_for_integer:
  case PRIMITIVE_foreign_call_for_flonum: print_foreign_call(writer, node); return true;
  default: return false;
  }
}
