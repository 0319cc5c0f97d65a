// `quasiquote`. Only what holds an `unquote` is built when the program runs: the rest is literal.
#include "expand/build.h"
#include "expand/expression.h"
#include "syntax/diagnostic.h"

// `level` counts the quasiquotes around `template` that no unquote has cancelled. The result is
// NULL if the template stands for itself.
static Expression *expand_template(Syntax *template, size_t level, Scope *scope);

static Expression *expand_tagged(Syntax *template, size_t level, Scope *scope);

static bool is_tagged(const Syntax *syntax, const Scope *scope, SpecialFormId tag) {
  return is_syntax_pair(syntax) && is_syntax_pair(syntax->rest) &&
         is_syntax_nil(syntax->rest->rest) && is_keyword(syntax->first, scope, tag);
}

static bool changes_level(const Syntax *syntax, const Scope *scope) {
  return is_tagged(syntax, scope, FORM_unquote) ||
         is_tagged(syntax, scope, FORM_unquote_splicing) ||
         is_tagged(syntax, scope, FORM_expand_quasiquote);
}

static Expression *or_literal(Expression *expression, Syntax *template, Scope *scope) {
  return expression ? expression : expand_literal(template, scope);
}

typedef struct {
  Syntax *pair;           // of the list that it comes from
  Expression *expression; // NULL if the pair's element stands for itself
  bool is_spliced;
} Element;

typedef ARRAY(Element) Elements;

// An unquote that is an element may have several operands, as in R6RS. Evaluating the result
// of a nested ,,@ needs that.
static void add_elements(Elements *elements, Syntax *pair, size_t level, Scope *scope) {
  Arena *arena = scope->pool->arena;
  Syntax *element = pair->first;
  bool may_unquote = is_syntax_pair(element);
  bool is_spliced = may_unquote && is_keyword(element->first, scope, FORM_unquote_splicing);
  bool is_unquoted = may_unquote && is_keyword(element->first, scope, FORM_unquote);
  Syntaxes operands;
  if (!(is_spliced || is_unquoted) || !syntax_elements(scope->pool, element->rest, &operands) ||
      operands.count == 0) {
    PUSH(arena, *elements, (Element){pair, expand_template(element, level, scope), false});
  } else if (level > 1) {
    PUSH(arena, *elements, (Element){pair, expand_tagged(element, level, scope), false});
  } else {
    FOR_EACH (operand, operands)
      PUSH(arena, *elements, (Element){pair, expand_expression(operand, scope), is_spliced});
  }
}

// The tail of a list can be an unquote, since (a . ,b) is (a unquote b). That of a vector cannot.
static Expression *expand_elements(Syntax *list, bool is_list, size_t level, Scope *scope) {
  size_t count = 0;
  if (!syntax_tail(list, &count)) syntax_error(list->position, "a quasiquote cannot be circular");
  spend_work(scope->expander, count * WORK_TO_MAKE, list->position);
  Elements elements = {0};
  for (; is_syntax_pair(list) && !(is_list && changes_level(list, scope)); list = list->rest)
    add_elements(&elements, list, level, scope);

  Expression *result = expand_template(list, level, scope);
  while (elements.count) {
    Element element = POP(elements);
    SyntaxOrigin origin = origin_of(element.pair->first, scope);
    if (element.is_spliced && !result && is_syntax_nil(element.pair->rest)) {
      result = element.expression;
    } else if (element.expression || result) {
      Expression *first = or_literal(element.expression, element.pair->first, scope);
      Expression *rest = or_literal(result, element.pair->rest, scope);
      result =
          core_primitive_call(origin, element.is_spliced ? PRIMITIVE_smelt_append : PRIMITIVE_cons,
                              EXPRESSIONS(origin, first, rest));
    }
  }
  return result;
}

static Expression *expand_tagged(Syntax *template, size_t level, Scope *scope) {
  bool goes_deeper = is_tagged(template, scope, FORM_expand_quasiquote);
  if (!goes_deeper && level == 1) {
    if (is_tagged(template, scope, FORM_unquote_splicing))
      syntax_error(template->position, "unquote-splicing must be an element of a list or vector");
    return expand_expression(template->rest->first, scope);
  }
  Expression *rest =
      expand_elements(template->rest, true, goes_deeper ? level + 1 : level - 1, scope);
  if (!rest) return NULL;
  SyntaxOrigin origin = origin_of(template, scope);
  return core_primitive_call(origin, PRIMITIVE_cons,
                             EXPRESSIONS(origin, expand_literal(template->first, scope), rest));
}

static Expression *expand_vector(Syntax *template, size_t level, Scope *scope) {
  Expression *list = expand_elements(template->elements, false, level, scope);
  if (!list) return NULL;
  SyntaxOrigin origin = origin_of(template, scope);
  return core_primitive_call(origin, PRIMITIVE_smelt_list_to_vector, EXPRESSIONS(origin, list));
}

static Expression *expand_template(Syntax *template, size_t level, Scope *scope) {
  if (!is_syntax_pair(template) && template->kind != SYNTAX_VECTOR) return NULL;
  enter_form(scope->expander, template->position);
  Expression *result = NULL;
  if (template->kind == SYNTAX_VECTOR)
    result = expand_vector(template, level, scope);
  else if (changes_level(template, scope))
    result = expand_tagged(template, level, scope);
  else
    result = expand_elements(template, true, level, scope);
  leave_form(scope->expander);
  return result;
}

Expression *expand_quasiquote(const Form *form) {
  Syntax *template = form->operands.items[0];
  return or_literal(expand_template(template, 1, form->scope), template, form->scope);
}
