#include "syntax/datum.h"

#include "runtime/control/failure.h"
#include "runtime/data/pair.h"
#include "runtime/data/vector.h"
#include "runtime/ports/printer.h"
#include "syntax/diagnostic.h"

// Nothing here polls, so objects stay where they are and their addresses can be keys.

static Syntax *import_part(Importer *importer, value datum, Position position, size_t depth);

static Syntax *remember(Importer *importer, value datum, Syntax *syntax) {
  if (!importer->is_tree) map_put(importer->origin.pool->arena, &importer->seen, datum, syntax);
  return syntax;
}

static Syntax *import_vector(Importer *importer, value datum, SyntaxOrigin origin, size_t depth) {
  Syntax *vector = remember(importer, datum, syntax_vector(origin, NULL));
  Syntax **end = &vector->elements;
  for (size_t index = 0; index < vector_count(datum); index++) {
    value element = vector_slots(datum)[index];
    end = append_syntax(origin, end, import_part(importer, element, origin.position, depth + 1));
  }
  *end = syntax_nil(origin);
  return vector;
}

// NULL for a pair that has not been met before.
static Syntax *import_end(Importer *importer, value *datum, SyntaxOrigin *origin, size_t depth) {
  Syntax *known =
      importer->intercept ? importer->intercept(importer, datum, &origin->position) : NULL;
  if (known) return known;
  if (is_symbol(*datum)) return syntax_identifier(*origin, name_of_symbol(*datum));
  if (is_null(*datum)) return syntax_nil(*origin);
  if (!is_pair(*datum) && !is_vector(*datum)) return syntax_constant(*origin, *datum);
  known = map_get(&importer->seen, *datum);
  if (known) {
    known->is_shared = true;
    return known;
  }
  check_nesting(depth, origin->position);
  return is_vector(*datum) ? import_vector(importer, *datum, *origin, depth) : NULL;
}

static Syntax *import_part(Importer *importer, value datum, Position position, size_t depth) {
  SyntaxOrigin origin = {importer->origin.pool, position};
  Syntax *result = NULL;
  for (Syntax **end = &result;; end = &(*end)->rest, datum = cdr(datum)) {
    *end = import_end(importer, &datum, &origin, depth);
    if (*end) return result;
    *end = remember(importer, datum, syntax_pair(origin, NULL, NULL));
    (*end)->first = import_part(importer, car(datum), origin.position, depth + 1);
  }
}

Syntax *datum_to_syntax(Importer *importer, value datum) {
  return import_part(importer, datum, importer->origin.position, 1);
}

static value export_part(Exporter *exporter, Syntax *syntax, size_t depth);

static value export_vector(Exporter *exporter, Syntax *syntax, size_t depth) {
  size_t count = 0;
  syntax_tail(syntax->elements, &count);
  SyntaxOrigin origin = {exporter->pool, syntax->position};
  value vector = checked_result(origin, smelt_make_vector(make_index(count), FALSE));
  map_put(exporter->pool->arena, &exporter->made, syntax, vector);
  Syntax *rest = syntax->elements;
  for (size_t index = 0; index < count; index++, rest = rest->rest)
    vector_set(vector, make_index(index), export_part(exporter, rest->first, depth + 1));
  return vector;
}

// A macro can put one list in many places without marking it, so the first pair of every list is
// remembered too. Otherwise n steps of doubling would make a datum of size 2^n.
static value export_list(Exporter *exporter, Syntax *syntax, size_t depth) {
  value list = NIL;
  for (value *end = &list;; end = &pair_slots(*end)[1], syntax = syntax->rest) {
    if (!is_syntax_pair(syntax) || (syntax->is_shared && map_get(&exporter->made, syntax))) {
      *end = export_part(exporter, syntax, depth + 1);
      return list;
    }
    smelt_keep_slack();
    *end = cons(FALSE, NIL);
    if (exporter->note_pair) exporter->note_pair(syntax, *end, exporter->context);
    if (end == &list || syntax->is_shared)
      map_put(exporter->pool->arena, &exporter->made, syntax, *end);
    pair_slots(*end)[0] = export_part(exporter, syntax->first, depth + 1);
  }
}

static value export_part(Exporter *exporter, Syntax *syntax, size_t depth) {
  if (is_identifier(syntax)) return exporter->export_identifier(syntax, exporter->context);
  if (is_syntax_nil(syntax)) return NIL;
  if (syntax->kind == SYNTAX_CONSTANT) return *syntax->constant;
  value made = map_get(&exporter->made, syntax);
  if (made) return made;
  check_nesting(depth, syntax->position);
  return is_syntax_pair(syntax) ? export_list(exporter, syntax, depth)
                                : export_vector(exporter, syntax, depth);
}

value export_syntax(Exporter *exporter, Syntax *syntax) { return export_part(exporter, syntax, 1); }

value export_as_symbol(Syntax *identifier, void *context __attribute__((unused))) {
  return identifier->name->symbol;
}

value syntax_to_datum(Pool *pool, Syntax *syntax) {
  return export_syntax(&(Exporter){.pool = pool, .export_identifier = export_as_symbol}, syntax);
}

static const char *describe(Pool *pool, value datum, PrintStyle style) {
  return adopt_text(pool, smelt_print_to_c(datum, style));
}

const char *describe_syntax(Pool *pool, Syntax *syntax) {
  return describe(pool, syntax_to_datum(pool, syntax), PRINT_WRITE_SHARED);
}

const char *describe_condition(Pool *pool, value condition) {
  if (!is_condition(condition))
    return arena_format(pool->arena, "uncaught exception: %s",
                        describe(pool, condition, PRINT_WRITE));
  const char *message = describe(pool, object_slots(condition)[CONDITION_MESSAGE], PRINT_DISPLAY);
  value irritants = object_slots(condition)[CONDITION_IRRITANTS];
  for (int64_t count = smelt_proper_length(irritants); count > 0; count--) {
    const char *irritant = describe(pool, car(irritants), PRINT_WRITE_SHARED);
    message = arena_format(pool->arena, "%.*s %s", MESSAGE_BYTES_MAX, message, irritant);
    irritants = cdr(irritants);
  }
  return message;
}

void fail_with_condition(Pool *pool, Position position, value condition) {
  syntax_error(position, "%s", describe_condition(pool, condition));
}

value checked_result(SyntaxOrigin origin, value result) {
  if (result == FAILED) fail_with_condition(origin.pool, origin.position, smelt_take_failure());
  return result;
}
