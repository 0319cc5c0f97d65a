#include "optimize/explain/journal.h"

#include <string.h>

#include "runtime/data/record.h"
#include "runtime/text/symbol.h"
#include "syntax/source.h"

static bool belongs_to_record(const Node *node) {
  return is_primitive(node, PRIMITIVE_smelt_record) || is_primitive(node, PRIMITIVE_is_record) ||
         (node->primitive && node->primitive->arguments[0] == TYPE_RECORD);
}

const Origin *user_origin(const Node *node) {
  const Origin *origin = node->origin;
  if (origin && origin->caller && belongs_to_record(node)) origin = origin->caller;
  while (origin && !is_users(origin->position)) origin = origin->caller;
  return origin;
}

// A library's procedure that has become part of its one caller has no call among its origins.
static Position find_position(const Journal *journal, const Origin *origin, bool must_be_certain) {
  Position position = user_position(origin);
  if (position.offset || !origin) return position;
  while (origin->caller) origin = origin->caller;
  const Spot *spot = spot_at(&journal->outline, origin);
  return spot && !(must_be_certain && spot->home->has_several_uses) ? spot->home->used_at
                                                                    : position;
}

Position written_at(const Journal *journal, const Node *node) {
  return find_position(journal, user_origin(node) ? user_origin(node) : node->origin, true);
}

Position blamed_position(const Journal *journal, const Node *node) {
  return find_position(journal, user_origin(node) ? user_origin(node) : node->origin, false);
}

bool is_written_by_user(const Node *node) {
  return node->origin && is_users(node->origin->position);
}

// A jump that was a call says the most.
const Origin *loop_origin(const Journal *journal, const Loop *loop) {
  FOR_EACH (latch, loop->latches) {
    const Spot *spot = spot_at(&journal->outline, latch->exit->origin);
    if (spot && spot->callee && spot->callee->is_recursive) return latch->exit->origin;
  }
  return loop->latches.items[0]->exit->origin;
}

Position loop_position(const Journal *journal, const Loop *loop) {
  const Origin *back = loop_origin(journal, loop);
  const Spot *spot = spot_at(&journal->outline, back);
  const Procedure *procedure = !spot ? NULL
                               : spot->callee && !spot->is_awaited && spot->callee->is_recursive
                                   ? spot->callee
                                   : spot->home;
  return procedure && is_users(procedure->position) ? procedure->position
                                                    : find_position(journal, back, true);
}

const char *position_text(Journal *journal, Position position, Position from) {
  Place place = position_place(position);
  const char *file = position_place(from).file;
  if (!place.file) return "a place in Smelt's libraries";
  return file && strcmp(file, place.file) == 0
             ? SAY(journal, "%u:%u", place.line, place.column)
             : SAY(journal, "%s:%u:%u", place.file, place.line, place.column);
}

const char *form_text(Journal *journal, Position position, const char *otherwise) {
  const Source *source = position_source(position);
  if (!source) return otherwise;
  const char *end = source->text + source->length;
  const char *start = source->text + (position.offset - source->start.offset);
  if (start == end || *start++ != '(') return otherwise;
  const char *after = start;
  while (after < end && !strchr("()\";'`,|# \t\r\n\f", *after)) after++;
  return after > start ? SAY(journal, "`%.*s`", (int)(after - start), start) : otherwise;
}

static const char *node_name(Journal *journal, const Node *node, Position position) {
  const Function *clause = is_primitive(node, PRIMITIVE_smelt_case_lambda) && node->operands.count
                               ? known_function(node->operands.items[0])
                               : NULL;
  if (clause && clause->name != FALSE) return name_in_quotes(journal, clause->name);
  if (node->op == OP_LOAD && node->global->name != FALSE)
    return name_in_quotes(journal, node->global->name);
  if (node->op == OP_CLOSURE) return "the closure";
  return form_text(journal, position, node->op == OP_CALL ? "the call" : "the expression");
}

const char *node_text(Journal *journal, const Node *node, Position from) {
  Position position = blamed_position(journal, node);
  if (!position.offset) return "code in Smelt's libraries";
  return SAY(journal, "%s at %s", node_name(journal, node, position),
             position_text(journal, position, from));
}

const char *object_text(Journal *journal, const Node *node) {
  if (node->op == OP_CLOSURE) return "a closure";
  if (node->op == OP_CALL) return "new objects";
  switch (node->primitive->id) {
  case PRIMITIVE_make_box: return "a box for an assigned variable";
  case PRIMITIVE_smelt_values: return "an object for multiple values";
  case PRIMITIVE_pack_older: return "a pair for each seven characters";
  case PRIMITIVE_smelt_append:
  case PRIMITIVE_smelt_list_copy: return "a list";
  case PRIMITIVE_smelt_record:
    return SAY(
        journal, "a record of type %s",
        name_in_quotes(journal, object_slots(node->operands.items[0]->constant)[RECORD_TYPE_NAME]));
  default:
    return node->primitive->result == TYPE_ANY
               ? "an object"
               : type_descriptions[node->primitive->result].description;
  }
}

const char *name_in_quotes(Journal *journal, value name) {
  return SAY(journal, "`%s`", smelt_symbol_name(name).bytes);
}

const char *procedure_text(Journal *journal, const Procedure *procedure, Position from) {
  if (!is_users(procedure->position)) procedure = outermost(procedure);
  if (procedure->name != FALSE) return name_in_quotes(journal, procedure->name);
  return is_users(procedure->position)
             ? SAY(journal, "the lambda at %s", position_text(journal, procedure->position, from))
             : "a library's lambda";
}

void add_phrase(Journal *journal, Phrases *phrases, const char *phrase) {
  FOR_EACH (other, *phrases)
    if (strcmp(other, phrase) == 0) return;
  PUSH(journal->arena, *phrases, phrase);
}

const char *join_phrases(Journal *journal, Phrases phrases) {
  enum { SHOWN_MAX = 6 };
  size_t last = phrases.count - 1 < SHOWN_MAX ? phrases.count - 1 : SHOWN_MAX;
  const char *text = phrases.items[0];
  for (size_t index = 1; index < last; index++)
    text = SAY(journal, "%s, %s", text, phrases.items[index]);
  if (last + 1 < phrases.count) return SAY(journal, "%s and %zu more", text, phrases.count - last);
  return last ? SAY(journal, "%s and %s", text, phrases.items[last]) : text;
}
