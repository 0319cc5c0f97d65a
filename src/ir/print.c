#include <stdlib.h>
#include <string.h>

#include "ir/text.h"
#include "runtime/data/record.h"
#include "runtime/ports/printer.h"
#include "runtime/text/symbol.h"

const char *const op_names[] = {
    [OP_CLOSURE] = "closure",
    [OP_FREE] = "free",
    [OP_LOAD] = "load",
    [OP_STORE] = "store",
    [OP_COPY] = "copy",
    [OP_JUMP] = "jump",
    [OP_BRANCH] = "branch",
    [OP_SWITCH] = "switch",
    [OP_CALL] = "call",
    [OP_RETURN] = "return",
    [OP_UNREACHABLE] = "unreachable",
};

const NamedConstant named_constants[] = {
    {"unspecified", UNSPECIFIED}, {"undefined", UNDEFINED}, {"eof", EOF_OBJECT}, {NULL, NULL}};

static void print_name(FILE *output, const char *prefix, value name, const char *fallback,
                       unsigned id) {
  const char *text = name == FALSE ? fallback : smelt_symbol_name(name).bytes;
  // Names are only for people, so one that would need quoting, or read as a number, is left out.
  static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!$%&*/<=>?^_~"
                              "0123456789+-.";
  if (text[strspn(text, plain)] || strchr("0123456789+-.", text[0])) text = fallback;
  fprintf(output, "%s%s.%u", prefix, text, id);
}

static void print_function_name(FILE *output, const Function *function) {
  print_name(output, " ", function->name, function->runs_once ? "top" : "lambda", function->id);
}

static void print_datum(FILE *output, const char *prefix, value datum) {
  char *text = smelt_print_to_c(datum, PRINT_WRITE);
  fprintf(output, "%s%s", prefix, text);
  free(text);
}

static void print_constant(FILE *output, value constant) {
  for (const NamedConstant *named = named_constants; named->name; named++) {
    if (named->constant != constant) continue;
    fprintf(output, " (%s)", named->name);
    return;
  }
  if (!is_object_of(constant, KIND_RECORD_TYPE)) {
    print_datum(output, " '", constant);
    return;
  }
  print_name(output, " (record-type ", object_slots(constant)[RECORD_TYPE_NAME], "type",
             record_type_number(constant));
  print_datum(output, " ", object_slots(constant)[RECORD_TYPE_FIELDS]);
  fputc(')', output);
}

static void print_operand(FILE *output, const Node *node) {
  if (node->op == OP_CONSTANT)
    print_constant(output, node->constant);
  else if (node->op == OP_FUNCTION)
    print_function_name(output, node->function);
  else
    print_name(output, " ", node->name, "v", node->id);
}

static void print_flags(FILE *output, const Node *node) {
  if (node->is_spread) fputs(" :spread", output);
  if (node->is_early) fputs(" :early", output);
  if (node->proven) fprintf(output, " :proven %u", node->proven);
  if (node->representation == AS_DOUBLE) fputs(" :double", output);
  if (node->representation == AS_WORD) fputs(" :word", output);
  if (node->representation == AS_BOOL) fputs(" :bool", output);
}

static void print_operation(FILE *output, const Node *node, bool ends_block) {
  if (node->op < OP_JUMP) {
    print_name(output, "\n    (", node->name, "v", node->id);
    fprintf(output, " %s", node->primitive ? node->primitive->name : op_names[node->op]);
  } else {
    fprintf(output, "\n    (%s%s", op_names[node->op],
            node->function    ? "-direct"
            : node->primitive ? "-primitive"
                              : "");
    if (node->primitive) fprintf(output, " %s", node->primitive->name);
  }
  if (node->function) print_function_name(output, node->function);
  if (node->op == OP_FREE) fprintf(output, " %u", node->slot);
  if (node->global) print_name(output, " @", node->global->name, "global", node->global->id);
  if (node->op == OP_JUMP) fprintf(output, " b%u", node->block->targets.items[0]->id);
  FOR_EACH (used, node->operands) print_operand(output, used);
  if (node->op > OP_JUMP)
    FOR_EACH (target, node->block->targets) fprintf(output, " b%u", target->id);
  print_flags(output, node);
  fputs(ends_block ? "))" : ")", output);
  Place place = user_place(node->origin);
  if (place.file || can_fail(node)) fputs(" ;", output);
  if (place.file) fprintf(output, " %u:%u", place.line, place.column);
  if (can_fail(node)) fputs(" checked", output);
}

static void print_block(FILE *output, const Block *block) {
  fprintf(output, "\n  (block b%u (", block->id);
  FOR_EACH (parameter, block->parameters) {
    print_name(output, parameter_index ? " " : "", parameter->name, "v", parameter->id);
    print_flags(output, parameter);
  }
  fputs(block->is_cold ? ") :cold" : ")", output);
  if (block->is_loop_head) fputs(" ; loop", output);
  FOR_EACH_NODE (node, block) print_operation(output, node, node == block->exit);
}

void print_program(FILE *output, const Program *program) {
  if (program->is_closed) fputs("(closed)\n", output);
  FOR_EACH (global, program->globals) {
    if (!global->is_assigned) continue;
    print_name(output, "(assigned @", global->name, "global", global->id);
    fputs(")\n", output);
  }
  for (size_t index = program->functions.count; index--;) {
    const Function *function = program->functions.items[index];
    fputs("(function", output);
    print_function_name(output, function);
    if (function->has_rest) fputs(" :rest", output);
    if (function->is_kernel) fputs(" :kernel", output);
    if (function->tag) fputs(" :tagged", output);
    if (function->runs_once) fputs(" :once", output);
    if (function->returns == AS_DOUBLE) fputs(" :double", output);
    if (function->returns == AS_WORD) fputs(" :word", output);
    if (function->self)
      print_name(output, " :self ", function->self->name, "v", function->self->id);
    FOR_EACH (block, function->blocks) print_block(output, block);
    fputs("\n  )\n", output);
  }
}
