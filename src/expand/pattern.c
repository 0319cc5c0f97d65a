#include "expand/pattern.h"

#include "expand/advice.h"
#include "expand/identifiers.h"
#include "runtime/data/equal.h"
#include "runtime/data/pair.h"
#include "syntax/diagnostic.h"

typedef enum {
  PATTERN_ANYTHING,
  PATTERN_VARIABLE,
  PATTERN_LITERAL,
  PATTERN_CONSTANT,
  PATTERN_NIL,
  PATTERN_PAIR,
  PATTERN_REPEAT, // any number of elements that match `first`, then `rest`
  PATTERN_VECTOR,
} PatternKind;

struct Pattern {
  PatternKind kind;
  union {
    size_t variable;
    struct {
      Name *name;
      const Scope *scope;
    } literal;
    value *constant;
    struct {
      Pattern *first, *rest;
      // Only for PATTERN_REPEAT: the range of variables in `first`, and the pairs in `rest`.
      size_t variables_start, variables_end, pairs_after;
    };
    Pattern *elements;
  };
};

bool is_ellipsis(const Notation *notation, const Syntax *syntax) {
  if (!is_identifier(syntax) || map_get(&notation->literals, syntax->name)) return false;
  return notation->ellipsis ? syntax->name == notation->ellipsis
                            : is_keyword(syntax, notation->scope, FORM_ellipsis);
}

void declare_literals(Notation *notation, const Form *form, Syntax *list) {
  Syntaxes literals = list_in_form(form, list, 0, MANY);
  FOR_EACH (literal, literals)
    map_put(form->scope->pool->arena, &notation->literals, identifier_in_form(form, literal)->name,
            literal);
}

typedef struct {
  const Notation *notation;
  PatternVariables *variables;
  Arena *arena;
} Compiler;

static Pattern *compile(const Compiler *compiler, Syntax *syntax, const Repetition *repetition);

static Pattern compile_identifier(const Compiler *compiler, const Syntax *identifier,
                                  const Repetition *repetition) {
  const Notation *notation = compiler->notation;
  if (map_get(&notation->literals, identifier->name))
    return (Pattern){PATTERN_LITERAL, .literal = {identifier->name, notation->scope}};
  if (is_ellipsis(notation, identifier))
    syntax_error(identifier->position, "this ellipsis follows no pattern");
  if (is_keyword(identifier, notation->scope, FORM_underscore))
    return (Pattern){.kind = PATTERN_ANYTHING};
  if (map_get(&compiler->variables->by_name, identifier->name))
    syntax_error(identifier->position, "the pattern variable %s appears twice%s",
                 name_text(identifier->name), advise_on_keyword(identifier, notation->scope));
  PatternVariable *variable = NEW(compiler->arena, PatternVariable);
  *variable = (PatternVariable){.identifier = identifier,
                                .index = compiler->variables->by_index.count,
                                .repetition = repetition};
  PUSH(compiler->arena, compiler->variables->by_index, variable);
  map_put(compiler->arena, &compiler->variables->by_name, identifier->name, variable);
  return (Pattern){PATTERN_VARIABLE, .variable = variable->index};
}

static Pattern *compile_list(const Compiler *compiler, Syntax *list, const Repetition *outer) {
  size_t remaining = 0;
  if (!syntax_tail(list, &remaining)) syntax_error(list->position, "a pattern cannot be circular");
  Pattern *result = NULL;
  Pattern **end = &result;
  bool has_repeated = false;
  for (; remaining > 0; remaining--, list = list->rest, end = &(*end)->rest) {
    Pattern *pattern = *end = NEW(compiler->arena, Pattern);
    if (remaining == 1 || !is_ellipsis(compiler->notation, list->rest->first)) {
      *pattern = (Pattern){PATTERN_PAIR, .first = compile(compiler, list->first, outer)};
      continue;
    }
    if (has_repeated)
      syntax_error(list->rest->first->position, "a list in a pattern can have only one ellipsis");
    has_repeated = true;
    Repetition *repetition = NEW(compiler->arena, Repetition);
    repetition->outer = outer;
    pattern->kind = PATTERN_REPEAT;
    pattern->variables_start = compiler->variables->by_index.count;
    pattern->first = compile(compiler, list->first, repetition);
    pattern->variables_end = compiler->variables->by_index.count;
    pattern->pairs_after = --remaining - 1;
    list = list->rest;
  }
  *end = compile(compiler, list, outer);
  return result;
}

static Pattern *compile(const Compiler *compiler, Syntax *syntax, const Repetition *repetition) {
  Expander *expander = compiler->notation->scope->expander;
  spend_work(expander, (size_t)4 * WORK_TO_MAKE, syntax->position);
  Pattern pattern = {.kind = PATTERN_NIL};
  if (is_identifier(syntax)) {
    pattern = compile_identifier(compiler, syntax, repetition);
  } else if (syntax->kind == SYNTAX_CONSTANT) {
    pattern = (Pattern){PATTERN_CONSTANT, .constant = syntax->constant};
  } else if (!is_syntax_nil(syntax)) {
    enter_form(expander, syntax->position);
    bool is_list = is_syntax_pair(syntax);
    Pattern *list = compile_list(compiler, is_list ? syntax : syntax->elements, repetition);
    leave_form(expander);
    if (is_list) return list;
    pattern = (Pattern){PATTERN_VECTOR, .elements = list};
  }
  return arena_copy(compiler->arena, &pattern, sizeof pattern);
}

Pattern *compile_pattern(const Notation *notation, Syntax *syntax, PatternVariables *variables) {
  Compiler compiler = {notation, variables, notation->scope->pool->arena};
  return compile(&compiler, syntax, NULL);
}

// Matches the repeated elements, and moves `*syntax` past them.
static bool match_repeat(const Pattern *pattern, Syntax **syntax, Scope *scope, Syntax **matches) {
  SyntaxOrigin origin = origin_of(*syntax, scope);
  size_t count = 0;
  Syntax *tail = syntax_tail(*syntax, &count);
  spend_work(scope->expander, count, origin.position);
  if (!tail || count < pattern->pairs_after) return false;
  count -= pattern->pairs_after;
  // In the commonest case, (a b ...), the list that is wanted already exists.
  if (pattern->first->kind == PATTERN_VARIABLE && !pattern->pairs_after && is_syntax_nil(tail)) {
    matches[pattern->first->variable] = *syntax;
    *syntax = tail;
    return true;
  }

  size_t width = pattern->variables_end - pattern->variables_start;
  Syntax **own_matches = matches + pattern->variables_start;
  struct {
    Syntax *list, **end;
  } *columns = arena_allocate(origin.pool->arena, width * sizeof *columns);
  for (size_t index = 0; index < width; index++) columns[index].end = &columns[index].list;
  for (; count > 0; count--, *syntax = (*syntax)->rest) {
    if (!match_pattern(pattern->first, (*syntax)->first, scope, matches)) return false;
    spend_work(scope->expander, width * WORK_TO_MAKE, origin.position);
    for (size_t index = 0; index < width; index++)
      columns[index].end = append_syntax(origin, columns[index].end, own_matches[index]);
  }
  for (size_t index = 0; index < width; index++) {
    *columns[index].end = syntax_nil(origin);
    own_matches[index] = columns[index].list;
  }
  return true;
}

bool match_pattern(const Pattern *pattern, Syntax *syntax, Scope *scope, Syntax **matches) {
  for (;; pattern = pattern->rest) {
    spend_work(scope->expander, 1, syntax->position);
    switch (pattern->kind) {
    case PATTERN_ANYTHING: return true;
    case PATTERN_VARIABLE: matches[pattern->variable] = syntax; return true;
    case PATTERN_LITERAL:
      return is_identifier(syntax) &&
             mean_the_same(syntax->name, scope, pattern->literal.name, pattern->literal.scope);
    case PATTERN_CONSTANT:
      return syntax->kind == SYNTAX_CONSTANT && is_equal(*syntax->constant, *pattern->constant);
    case PATTERN_NIL: return is_syntax_nil(syntax);
    case PATTERN_VECTOR:
      return syntax->kind == SYNTAX_VECTOR &&
             match_pattern(pattern->elements, syntax->elements, scope, matches);
    case PATTERN_PAIR:
      if (!is_syntax_pair(syntax) || !match_pattern(pattern->first, syntax->first, scope, matches))
        return false;
      syntax = syntax->rest;
      break;
    case PATTERN_REPEAT:
      if (!match_repeat(pattern, &syntax, scope, matches)) return false;
      break;
    }
  }
}

value pattern_to_datum(const Pattern *pattern, Scope *scope) {
  switch (pattern->kind) {
  case PATTERN_ANYTHING: return TRUE;
  case PATTERN_VARIABLE: return make_index(pattern->variable);
  case PATTERN_LITERAL: return template_name_to_datum(pattern->literal.name, scope);
  case PATTERN_CONSTANT: return TAGGED("constant", *pattern->constant);
  case PATTERN_NIL: return NIL;
  case PATTERN_VECTOR: return TAGGED("vector", pattern_to_datum(pattern->elements, scope));
  default: break;
  }
  value first = pattern_to_datum(pattern->first, scope);
  value rest = pattern_to_datum(pattern->rest, scope);
  if (pattern->kind == PATTERN_PAIR) return cons(first, rest);
  return TAGGED("repeat", first, rest, make_index(pattern->variables_start),
                make_index(pattern->variables_end), make_index(pattern->pairs_after));
}
