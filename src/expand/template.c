// Each occurrence of a pattern variable in a template has a slot. A slot starts with the variable's
// match. An ellipsis steps through the lists in the slots that it drives, putting their elements in
// those slots in turn, so that by the time an occurrence is reached its slot has the right piece.
#include "expand/template.h"

#include "expand/build.h"
#include "expand/expression.h"
#include "expand/identifiers.h"
#include "runtime/data/pair.h"
#include "syntax/datum.h"
#include "syntax/diagnostic.h"

typedef enum {
  PIECE_SLOT,
  PIECE_NAME,
  PIECE_VERBATIM,
  PIECE_LIST,
  PIECE_VECTOR,
  PIECE_REPEAT, // only as an element of a list, or inside another
} PieceKind;

typedef struct Piece {
  PieceKind kind;
  union {
    size_t slot;
    Name *name;
    Syntax *verbatim;
    struct {
      ARRAY(struct Piece *) elements;
      struct Piece *tail;
    } list; // also for PIECE_VECTOR
    struct {
      struct Piece *body;
      ARRAY(size_t) slots;
    } repeat;
  };
} Piece;

typedef struct {
  Syntax *syntax;
  const PatternVariable *variable; // NULL if the syntax is an expression, from an `unsyntax`
  const Repetition *unmatched; // the innermost of its pattern's ellipses that drives nothing yet
} Occurrence;

struct Template {
  Piece *root;
  ARRAY(Occurrence) occurrences; // by slot
};

typedef struct {
  const Notation *notation;
  const PatternVariables *variables;
  Template *template;
  Arena *arena;
  size_t level;    // of `quasisyntax`, less that of `unsyntax`; 0 in any other template
  bool is_escaped; // inside (... template)
  Map open;        // the shared syntax that is being compiled, to find cycles
} Compiler;

static Piece *new_piece(const Compiler *compiler, Piece piece) {
  return arena_copy(compiler->arena, &piece, sizeof piece);
}

static bool repeats(const Compiler *compiler, const Syntax *syntax) {
  return !compiler->is_escaped && is_ellipsis(compiler->notation, syntax);
}

static const PatternVariable *find_variable(const Compiler *compiler, const Syntax *identifier) {
  if (compiler->variables) return map_get(&compiler->variables->by_name, identifier->name);
  const Binding *binding = binding_of(identifier, compiler->notation->scope);
  return binding && binding->kind == BINDING_PATTERN_VARIABLE ? binding->pattern_variable : NULL;
}

static Piece *add_slot(const Compiler *compiler, Occurrence occurrence) {
  Template *template = compiler->template;
  PUSH(compiler->arena, template->occurrences, occurrence);
  return new_piece(compiler, (Piece){PIECE_SLOT, .slot = template->occurrences.count - 1});
}

static Piece *compile_identifier(const Compiler *compiler, Syntax *identifier) {
  const PatternVariable *variable = find_variable(compiler, identifier);
  if (!variable) {
    if (repeats(compiler, identifier))
      syntax_error(identifier->position, "this ellipsis follows no template");
    return new_piece(compiler, (Piece){PIECE_NAME, .name = identifier->name});
  }
  return add_slot(compiler, (Occurrence){identifier, variable, variable->repetition});
}

// The occurrences from `first_slot` on are in `body`. Ellipses are matched from the inside out, but
// one that is outside another in the pattern waits for it: with the pattern ((a b ...) ...), the
// inner ellipsis of (((a b) ...) ...) drives b alone.
static Piece *compile_repeat(const Compiler *compiler, Piece *body, size_t first_slot,
                             const Syntax *ellipsis) {
  Occurrence *occurrences = compiler->template->occurrences.items;
  size_t end = compiler->template->occurrences.count;
  Map waiting = {0};
  for (size_t slot = first_slot; slot < end; slot++)
    for (const Repetition *inner = occurrences[slot].unmatched; inner && inner->outer;
         inner = inner->outer)
      map_put(compiler->arena, &waiting, inner->outer, &occurrences[slot]);

  Piece *piece = new_piece(compiler, (Piece){PIECE_REPEAT, .repeat.body = body});
  for (size_t slot = first_slot; slot < end; slot++) {
    const Repetition *repetition = occurrences[slot].unmatched;
    if (!repetition || map_get(&waiting, repetition)) continue;
    occurrences[slot].unmatched = repetition->outer;
    PUSH(compiler->arena, piece->repeat.slots, slot);
  }
  if (piece->repeat.slots.count == 0)
    syntax_error(ellipsis->position, "this ellipsis has no pattern variable to repeat");
  return piece;
}

static Piece *compile(Compiler *compiler, Syntax *syntax);

// Whether the syntax is a list that starts with this keyword, in a `quasisyntax`.
static bool is_quasi_form(const Compiler *compiler, const Syntax *syntax, SpecialFormId id) {
  return compiler->level > 0 && is_syntax_pair(syntax) &&
         is_keyword(syntax->first, compiler->notation->scope, id);
}

static bool is_unsyntax(const Compiler *compiler, const Syntax *syntax) {
  return is_quasi_form(compiler, syntax, FORM_unsyntax) ||
         is_quasi_form(compiler, syntax, FORM_unsyntax_splicing);
}

// Adds a piece to the list for each operand, if the element is an `unsyntax` to be evaluated.
static bool add_unsyntax(const Compiler *compiler, Piece *list, Syntax *element) {
  Syntaxes operands;
  if (compiler->level != 1 || !is_unsyntax(compiler, element) ||
      !syntax_elements(compiler->notation->scope->pool, element->rest, &operands))
    return false;
  FOR_EACH (operand, operands) {
    Piece *piece = add_slot(compiler, (Occurrence){.syntax = operand});
    if (is_quasi_form(compiler, element, FORM_unsyntax_splicing)) {
      piece = new_piece(compiler, (Piece){PIECE_REPEAT, .repeat.body = piece});
      PUSH(compiler->arena, piece->repeat.slots, piece->repeat.body->slot);
    }
    PUSH(compiler->arena, list->list.elements, piece);
  }
  return true;
}

static Piece *compile_elements(Compiler *compiler, PieceKind kind, Syntax *list) {
  Piece *piece = new_piece(compiler, (Piece){.kind = kind});
  while (is_syntax_pair(list)) {
    size_t first_slot = compiler->template->occurrences.count;
    Piece *element =
        add_unsyntax(compiler, piece, list->first) ? NULL : compile(compiler, list->first);
    for (list = list->rest; element && is_syntax_pair(list) && repeats(compiler, list->first);
         list = list->rest)
      element = compile_repeat(compiler, element, first_slot, list->first);
    if (element) PUSH(compiler->arena, piece->list.elements, element);
    if (list->is_shared || (kind == PIECE_LIST && is_unsyntax(compiler, list))) break;
  }
  piece->list.tail = compile(compiler, list);
  return piece;
}

static Piece *compile_at_level(Compiler *compiler, Syntax *syntax, size_t level) {
  if (level == 0) {
    if (!is_quasi_form(compiler, syntax, FORM_unsyntax) || !is_syntax_pair(syntax->rest) ||
        !is_syntax_nil(syntax->rest->rest))
      syntax_error(syntax->position, "this must be an element of a list or vector");
    return add_slot(compiler, (Occurrence){.syntax = syntax->rest->first});
  }
  size_t outer = compiler->level;
  compiler->level = level;
  Piece *piece = compile_elements(compiler, PIECE_LIST, syntax);
  compiler->level = outer;
  return piece;
}

static Piece *compile_compound(Compiler *compiler, Syntax *syntax) {
  if (syntax->kind == SYNTAX_VECTOR)
    return compile_elements(compiler, PIECE_VECTOR, syntax->elements);
  if (is_unsyntax(compiler, syntax)) return compile_at_level(compiler, syntax, compiler->level - 1);
  if (is_quasi_form(compiler, syntax, FORM_expand_quasisyntax))
    return compile_at_level(compiler, syntax, compiler->level + 1);
  if (!repeats(compiler, syntax->first)) return compile_elements(compiler, PIECE_LIST, syntax);
  if (!is_syntax_pair(syntax->rest) || !is_syntax_nil(syntax->rest->rest))
    syntax_error(syntax->position, "an escaped template is written (... template)");
  compiler->is_escaped = true;
  Piece *piece = compile(compiler, syntax->rest->first);
  compiler->is_escaped = false;
  return piece;
}

static Piece *compile(Compiler *compiler, Syntax *syntax) {
  Expander *expander = compiler->notation->scope->expander;
  spend_work(expander, (size_t)4 * WORK_TO_MAKE, syntax->position);
  if (is_identifier(syntax)) return compile_identifier(compiler, syntax);
  Piece *verbatim = new_piece(compiler, (Piece){PIECE_VERBATIM, .verbatim = syntax});
  if (!is_syntax_pair(syntax) && syntax->kind != SYNTAX_VECTOR) return verbatim;

  // What is circular can only be a literal, which needs neither filling in nor renaming.
  bool *found_cycle = map_get(&compiler->open, syntax);
  if (found_cycle) {
    *found_cycle = true;
    return verbatim;
  }
  bool is_circular = false;
  if (syntax->is_shared) map_put(compiler->arena, &compiler->open, syntax, &is_circular);
  enter_form(expander, syntax->position);
  Piece *piece = compile_compound(compiler, syntax);
  leave_form(expander);
  if (syntax->is_shared) map_put(compiler->arena, &compiler->open, syntax, NULL);
  return is_circular ? verbatim : piece;
}

static Template *compile_whole(Compiler compiler, Syntax *syntax) {
  compiler.arena = compiler.notation->scope->pool->arena;
  Template *template = compiler.template = NEW(compiler.arena, Template);
  template->root = compile(&compiler, syntax);
  FOR_EACH (occurrence, template->occurrences)
    if (occurrence.unmatched)
      syntax_error(occurrence.syntax->position,
                   "the pattern variable %s needs as many ellipses as in its pattern",
                   name_text(occurrence.syntax->name));
  return template;
}

Template *compile_template(const Notation *notation, Syntax *syntax,
                           const PatternVariables *variables) {
  return compile_whole((Compiler){.notation = notation, .variables = variables}, syntax);
}

Template *compile_syntax_template(Syntax *syntax, Scope *scope, bool is_quasi) {
  return compile_whole((Compiler){.notation = &(Notation){.scope = scope}, .level = is_quasi},
                       syntax);
}

typedef struct {
  SyntaxOrigin origin;
  Expander *expander;
  Mark *mark;
  Syntax **slots;
} Builder;

static Syntax *build(const Builder *builder, const Piece *piece);

// Appends the elements that a piece of a list stands for.
static Syntax **build_elements(const Builder *builder, const Piece *piece, Syntax **end) {
  spend_work(builder->expander, WORK_TO_MAKE, builder->origin.position);
  if (piece->kind != PIECE_REPEAT)
    return append_syntax(builder->origin, end, build(builder, piece));

  size_t width = piece->repeat.slots.count;
  struct {
    Syntax **slot, *whole, *rest;
  } *columns = arena_allocate(builder->origin.pool->arena, width * sizeof *columns);
  for (size_t index = 0; index < width; index++) {
    columns[index].slot = &builder->slots[piece->repeat.slots.items[index]];
    columns[index].whole = columns[index].rest = *columns[index].slot;
  }
  for (;;) {
    size_t ended = 0;
    for (size_t index = 0; index < width; index++) ended += is_syntax_nil(columns[index].rest);
    if (ended == width) break;
    if (ended > 0)
      syntax_error(builder->origin.position,
                   "the macro repeats parts of this form together, but their numbers differ");
    for (size_t index = 0; index < width; index++) {
      *columns[index].slot = columns[index].rest->first;
      columns[index].rest = columns[index].rest->rest;
    }
    end = build_elements(builder, piece->repeat.body, end);
  }
  for (size_t index = 0; index < width; index++) *columns[index].slot = columns[index].whole;
  return end;
}

// Whether the list is (element ... variable ...), which can end in the variable's own list. A macro
// that recurs down its operands then takes no memory to pass them on.
static bool ends_in_match(const Piece *list) {
  if (list->list.elements.count < 2) return false;
  const Piece *last = LAST(list->list.elements);
  const Piece *tail = list->list.tail;
  return last->kind == PIECE_REPEAT && last->repeat.body->kind == PIECE_SLOT &&
         tail->kind == PIECE_VERBATIM && is_syntax_nil(tail->verbatim);
}

static Syntax *build_list(const Builder *builder, const Piece *piece) {
  bool shares_tail = ends_in_match(piece);
  Syntax *list = NULL;
  Syntax **end = &list;
  for (size_t index = 0; index + shares_tail < piece->list.elements.count; index++)
    end = build_elements(builder, piece->list.elements.items[index], end);
  *end = build(builder, shares_tail ? LAST(piece->list.elements)->repeat.body : piece->list.tail);
  return list;
}

static Syntax *build(const Builder *builder, const Piece *piece) {
  SyntaxOrigin origin = builder->origin;
  if (piece->kind == PIECE_SLOT) return builder->slots[piece->slot];
  spend_work(builder->expander, WORK_TO_MAKE, origin.position);
  switch (piece->kind) {
  case PIECE_NAME: return syntax_identifier(origin, alias_of(piece->name, builder->mark));
  case PIECE_LIST: return build_list(builder, piece);
  case PIECE_VECTOR: return syntax_vector(origin, build_list(builder, piece));
  default: break;
  }
  // What is circular must stay the same object.
  if (is_syntax_pair(piece->verbatim) || piece->verbatim->kind == SYNTAX_VECTOR)
    return piece->verbatim;
  Syntax *atom = arena_copy(origin.pool->arena, piece->verbatim, sizeof *atom);
  atom->position = origin.position;
  return atom;
}

Syntax *instantiate_template(const Template *template, Syntax *const *matches, const Syntax *use,
                             Scope *scope, Mark *mark) {
  size_t count = template->occurrences.count;
  Builder builder = {origin_of(use, scope), scope->expander, mark,
                     NEW_ARRAY(scope->pool->arena, Syntax *, count)};
  for (size_t slot = 0; slot < count; slot++)
    builder.slots[slot] = matches[template->occurrences.items[slot].variable->index];
  return build(&builder, template->root);
}

static value piece_to_datum(const Piece *piece, Scope *scope) {
  switch (piece->kind) {
  case PIECE_SLOT: return make_index(piece->slot);
  case PIECE_NAME: return template_name_to_datum(piece->name, scope);
  case PIECE_VERBATIM: return TAGGED("constant", syntax_to_datum(scope->pool, piece->verbatim));
  case PIECE_REPEAT: {
    value slots = NIL;
    FOR_EACH (slot, piece->repeat.slots) slots = cons(make_index(slot), slots);
    return TAGGED("repeat", piece_to_datum(piece->repeat.body, scope), slots);
  }
  default: break;
  }
  value list = piece_to_datum(piece->list.tail, scope);
  for (size_t index = piece->list.elements.count; index-- > 0;)
    list = cons(piece_to_datum(piece->list.elements.items[index], scope), list);
  return piece->kind == PIECE_LIST ? list : TAGGED("vector", list);
}

value template_to_datum(const Template *template, Scope *scope) {
  return piece_to_datum(template->root, scope);
}

Expressions expand_template_slots(const Template *template, SyntaxOrigin origin, Scope *scope) {
  Expressions slots = {0};
  FOR_EACH (occurrence, template->occurrences) {
    const PatternVariable *variable = occurrence.variable;
    PUSH(origin.pool->arena, slots,
         variable
             ? core_primitive_call(origin, PRIMITIVE_vector_ref,
                                   EXPRESSIONS(origin, core_reference(origin, variable->matches),
                                               core_constant(origin, make_index(variable->index))))
             : expand_expression(occurrence.syntax, scope));
  }
  return slots;
}
