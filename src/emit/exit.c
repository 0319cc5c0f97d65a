// Exits as C: gotos, calls and returns, and the polls that go with them.
#include <limits.h>
#include <string.h>

#include "emit/emitter.h"
#include "runtime/control/unwind.h"

static const Node *add_temporary(Writer *writer, Representation representation) {
  Node *node = new_node(writer->emitter->program, OP_PARAMETER, NULL);
  node->representation = representation;
  node->index = (unsigned)writer->nodes.count;
  PUSH(writer->emitter->arena, writer->nodes, node);
  return node;
}

// Which places of the array `kept` hold one of `saved`, as `smelt_copy_live_values` takes that. The
// others must stay out of the frame, or it would keep, say, the head of a stream being walked.
static const char *live_runs_text(Writer *writer, Nodes saved) {
  Arena scratch = {0};
  bool *is_saved = NEW_ARRAY(&scratch, bool, writer->kept_count + 1);
  FOR_EACH (node, saved) is_saved[kept_place(writer, node)] = true;
  ARRAY(char) runs = {0};
  unsigned place = 1;
  for (bool is_live = true; place <= writer->kept_count; is_live = !is_live) {
    unsigned first = place;
    while (place <= writer->kept_count && place - first < UCHAR_MAX && is_saved[place] == is_live)
      place++;
    PUSH(&scratch, runs, (char)(place - first));
  }
  const char *text = string_literal(writer->emitter->arena, runs.items, runs.count);
  arena_free(&scratch);
  return text;
}

void print_allocation_sample(Writer *writer) {
  if (writer->emitter->purpose == FOR_SAMPLING) LINE(writer, "SAMPLE_ALLOCATION();");
}

// `header` is the macro that makes the frame's header.
static void print_suspension(Writer *writer, const char *condition, const char *header,
                             const Origin *origin, Nodes saved, const Node *result) {
  unsigned site =
      add_site(writer, (SiteEntry){.resumed = writer->function, .steps = origin_steps(origin)});
  size_t raw_count = 0;
  FOR_EACH (node, saved) raw_count += is_raw_number(node->representation);
  writer->suspends = true;
  LINE(writer, "if (%s) {", condition);
  fprintf(writer->resumes, "case %u:\n", site);
  if (writer->kept_count)
    fprintf(writer->resumes, "  smelt_copy_values(kept, frame + %zu, %u);\n",
            FRAME_START(raw_count), writer->kept_count);
  // Boxing the result may allocate, so it comes before the frame is written past the heap pointer.
  LINE(writer, "  exit_value = %s;", result ? operand_text(writer, result, AS_VALUE) : "FALSE");
  if (result)
    fprintf(writer->resumes, "  %s = %s;\n", variable_name(writer, result),
            convert(writer, "smelt.result", AS_VALUE, result->representation));

  if (saved.count || writer->kept_count) LINE(writer, "  frame = NEW_FRAME;");
  size_t raw = 0;
  size_t slot = writer->kept_count;
  FOR_EACH (node, saved) {
    if (kept_place(writer, node)) continue;
    Representation stored = is_raw_number(node->representation) ? node->representation : AS_VALUE;
    const char *place = stored != AS_VALUE
                            ? TEXT(writer, "((%s *)frame)[%zu]", c_type(stored), ++raw)
                            : TEXT(writer, "frame[%zu]", FRAME_START(raw_count) + slot++);
    LINE(writer, "  %s = %s;", place, operand_text(writer, node, stored));
    fprintf(writer->resumes, "  %s = %s;\n", variable_name(writer, node),
            convert(writer, place, stored, node->representation));
  }
  if (writer->kept_count)
    LINE(writer, "  smelt_copy_live_values(frame + %zu, kept, %u, %s);", FRAME_START(raw_count),
         writer->kept_count, live_runs_text(writer, saved));
  check_object_size(writer, raw + 1 + slot);
  LINE(writer, "  SUSPEND(%s(%u, %zu, %zu));", header, site, raw, slot);
  fprintf(writer->resumes, "  goto site_%u;\n", site);
  print_place(writer);
  fprintf(writer->output, "site_%u:;\n", site);
  print_allocation_sample(writer); // for the frames that the stack has become
  LINE(writer, "}");
}

void print_poll(Writer *writer, const char *condition, const Origin *origin, Nodes saved,
                const Node *result) {
  print_suspension(writer, condition, "FRAME", origin, saved, result);
}

// Comes between setting the parameters of a block and going there.
static void print_edge(Writer *writer, const Block *from, const Block *target) {
  const Polls *polls = &writer->emitter->polls[writer->function->index];
  if (polls->ends_run[from->index] ||
      (is_back_edge(from, target) && polls->polls_back[from->index])) {
    const Node *retried = retried_operation(from);
    Nodes saved = {0};
    FOR_EACH (node, writer->live[target->index])
      if (node != retried) PUSH(writer->emitter->arena, saved, node);
    FOR_EACH (parameter, target->parameters)
      if (parameter->uses) PUSH(writer->emitter->arena, saved, parameter);
    print_poll(writer, "must_unwind()", from->exit->origin, saved,
               retried && retried->uses ? retried : NULL);
  }
}

static void print_goto(Writer *writer, const Block *from, const Block *target) {
  print_edge(writer, from, target);
  LINE(writer, "goto block_%u;", target->index);
}

// Whether the block does nothing but go on to the switch of a defunctionalized call in a loop. Each
// jump to that gets a copy of it, which the processor can predict apart from the others: what comes
// next mostly depends on what has just run. A few cases make a chain of tests and not a table, and
// the copies of very many would take the C compiler too long.
static bool leads_to_dispatch(const Block *block) {
  enum { CASES_MIN = 5, CASES_MAX = 32, JUMPS_MAX = 6 };
  for (unsigned jumps = 0; jumps < JUMPS_MAX && !block->body.count && block->exit->op == OP_JUMP;
       jumps++)
    block = block->targets.items[0];
  return block->exit->op == OP_SWITCH && block->is_loop_head && block->body.count == 1 &&
         is_primitive(block->body.items[0], PRIMITIVE_procedure_tag) &&
         block->targets.count > CASES_MIN && block->targets.count <= CASES_MAX;
}

static void print_jump(Writer *writer, const Block *block) {
  const Block *target = block->targets.items[0];
  Nodes arguments = block->exit->operands;
  bool overlaps = false;
  FOR_EACH (argument, arguments)
    overlaps |= argument->op == OP_PARAMETER && argument->block == target &&
                argument->index < target->parameters.items[argument_index]->index;
  // The parameters are all set at once, so one that is also an argument must be read first.
  if (overlaps) LINE(writer, "{");
  FOR_EACH (parameter, target->parameters) {
    const Node *argument = arguments.items[parameter_index];
    const char *text = operand_text(writer, argument, parameter->representation);
    if (overlaps)
      LINE(writer, "  %s next_%zu = %s;", c_type(parameter->representation), parameter_index, text);
    else if (argument != parameter)
      LINE(writer, "%s = %s;", variable_name(writer, parameter), text);
  }
  if (overlaps) {
    FOR_EACH (parameter, target->parameters)
      LINE(writer, "  %s = next_%zu;", variable_name(writer, parameter), parameter_index);
    LINE(writer, "}");
  }
  if (may_allocate(writer->emitter->polls, block->exit)) print_allocation_sample(writer);
  if (block->is_cold || !block->is_in_loop || !leads_to_dispatch(target))
    return print_goto(writer, block, target);
  print_edge(writer, block, target);
  print_operations(writer, target);
  print_exit(writer, target);
}

static void print_arm(Writer *writer, const char *opening, const Block *block,
                      const Block *target) {
  if (is_back_edge(block, target)) {
    LINE(writer, "%s {", opening);
    print_goto(writer, block, target);
    LINE(writer, "}");
  } else {
    LINE(writer, "%s goto block_%u;", opening, target->index);
  }
}

static void print_branch(Writer *writer, const Block *block) {
  const Block *consequent = block->targets.items[0];
  const Block *alternative = block->targets.items[1];
  const char *test = operand_text(writer, block->exit->operands.items[0], AS_BOOL);
  const unsigned *distances = writer->to_recursion;
  if (consequent->is_cold != alternative->is_cold)
    test = TEXT(writer, "%s(%s)", consequent->is_cold ? "UNLIKELY" : "LIKELY", test);
  else if (distances && distances[consequent->index] != distances[alternative->index])
    test = TEXT(
        writer, "%s(%s)",
        distances[consequent->index] < distances[alternative->index] ? "LIKELY" : "UNLIKELY", test);
  print_arm(writer, TEXT(writer, "if (%s)", test), block, consequent);
  print_goto(writer, block, alternative);
}

// The cases are immediates of one kind. Without their tag they are dense enough for a jump table,
// and rotating it to the top sends every value of another kind to the default. If there is no other
// kind the tag is just dropped, and then a character from a string need never be given one.
static const char *key_text(Writer *writer, const Node *exit, size_t index) {
  value first_case = exit->operands.items[1]->constant;
  const char *text = operand_text(writer, exit->operands.items[index], AS_VALUE);
  if (is_fixnum(first_case)) return TEXT(writer, "SWITCH_KEY(%s, TAG_FIXNUM, TAG_BITS)", text);
  if (is_exactly(exit->operands.items[0]->type, type_of_constant(first_case).kinds) &&
      (is_char(first_case) || is_symbol(first_case)))
    return TEXT(writer, "PAYLOAD_KEY(%s)", text);
  return TEXT(writer, "SWITCH_KEY(%s, %d, PAYLOAD_SHIFT)", text, low_byte(first_case));
}

static void print_switch(Writer *writer, const Block *block) {
  LINE(writer, "switch (%s) {", key_text(writer, block->exit, 0));
  FOR_EACH (target, block->targets) {
    const char *label =
        target_index + 1 == block->exit->operands.count
            ? "default:"
            : TEXT(writer, "case %s:", key_text(writer, block->exit, target_index + 1));
    print_arm(writer, label, block, target);
  }
  LINE(writer, "}");
}

static bool applies(const Node *call) {
  return is_primitive(call, PRIMITIVE_smelt_apply) ||
         is_primitive(call, PRIMITIVE_smelt_apply_values);
}

// `trail` is the place to blame if the call cannot be made, or NULL if the caller's frame tells it.
static const char *call_text(Writer *writer, const Node *call, const char *trail) {
  const Function *callee = call->function;
  size_t count = call->operands.count - 1;
  bool is_unknown = !callee && !call->primitive;
  const char *list = "";
  if (is_unknown) print_argument_room(writer, count);
  FOR_EACH (used, call->operands) {
    if (callee && used_index == 0 && !callee->self) continue;
    Representation wanted = callee && used_index
                                ? callee->entry->parameters.items[used_index - 1]->representation
                                : AS_VALUE;
    const char *text = operand_text(writer, used, wanted);
    if (is_unknown && used_index > REGISTER_ARGUMENTS)
      LINE(writer, "smelt.arguments[%zu] = %s;", used_index - 1, text);
    else
      list = TEXT(writer, "%s%s%s", list, *list ? ", " : "", text);
  }
  if (trail && applies(call)) LINE(writer, "smelt.tail_call = %s;", trail);
  if (!is_unknown)
    return TEXT(writer, "%s(%s)",
                callee ? function_name(writer->emitter, callee) : call->primitive->function_name,
                list);
  const char *suffix = count <= REGISTER_ARGUMENTS ? TEXT(writer, "%zu", count) : "many";
  if (count > REGISTER_ARGUMENTS) LINE(writer, "smelt.argument_count = %zu;", count);
  return trail ? TEXT(writer, "tail_call_%s(&%s, %s)", suffix, trail, list)
               : TEXT(writer, "call_%s(%s)", suffix, list);
}

static Representation result_representation(const Node *call) {
  return call->function ? call->function->returns : AS_VALUE;
}

static void print_tail_call(Writer *writer, const Node *call) {
  const Polls *polls = writer->emitter->polls;
  Representation returned = result_representation(call);
  bool is_held = (call_can_suspend(polls, call) || polls[call->function->index].can_fail) &&
                 enters_library(call);
  const char *trail =
      is_held || !call->function ? trail_text(writer, origin_steps(call->origin)) : NULL;
  const char *text = call_text(writer, call, is_held ? NULL : trail);
  if (is_held) {
    const char *result = variable_name(writer, add_temporary(writer, returned));
    LINE(writer, "%s = %s;", result, text);
    LINE(writer, "if (is_unwinding()) return smelt_leave_tail_call(%s)%s;", trail,
         writer->function->returns == AS_VALUE ? "" : ", 0");
    text = result;
  }
  // Boxing a double after the call needs no frame: the driver passes results boxed.
  LINE(writer, "return %s;", convert(writer, text, returned, writer->function->returns));
}

static void print_more_results(Writer *writer, Nodes parameters) {
  for (size_t index = 1; index < parameters.count; index++) {
    const Node *parameter = parameters.items[index];
    const char *place = TEXT(writer, "smelt.more_results[%zu]", index - 1);
    if (parameter->uses)
      LINE(writer, "%s = %s;", variable_name(writer, parameter),
           convert(writer, place, AS_VALUE, parameter->representation));
    // It is a root, and must not keep garbage alive.
    if (!is_only(parameter->type, KINDS_IMMEDIATE | KINDS(FLONUM)))
      LINE(writer, "%s = FALSE;", place);
  }
}

static void print_return(Writer *writer, Nodes results) {
  for (size_t index = 1; index < results.count; index++)
    LINE(writer, "smelt.more_results[%zu] = %s;", index - 1,
         operand_text(writer, results.items[index], AS_VALUE));
  LINE(writer, "return %s;", operand_text(writer, results.items[0], writer->function->returns));
}

static void print_call(Writer *writer, const Block *block) {
  const Node *call = block->exit;
  const Polls *polls = writer->emitter->polls;
  Representation returned = result_representation(call);
  // A capture is certain to suspend. Its procedure travels in place of a result.
  bool captures = is_primitive(call, PRIMITIVE_smelt_call_with_continuation);
  const char *text = captures ? operand_text(writer, call->operands.items[0], AS_VALUE)
                              : call_text(writer, call, 0);
  const Block *target = block->targets.items[0];
  const Node *parameter = target->parameters.items[0];
  // Until the check has passed the result may be garbage, which must not be unboxed.
  const Node *result =
      returned == parameter->representation ? parameter : add_temporary(writer, returned);
  LINE(writer, "%s = %s;", variable_name(writer, result), text);
  if (captures)
    print_suspension(writer, "true", "CAPTURING_FRAME", call->origin, writer->live[target->index],
                     result);
  else if (call_can_suspend(polls, call))
    print_poll(writer, "must_unwind()", call->origin, writer->live[target->index], result);
  else if (polls[call->function->index].can_fail)
    print_raise(writer, "is_unwinding()", call->origin);
  if (returned != parameter->representation)
    LINE(writer, "%s = %s;", variable_name(writer, parameter),
         operand_text(writer, result, parameter->representation));
  print_more_results(writer, target->parameters);
  if (!call->function || may_allocate(polls, call)) print_allocation_sample(writer);
  print_goto(writer, block, target);
}

void print_exit(Writer *writer, const Block *block) {
  set_origin(writer, block->exit->origin);
  switch (block->exit->op) {
  case OP_JUMP: print_jump(writer, block); break;
  case OP_BRANCH: print_branch(writer, block); break;
  case OP_SWITCH: print_switch(writer, block); break;
  case OP_CALL:
    if (is_tail_call(block))
      print_tail_call(writer, block->exit);
    else
      print_call(writer, block);
    break;
  case OP_RETURN: print_return(writer, block->exit->operands); break;
  default: LINE(writer, "__builtin_unreachable();"); break;
  }
}
