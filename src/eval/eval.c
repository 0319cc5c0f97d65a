#include "eval/eval.h"

#include "eval/link.h"
#include "eval/nesting.h"
#include "eval/reclaim.h"
#include "eval/unit.h"
#include "expand/advice.h"
#include "expand/body.h"
#include "expand/branches.h"
#include "expand/build.h"
#include "expand/files.h"
#include "expand/identifiers.h"
#include "expand/library.h"
#include "expand/program.h"
#include "runtime/control/continuation.h"
#include "runtime/control/failure.h"
#include "runtime/control/large_stack.h"
#include "runtime/control/unwind.h"
#include "runtime/data/bytevector.h"
#include "runtime/data/equal.h"
#include "runtime/data/pair.h"
#include "runtime/eval_bodies.h"
#include "runtime/ports/printer.h"
#include "runtime/system.h"
#include "runtime/text/string.h"
#include "syntax/datum.h"
#include "syntax/read.h"

#include <stdlib.h>
#include <string.h>

// One call of a primitive. All that it makes is freed at its end, unless a macro needs it.
typedef struct Job {
  value (*work)(struct Job *job);
  value first, second; // valid until the expander runs
  Pool *pool;
  ErrorClass error_class; // of an error at this stage
  Scope *scope;           // an environment that has been lent `pool`...
  Pool *displaced;        // ...in place of this
  value result;
  Diagnostic diagnostic;
} Job;

// A handle shows the heap something in a pool. It is a pair of the address, which looks like a
// fixnum, and of the pool's keeper. An environment is a handle on its top-level scope.
static value make_handle(const void *address, Pool *pool) {
  return cons((value)address, pool_keeper(pool));
}

static void *handled(value handle) { return car(handle); }

static Scope *interaction_scope(void) {
  Expander *evaluator = the_evaluator();
  if (!evaluator->interaction) evaluator->interaction = new_program_scope(evaluator, PROGRAM_OPEN);
  return evaluator->interaction;
}

bool is_bound_for_interaction(Name *name) {
  const Scope *scope = the_evaluator()->interaction;
  return scope && has_meaning(name, scope);
}

// At an open top level, only running the code shows that a name is unbound.
static void reword_failure(void *context) {
  Pool *pool = context;
  value condition = smelt_take_failure();
  if (!is_condition(condition) || !is_pair(condition_irritants(condition))) return;
  value symbol = car(condition_irritants(condition));
  value unbound = smelt_string_from_utf8(UNBOUND_MESSAGE, strlen(UNBOUND_MESSAGE));
  smelt_raise(condition);
  if (!is_symbol(symbol) || unbound == FAILED || !is_equal(condition_message(condition), unbound))
    return;
  Name *name = name_of_symbol(symbol);
  const Scope *scope = the_evaluator()->interaction;
  if (!scope || !map_get(&scope->top_level->variables, name) || has_meaning(name, scope)) return;
  const char *text = arena_format(pool->arena, UNBOUND_MESSAGE " %s%s", name_text(name),
                                  advise_on_name(pool->arena, name, scope).text);
  value message = smelt_string_from_utf8(text, strlen(text));
  if (message == FAILED) return;
  store_slot(&object_slots(condition)[CONDITION_MESSAGE], message);
  store_slot(&object_slots(condition)[CONDITION_IRRITANTS], NIL);
}

void advise_on_failure(void) {
  Arena arena = {0};
  Diagnostic diagnostic;
  catch_syntax_error(reword_failure, &(Pool){.arena = &arena}, &diagnostic);
  arena_free(&arena);
}

static void lend_pool(Job *job, Scope *scope) {
  job->scope = scope;
  job->displaced = scope->pool;
  scope->pool = job->pool;
}

typedef struct {
  ARRAY(value) literals;
} Quotations;

static Syntax *import_part(const Importer *importer, value *datum,
                           Position *position __attribute__((unused))) {
  Quotations *quotations = importer->context;
  value part = *datum;
  if (is_symbol(part))
    return syntax_identifier(importer->origin, name_of_symbol(unless_loose(part)));
  if (is_pair(part) && car(part) == smelt_symbol("quote") && is_pair(cdr(part)))
    PUSH(importer->origin.pool->arena, quotations->literals, car(cdr(part)));
  else if (is_vector(part))
    PUSH(importer->origin.pool->arena, quotations->literals, part);
  return NULL;
}

// What the datum quotes stays the same object.
static Syntax *import_datum(Pool *pool, value datum) {
  Quotations quotations = {0};
  Importer importer = {.origin.pool = pool, .intercept = import_part, .context = &quotations};
  Syntax *syntax = datum_to_syntax(&importer, datum);
  FOR_EACH (literal, quotations.literals)
    if (is_pair(literal) || is_vector(literal))
      map_put(pool->arena, &pool->originals, map_get(&importer.seen, literal),
              hold_in_pool(pool, literal));
  return syntax;
}

// Environments cannot change, so one serves all requests that are written alike.
static value make_environment(Job *job) {
  Expander *evaluator = the_evaluator();
  if (job->first == FALSE) return make_handle(interaction_scope(), &evaluator->pool);
  Syntax *list = import_datum(job->pool, job->first);
  const char *text = describe_syntax(job->pool, list);
  Name *key = name_of_symbol(smelt_intern(text, strlen(text)));
  Scope *scope = map_get(&evaluator->environments, key);
  if (scope) return make_handle(scope, scope->top_level->pool);
  scope = new_top_level_scope(evaluator, (TopLevel){.pool = job->pool, .is_immutable = true});
  Syntaxes sets;
  syntax_elements(job->pool, list, &sets);
  import_sets(sets, scope);
  // Libraries that have yet to run may never do so, if one of them fails.
  if (!scope->top_level->libraries.count)
    map_put(evaluator->pool.arena, &evaluator->environments, key, scope);
  return make_handle(scope, job->pool);
}

static value make_job(value (*work)(Job *job), value first, value second);

// An expression that has `work` compile a unit, and runs it. It is made in the scratch pool, since
// the subject's own must not hold a handle on itself.
static Expression *defer_unit(SyntaxOrigin origin, value (*work)(Job *job), const void *subject,
                              Pool *home) {
  origin.pool = the_evaluator()->scratch;
  Expression *job = core_constant(origin, make_job(work, make_handle(subject, home), FALSE));
  Expression *unit =
      core_primitive_call(origin, PRIMITIVE_smelt_call_with_continuation, EXPRESSIONS(origin, job));
  return core_call(origin, unit, (Expressions){0});
}

static value compile_expanded(Job *job) {
  const Expressions *forms = handled(job->first);
  return checked_result((SyntaxOrigin){job->pool, forms->items[0]->position}, compile_unit(*forms));
}

static value compile_library(Job *job);

// Each library is compiled only when its turn comes, since one before it may fail.
static Expressions defer_imports(SyntaxOrigin origin, const Scope *scope) {
  Expressions steps = {0};
  FOR_EACH (library, scope->top_level->libraries)
    if (!library->has_run)
      PUSH(origin.pool->arena, steps,
           defer_unit(origin, compile_library, library, library->scope->pool));
  return steps;
}

static value compile_library(Job *job) {
  Library *library = handled(job->first);
  SyntaxOrigin origin = {.pool = job->pool};
  Expressions steps = defer_imports(origin, library->scope);
  if (steps.count) {
    PUSH(job->pool->arena, steps,
         defer_unit(origin, compile_library, library, library->scope->pool));
  } else if (!library->has_run) {
    library->has_run = true;
    steps = library->forms;
  }
  return checked_result(origin, compile_unit(steps));
}

// Definitions for the names that earlier code found unbound, and that have now been imported.
static Expressions take_new_imports(SyntaxOrigin origin, const Scope *scope) {
  Expressions forms = {0};
  while (scope->top_level->newly_imported.count) {
    Variable *variable = POP(scope->top_level->newly_imported);
    Expression definition = {EXPRESSION_DEFINE, .assign = {variable, variable->imported}};
    PUSH(origin.pool->arena, forms, core_expression(origin, definition));
  }
  return forms;
}

// The procedure first runs any library that the environment imports and that has not yet run. If
// its values are not wanted, it ends in no tail call, so that an error keeps the place of the form.
static value compile_form(Job *job, Syntax *form, Levels levels, bool wants_values) {
  Scope *scope = handled(job->second);
  SyntaxOrigin origin = {job->pool, form->position};
  lend_pool(job, scope);
  scope->top_level->current_form = form->position;
  Body body = {.scope = scope};
  scan_forms(&body, (Syntaxes){&form, 1, 1});
  Expressions forms = take_new_imports(origin, scope);
  Expressions own = finish_top_level(&body);
  FOR_EACH (part, own) PUSH(job->pool->arena, forms, part);
  if (!wants_values || !forms.count || LAST(forms)->kind == EXPRESSION_DEFINE)
    PUSH(job->pool->arena, forms, core_constant(origin, UNSPECIFIED));
  Expressions steps = defer_imports(origin, scope);
  scope->top_level->libraries.count = 0;
  if (steps.count) {
    PUSH(job->pool->arena, steps,
         defer_unit(origin, compile_expanded, arena_copy(job->pool->arena, &forms, sizeof forms),
                    job->pool));
    forms = steps;
  }
  return limit_nesting(checked_result(origin, compile_unit(forms)), levels);
}

static value compile_datum(Job *job) {
  return compile_form(job, import_datum(job->pool, job->first), LEVELS_OF_EVAL, true);
}

static value test_name(Job *job) {
  Scope *scope = handled(job->second);
  Name *name = name_of_symbol(job->first);
  lend_pool(job, scope);
  return make_boolean(has_meaning(name, scope));
}

static value encode_bookmark(Bookmark bookmark) {
  return make_index(2 * (size_t)bookmark.position.offset + bookmark.fold_case);
}

static Bookmark decode_bookmark(value code) {
  return (Bookmark){{(uint32_t)(index_value(code) / 2)}, index_value(code) % 2};
}

static value open_source(Job *job) {
  job->error_class = ERROR_FILE;
  char *path = smelt_system_name(job->first);
  if (!path) syntax_error((Position){0}, "a file name cannot contain NUL");
  Source request = {.path = adopt_text(job->pool, path), .is_passing = true};
  value origin = job->second;
  const Source *loader =
      is_pair(origin) ? position_source(decode_bookmark(car(origin)).position) : NULL;
  const Source *source =
      is_bytevector(origin)
          ? register_source(request, (const char *)bytevector_bytes(origin), object_length(origin))
          : require_loaded_file(the_evaluator(), job->pool, request.path, loader);
  job->error_class = ERROR_READ;
  return cons(encode_bookmark(start_of_source(source)), source->keeper ? source->keeper : FALSE);
}

static value compile_next(Job *job, bool wants_values) {
  Bookmark bookmark = decode_bookmark(job->first);
  job->error_class = ERROR_READ;
  Syntax *form = read_form_after(job->pool, &bookmark);
  job->error_class = ERROR_GENERAL;
  if (!form) return FALSE;
  value thunk = compile_form(job, form, LEVELS_OF_LOAD, wants_values);
  return cons(thunk, encode_bookmark(bookmark));
}

static value compile_next_for_values(Job *job) { return compile_next(job, true); }
static value compile_next_for_effect(Job *job) { return compile_next(job, false); }

static void do_work(void *context) {
  Job *job = context;
  prepare_evaluator();
  job->result = job->work(job);
}

static void try_work(void *context) {
  Job *job = context;
  if (try_expander(the_evaluator(), do_work, job, &job->diagnostic)) return;
  job->result = smelt_fail_as(
      job->error_class, NIL, "%s%s", job->diagnostic.message,
      blame_branch_for_place(job->pool->arena, the_evaluator(), job->diagnostic.position));
}

static void finish_with_pool(Pool *pool) {
  if (pool->is_kept) return;
  release_pool(pool);
  free_pool(pool);
}

// A transformer may start one job inside another. Only between the outermost is every pool at rest.
static value do_job(Job *job) {
  Expander *evaluator = the_evaluator();
  bool is_nested = makes_passing_names;
  if (!is_nested) reclaim_memory(evaluator);
  job->pool = new_pool();
  Pool *scratch = evaluator->scratch;
  evaluator->scratch = new_pool();
  MacroUse *use = current_macro_use;
  current_macro_use = NULL;
  makes_passing_names = true;
  if (!call_on_large_stack(try_work, job)) job->result = smelt_fail_out_of_memory();
  makes_passing_names = is_nested;
  current_macro_use = use;
  if (job->scope) job->scope->pool = job->displaced;
  finish_with_pool(evaluator->scratch);
  evaluator->scratch = scratch;
  finish_with_pool(job->pool);
  return job->result;
}

// The code of the procedure that `make_job` makes.
static value run_job(value procedure, value continuation __attribute__((unused))) {
  const value *slots = procedure_slots(procedure);
  Job job = {
      .work = (__typeof__(job.work))index_value(slots[0]), .first = slots[1], .second = slots[2]};
  if (do_job(&job) != FAILED) return job.result;
  return smelt_raise_from(trail_at(job.diagnostic.position));
}

static value make_job(value (*work)(Job *job), value first, value second) {
  value procedure = allocate_procedure((Code)run_job, 1, 3);
  value *slots = procedure_slots(procedure);
  slots[0] = make_index((uintptr_t)work);
  slots[1] = first;
  slots[2] = second;
  return procedure;
}

// Capturing the continuation is what empties the stack.
static value start_job(value (*work)(Job *job), value first, value second) {
  return smelt_call_with_continuation(make_job(work, first, second));
}

value smelt_environment(value import_sets) {
  return start_job(make_environment, import_sets, FALSE);
}
value smelt_compile(value datum, value environment) {
  return start_job(compile_datum, datum, environment);
}
value smelt_is_bound(value symbol, value environment) {
  return start_job(test_name, symbol, environment);
}
value smelt_open_source(value path, value origin) { return start_job(open_source, path, origin); }
value smelt_compile_next(value bookmark, value environment, value wants_values) {
  return start_job(wants_values == FALSE ? compile_next_for_effect : compile_next_for_values,
                   bookmark, environment);
}

static value compile_interaction(Job *job) {
  SyntaxOrigin origin = {.pool = job->pool};
  interaction_scope();
  return checked_result(
      origin,
      compile_unit(EXPRESSIONS(origin, refer_to_built_in(origin, the_evaluator(),
                                                         "smelt/private/repl.sld", "interact"))));
}

value start_interaction(Paths library_paths) {
  the_evaluator()->library_paths = library_paths;
  value thunk = do_job(&(Job){.work = compile_interaction});
  return thunk == FAILED ? FAILED : smelt_run(thunk, 0, NULL);
}
