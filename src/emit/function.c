// A function as C. runtime/control/unwind.h shows the shape of the result.
#include <limits.h>
#include <string.h>

#include "emit/emitter.h"
#include "ir/graph.h"
#include "runtime/control/procedure.h"

const char *function_name(Emitter *emitter, const Function *function) {
  return emitter->names[function->index].text;
}

const char *arity_text(Emitter *emitter, const Function *function) {
  uint32_t arity = function_arity(function);
  return arena_format(emitter->arena, "%s%u", arity & ARITY_REST ? "ARITY_REST + " : "",
                      arity % ARITY_REST);
}

static bool needs_adapter(const Function *function) {
  bool differs = !function->self || function->returns != AS_VALUE ||
                 function->entry->parameters.count > REGISTER_ARGUMENTS;
  FOR_EACH (parameter, function->entry->parameters)
    differs |= parameter->representation != AS_VALUE;
  return differs && function->escapes;
}

const char *entry_name(Emitter *emitter, const Function *function) {
  return arena_format(emitter->arena, "%s%s", function_name(emitter, function),
                      needs_adapter(function) ? "_entry" : "");
}

void note_procedure(Emitter *emitter, const Function *function) {
  if (map_get(&emitter->is_named, function) || function->name == FALSE) return;
  map_put(emitter->arena, &emitter->is_named, function, emitter);
  PUSH(emitter->arena, emitter->named, function);
}

// `writer` gives the parameters names; without one this is for a prototype.
static void print_signature(FILE *output, const char *name, const Function *function,
                            Writer *writer) {
  fprintf(output, "%s %s(", c_type(function->returns), name);
  const char *separator = function->self ? ", " : "";
  if (function->self) fputs("value self", output);
  FOR_EACH (parameter, function->entry->parameters) {
    fprintf(output, "%s%s", separator, c_type(parameter->representation));
    if (writer) fprintf(output, " %s", variable_name(writer, parameter));
    separator = ", ";
  }
  fputs(*separator ? ")" : "void)", output);
}

static void print_adapter_signature(Emitter *emitter, FILE *output, const Function *function) {
  fprintf(output, "value %s(value self", entry_name(emitter, function));
  for (size_t index = 0; index < function->entry->parameters.count && index < REGISTER_ARGUMENTS;
       index++)
    fprintf(output, ", value argument_%zu", index);
  fputc(')', output);
}

void print_prototypes(Emitter *emitter, FILE *output, const Function *function) {
  print_signature(output, function_name(emitter, function), function, NULL);
  fputs(";\n", output);
  if (!needs_adapter(function)) return;
  print_adapter_signature(emitter, output, function);
  fputs(";\n", output);
}

// The body of an adapter, or of the function through which the driver resumes, which passes
// nothing.
static void print_forwarding(Writer *writer, bool is_resuming) {
  const Function *function = writer->function;
  const char *list = !function->self ? "" : is_resuming ? "0" : "self";
  FOR_EACH (parameter, function->entry->parameters) {
    const char *argument = parameter_index < REGISTER_ARGUMENTS
                               ? TEXT(writer, "argument_%zu", parameter_index)
                               : TEXT(writer, "smelt.arguments[%zu]", parameter_index);
    list = TEXT(writer, "%s%s%s", list, *list ? ", " : "",
                is_resuming ? "0" : convert(writer, argument, AS_VALUE, parameter->representation));
  }
  const char *call = TEXT(writer, "%s(%s)", function_name(writer->emitter, function), list);
  fprintf(writer->output, " { return %s; }\n", convert(writer, call, function->returns, AS_VALUE));
}

static void print_variables(Writer *writer) {
  enum { LINE_WIDTH = 90 };
  for (Representation representation = AS_VALUE; representation <= AS_DOUBLE; representation++) {
    int column = 0;
    FOR_EACH (node, writer->nodes) {
      bool is_declared = node->op == OP_SELF ||
                         (node->op == OP_PARAMETER && node->block == writer->function->entry);
      bool has_value = node->op == OP_PARAMETER || (node->op < OP_JUMP && node->uses);
      if (is_declared || !has_value || kept_place(writer, node) ||
          node->representation != representation)
        continue;
      if (column > LINE_WIDTH) {
        fputs(";\n", writer->output);
        column = 0;
      }
      column += column ? fprintf(writer->output, ", ")
                       : fprintf(writer->output, "  %s ", c_type(representation));
      column += fprintf(writer->output, "%s", variable_name(writer, node));
    }
    if (column) fputs(";\n", writer->output);
  }
  if (writer->kept_count) LINE(writer, "value kept[%u] = {0};", writer->kept_count);
  if (writer->rejects || writer->raises || writer->suspends) LINE(writer, "Header exit_label;");
  if (writer->rejects || writer->suspends) LINE(writer, "value exit_value;");
  if (writer->suspends) LINE(writer, "value *frame;");
}

static void print_shared_exit(Writer *writer, const char *label, const char *call) {
  fprintf(writer->output, "%s:\n", label);
  if (writer->function->returns == AS_VALUE)
    LINE(writer, "return %s;", call);
  else
    LINE(writer, "return %s, 0;", call);
}

// A site's number counts from the function's first, until it is used here.
static void print_shared_exits(Writer *writer) {
  if (writer->table.label)
    PUSH(writer->emitter->arena, writer->emitter->number_tables, writer->table);
  if (writer->suspends)
    print_shared_exit(writer, "suspend",
                      TEXT(writer, "smelt_suspend(exit_label + SITE_BITS(%s), exit_value)",
                           first_site_text(writer)));
  if (writer->rejects)
    print_shared_exit(
        writer, "reject",
        TEXT(writer, "smelt_reject_at(exit_label + %s, exit_value)", first_site_text(writer)));
  if (writer->raises)
    print_shared_exit(writer, "raise",
                      TEXT(writer, "smelt_raise_at(exit_label + %s)", first_site_text(writer)));
}

// Saving n values at each of n calls, as a long list of computed elements needs, would take code in
// proportion to n squared. Where that threatens, the long-lived values go in an array that one call
// saves.
static void choose_kept(Writer *writer) {
  enum { SAVES_MAX = 3000, LONG_LIVED = 16 };
  unsigned *saves = NEW_ARRAY(writer->emitter->arena, unsigned, writer->nodes.count);
  size_t total = 0;
  FOR_EACH (block, writer->function->blocks) {
    const Polls *polls = writer->emitter->polls;
    bool awaits_call =
        block->exit->op == OP_CALL && block->targets.count && call_can_suspend(polls, block->exit);
    if (!awaits_call && !polls[writer->function->index].ends_run[block->index]) continue;
    Nodes live = writer->live[block->targets.items[0]->index];
    FOR_EACH (node, live) saves[node->index]++;
    total += live.count;
  }
  writer->kept_places = saves;
  writer->numbered_count = (unsigned)writer->nodes.count;
  FOR_EACH (node, writer->nodes) {
    bool is_kept = total > SAVES_MAX && saves[node->index] > LONG_LIVED &&
                   node->representation == AS_VALUE && node->op != OP_SELF &&
                   !(node->op == OP_PARAMETER && node->block == writer->function->entry) &&
                   writer->kept_count < MIXED_WORDS_MAX / 2;
    saves[node->index] = is_kept ? ++writer->kept_count : 0;
  }
}

// The C compiler takes a recursive call to be rare, and moves the way to it out of line. But a
// small recursion that makes one call at each level, and no other, is a loop, and it is the base
// case that is rare.
static const unsigned *measure_ways_to_recursion(Arena *arena, const Function *function) {
  enum { SMALL_SIZE = 250 };
  if (!function->is_recursive || function->size > SMALL_SIZE) return NULL;
  unsigned *distances = NEW_ARRAY(arena, unsigned, function->blocks.count);
  Blocks reached = {0};
  FOR_EACH (block, function->blocks) {
    bool recurs = block->exit->function == function && !block->is_cold;
    distances[block->index] = recurs ? 0 : UINT_MAX;
    if (recurs) PUSH(arena, reached, block);
    if (!recurs && block->exit->op == OP_CALL && !block->is_cold) return NULL;
  }
  if (reached.count != 1) return NULL;
  FOR_EACH (block, reached)
    FOR_EACH (predecessor, block->predecessors) {
      if (predecessor->is_cold || distances[predecessor->index] != UINT_MAX) continue;
      distances[predecessor->index] = distances[block->index] + 1;
      PUSH(arena, reached, predecessor);
    }
  return distances;
}

static void print_entry_poll(Writer *writer) {
  const Function *function = writer->function;
  Nodes saved = {0};
  if (function->self && function->self->uses) PUSH(writer->emitter->arena, saved, function->self);
  FOR_EACH (parameter, function->entry->parameters)
    if (parameter->uses) PUSH(writer->emitter->arena, saved, parameter);
  LINE(writer, "if (%sstack_is_low()) {",
       writer->emitter->polls[function->index].checks_heap ? "must_unwind() || " : "");
  LINE(writer, "if (is_resuming()) goto resume;");
  print_poll(writer, "true", NULL, saved, NULL);
  LINE(writer, ";}");
}

static void print_resuming(Writer *writer, const char *cases) {
  fputs("resume:\n", writer->output);
  LINE(writer, "frame = resumed_words();");
  LINE(writer, "switch (enter_frame() - %s) {", first_site_text(writer));
  for (const char *end; (end = strchr(cases, '\n')); cases = end + 1)
    LINE(writer, "%.*s", (int)(end - cases), cases);
  LINE(writer, "default: __builtin_unreachable();");
  LINE(writer, "}");
}

static void print_kernel(Emitter *emitter, FILE *output, Function *function) {
  Writer writer = {.emitter = emitter, .function = function, .output = output};
  PUSH(emitter->program->arena, emitter->unit.kernels, function->id);
  number_nodes(emitter->arena, function);
  fputc('\n', output);
  switch_output(&writer, output, function->origin);
  print_place(&writer);
  // Clang 14 gives a function with clones no symbol that another unit could call.
  const char *cloned = TEXT(&writer, "%s_cloned", function_name(emitter, function));
  fputs("static KERNEL ", output);
  print_signature(output, cloned, function, &writer);
  fputs(" {\n", output);
  print_kernel_body(&writer);
  print_place(&writer);
  fputs("}\n", output);
  print_place(&writer);
  print_signature(output, function_name(emitter, function), function, &writer);
  fprintf(output, " { return %s(", cloned);
  FOR_EACH (parameter, function->entry->parameters)
    fprintf(output, "%s%s", parameter_index ? ", " : "", variable_name(&writer, parameter));
  fputs("); }\n", output);
}

void print_function(Emitter *emitter, FILE *output, Function *function) {
  if (function->is_kernel) return print_kernel(emitter, output, function);
  const Polls *polls = &emitter->polls[function->index];
  TextStream body;
  TextStream resumes;
  Writer writer = {.emitter = emitter, .function = function, .resumes = open_text(&resumes)};
  switch_output(&writer, open_text(&body), function->origin);
  writer.nodes = number_nodes(emitter->arena, function);
  writer.to_recursion = measure_ways_to_recursion(emitter->arena, function);
  if (polls->checks_stack) {
    writer.live = find_live_nodes(emitter->arena, function, writer.nodes);
    choose_kept(&writer);
    print_entry_poll(&writer);
  }
  if (function->has_rest) print_allocation_sample(&writer); // the runtime may have made its list
  FOR_EACH (block, function->blocks) {
    if (block != function->entry) {
      set_origin(&writer, block->body.count ? block->body.items[0]->origin : block->exit->origin);
      print_place(&writer);
      fprintf(writer.output, "block_%u:%s\n", block->index, block->is_cold ? " RARELY;" : "");
    }
    print_operations(&writer, block);
    print_exit(&writer, block);
  }

  switch_output(&writer, output, function->origin);
  fputc('\n', output);
  print_place(&writer);
  if (function->runs_once && !find_loops(function)) fputs("RUNS_ONCE ", output);
  print_signature(output, function_name(emitter, function), function, &writer);
  fputs(" {\n", output);
  print_variables(&writer);
  fputs(close_text(emitter->arena, &body), output);
  const char *cases = close_text(emitter->arena, &resumes);
  switch_output(&writer, output, function->origin);
  if (polls->checks_stack) print_resuming(&writer, cases);
  print_shared_exits(&writer);
  print_place(&writer);
  fputs("}\n", output);

  if (needs_adapter(function)) {
    print_place(&writer);
    print_adapter_signature(emitter, output, function);
    print_forwarding(&writer, false);
  }
  if (polls->checks_stack) {
    print_place(&writer);
    fprintf(output, "value %s_resume(void)", function_name(emitter, function));
    print_forwarding(&writer, true);
  }
}
