// `syntax-case`, `syntax` and `quasisyntax`. Patterns and templates are checked as those of
// `syntax-rules` are, then become constants for the procedures of lib/smelt/private/patterns.sld:
//
//   (syntax-case form () ((_ a) #'(f a)))
//
//   (let* ((input form) (matches (match-syntax '(#t 0) 1 input)))
//     (if matches
//         (build-syntax '(#(name f 6) 0) (vector (vector-ref matches 0)))
//         (reject-syntax input)))
#include "expand/build.h"
#include "expand/expression.h"
#include "expand/library.h"
#include "expand/template.h"

static Expression *call_helper(const Form *form, const char *name, Expressions arguments) {
  return core_call(
      form->origin,
      refer_to_built_in(form->origin, form->scope->expander, "smelt/private/patterns.sld", name),
      arguments);
}

// The evaluator must keep its own copy of a pattern or template, and not share the program's.
static Expression *keyed_constant(SyntaxOrigin origin, value datum) {
  Expression *constant = core_constant(origin, datum);
  constant->has_keys = true;
  return constant;
}

// Stores the clause at `hole`, and returns the hole for what happens if it does not apply.
static Expression **add_clause(const Form *form, const Notation *notation, Variable *input,
                               Syntax *clause, Expression **hole) {
  SyntaxOrigin origin = form->origin;
  Syntaxes parts = list_in_form(form, clause, 2, 3);
  PatternVariables variables = {0};
  const Pattern *pattern = compile_pattern(notation, parts.items[0], &variables);
  Variable *matches = core_temporary(origin.pool, "matches");
  Scope *scope = new_scope(form->scope);
  FOR_EACH (variable, variables.by_index) {
    variable->matches = matches;
    bind_identifier(scope, variable->identifier,
                    new_binding(origin.pool,
                                (Binding){BINDING_PATTERN_VARIABLE, .pattern_variable = variable}));
  }
  Expressions arguments = EXPRESSIONS(
      origin, keyed_constant(origin, pattern_to_datum(pattern, form->scope)),
      core_constant(origin, make_index(variables.by_index.count)), core_reference(origin, input));
  hole = open_let(origin, hole, matches, call_helper(form, "match-syntax", arguments));
  Expression *test = core_reference(origin, matches);
  if (parts.count == 3)
    test = core_if(origin, test, expand_expression(parts.items[1], scope),
                   core_constant(origin, FALSE));
  *hole = core_if(origin, test, expand_expression(LAST(parts), scope), NULL);
  return &(*hole)->branch.alternative;
}

Expression *expand_syntax_case(const Form *form) {
  SyntaxOrigin origin = form->origin;
  Notation notation = {.scope = form->scope};
  declare_literals(&notation, form, form->operands.items[1]);
  Variable *input = core_temporary(origin.pool, "input");
  Expression *result = NULL;
  Expression **hole =
      open_let(origin, &result, input, expand_expression(form->operands.items[0], form->scope));
  Syntaxes clauses = syntaxes_after(form->operands, 2);
  FOR_EACH (clause, clauses) hole = add_clause(form, &notation, input, clause, hole);
  *hole = call_helper(form, "reject-syntax", EXPRESSIONS(origin, core_reference(origin, input)));
  return result;
}

static Expression *expand_template(const Form *form, bool is_quasi) {
  SyntaxOrigin origin = form->origin;
  const Template *template =
      compile_syntax_template(form->operands.items[0], form->scope, is_quasi);
  Expressions slots = expand_template_slots(template, origin, form->scope);
  return call_helper(form, "build-syntax",
                     EXPRESSIONS(origin,
                                 keyed_constant(origin, template_to_datum(template, form->scope)),
                                 core_primitive_call(origin, PRIMITIVE_smelt_vector, slots)));
}

Expression *expand_syntax(const Form *form) { return expand_template(form, false); }
Expression *expand_quasisyntax(const Form *form) { return expand_template(form, true); }
