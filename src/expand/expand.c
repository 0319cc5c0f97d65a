// Programs. These are the parts of the expander:
//
//   syntax/          source text, syntax, names and their renaming, errors
//   scope.c          what names mean
//   top_level.c      the variables of top levels; unbound.c and reach.c judge those with no value
//   expression.c     the walk over expressions; special_forms.def lists the forms and their files
//   body.c           the two passes over definitions
//   macro.c          macros; pattern.c and template.c serve `syntax-rules`
//   transformer.c    macros that are procedures; identifiers.c and syntax_case.c serve those
//   library.c        finding libraries; library_definition.c and import.c do the rest
//   errors.c         going on after an error; advice.c suggests what was meant
#include "expand/expand.h"

#include "expand/body.h"
#include "expand/build.h"
#include "expand/errors.h"
#include "expand/files.h"
#include "expand/library.h"
#include "expand/program.h"
#include "expand/top_level.h"
#include "expand/unbound.h"
#include "runtime/data/bytevector.h"
#include "runtime/system.h"
#include "runtime/text/system_name.h"
#include "syntax/datum.h"
#include "syntax/read.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  Expander *expander;
  const char *path;
  FILE *stream; // if not NULL, it is read instead of the file
  bool is_for_checking;
  const Source *source;
  Syntaxes forms;
  ProgramKind kind;
  Scope *scope;
  Expressions expanded;
  Map starts; // as in a CoreProgram
} Request;

static bool starts_with_word(const Syntax *form, const char *word) {
  return is_syntax_pair(form) && is_spelled(form->first, word);
}

static void read_program(void *context) {
  Request *request = context;
  Expander *expander = request->expander;
  Source wanted = {.path = request->path};
  request->source = request->stream ? read_source_stream(expander, wanted, request->stream)
                                    : require_source_file(expander, wanted);
  request->forms = read_forms(&expander->pool, request->source, false);
  // A file that holds only libraries has no use for the standard names.
  bool has_import = false;
  bool has_own_forms = false;
  FOR_EACH (form, request->forms) {
    has_import |= starts_with_word(form, "import");
    has_own_forms |= !starts_with_word(form, "define-library");
  }
  request->kind = has_import || !has_own_forms ? PROGRAM_WITH_IMPORTS : PROGRAM_CLOSED;
}

static bool ends_with(const char *text, const char *ending) {
  return strlen(text) >= strlen(ending) &&
         strcmp(text + strlen(text) - strlen(ending), ending) == 0;
}

// The library (a b) in tree/a/b.sld finds the others of its tree.
static void add_tree_of(const Request *request, Syntax *definition) {
  Expander *expander = request->expander;
  const char *own = arena_format(expander->pool.arena, "/%s",
                                 library_path(&expander->pool, definition->rest->first));
  const char *root = folder_part(expander->pool.arena, request->path);
  char *whole = realpath(request->path, NULL);
  bool is_in_tree = whole && ends_with(whole, own);
  free(whole);
  if (!is_in_tree) return;
  if (ends_with(request->path, own + 1))
    root = arena_format(expander->pool.arena, "%.*s",
                        (int)(strlen(request->path) - strlen(own + 1)), request->path);
  else
    for (const char *slash = own; (slash = strchr(slash + 1, '/'));)
      root = path_under(expander->pool.arena, root, "../");
  PUSH(expander->pool.arena, expander->library_paths, root);
}

// A library that a file defines is otherwise expanded only if it is imported.
static void expand_declared_libraries(const Request *request) {
  FOR_EACH (definition, request->expander->declarations) {
    add_tree_of(request, definition);
    require_declared_library(request->expander, definition);
  }
}

static void expand_forms(void *context) {
  Request *request = context;
  Arena *arena = request->expander->pool.arena;
  request->scope = new_program_scope(request->expander, request->kind);
  Body body = {.scope = request->scope};
  ARRAY(size_t) starts = {0};
  FOR_EACH (form, request->forms) {
    open_if_load(request->scope, form);
    PUSH(arena, starts, body.pending.count);
    scan_forms(&body, (Syntaxes){&form, 1, 1});
  }
  request->expanded = finish_top_level(&body);
  FOR_EACH (start, starts)
    if (start < request->expanded.count && !request->scope->top_level->has_import)
      map_put(arena, &request->starts, request->expanded.items[start], request);
  if (request->is_for_checking) expand_declared_libraries(request);
}

// Whoever checks a library wants to hear of all that its users could reach.
static void follow_exports(const Request *request, Reach *reach) {
  FOR_EACH (library, request->expander->libraries) {
    if (library->is_built_in || !map_get(&request->expander->declared_libraries, library->path))
      continue;
    FOR_EACH (export, library->exports)
      if (export.binding->kind == BINDING_VARIABLE)
        follow_variable(reach, export.binding->variable);
  }
}

// A variable that cannot be used before its definition has no need of an imported value, and is
// compiled like any other.
static void settle_names(void *context) {
  Request *request = context;
  Expander *expander = request->expander;
  Scope *scope = request->scope;
  Reach reach = {.arena = expander->pool.arena, .starts = request->starts};
  if (expander->mentions.count)
    FOR_EACH (library, expander->libraries) follow_forms(&reach, library->forms);
  follow_forms(&reach, request->expanded);
  if (request->is_for_checking && !request->expanded.count) follow_exports(request, &reach);
  FOR_EACH (variable, reach.early) {
    variable->is_used_early = !variable->library;
    Name *name = name_of_symbol(variable->name);
    if (!variable->is_only_mentioned && variable == find_top_level_variable(scope, name) &&
        start_with_import(scope, name) && needs_open_top_level(name, NULL))
      open_top_level(scope, variable->pending->form.origin.position);
  }
  report_unbound_names(scope, &reach);
}

static void note_mention(Syntax *part, void *context) {
  Expander *expander = ((Request *)context)->expander;
  if (!expander->opener.offset && is_identifier(part) && opens_top_level(part->name))
    expander->opener = part->position;
}

// In the program, and in the files that it is known to include.
static void find_mentions(void *context) {
  Request *request = context;
  Pool *pool = &request->expander->pool;
  visit_syntax(pool, request->forms, note_mention, request);
  FOR_EACH (file, request->expander->dependencies) {
    if (!file.text) continue;
    const Source *source = register_source((Source){.path = file.path}, file.text, file.length);
    visit_syntax(pool, read_forms(pool, source, false), note_mention, request);
  }
}

// What one form loads may change what the next one means, so all are left to the evaluator.
static void defer_expansion(void *context) {
  Request *request = context;
  const Source *source = request->source;
  SyntaxOrigin origin = {.pool = &request->expander->pool};
  Expression *run =
      refer_to_built_in(origin, request->expander, "smelt/private/eval.sld", "%run-program");
  value path = checked_result(origin, smelt_string_from_name(source->path, strlen(source->path)));
  value text =
      checked_result(origin, smelt_bytevector_from((const uint8_t *)source->text, source->length));
  request->expander->declarations.count = request->expander->mentions.count = 0;
  request->expander->warnings.count = 0;
  request->starts = (Map){0};
  request->expanded = EXPRESSIONS(origin, core_call(origin, run,
                                                    EXPRESSIONS(origin, core_constant(origin, path),
                                                                core_constant(origin, text))));
}

// Whether any text that has been read so far has a name that opens a top level.
static bool has_read_opener(void) {
  Names names = all_names();
  FOR_EACH (name, names)
    if (opens_top_level(name)) return true;
  return false;
}

static void warn_of_open_top_level(const Request *request) {
  Diagnostic warning;
  describe_error(
      &warning, request->expander->opener,
      "this opens the top level, so the program is expanded only as it runs, and was only read");
  print_warning(&warning);
}

// A program that has a `load` of its own, or only quotes the word, expands well as a closed one.
static bool expand_request(Request *request) {
  Expander *expander = request->expander;
  if (!run_expander(expander, read_program, request)) return false;
  Diagnostic diagnostic;
  // Nobody will see the errors of a program that turns out to be open.
  expander->recovers = request->kind != PROGRAM_CLOSED || !has_read_opener();
  if (!try_expander(expander, expand_forms, request, &diagnostic))
    keep_error(expander, &diagnostic);
  expander->recovers = true;
  if (request->scope && !expander->opener.offset &&
      !try_expander(expander, settle_names, request, &diagnostic))
    keep_error(expander, &diagnostic);
  expander->recovers = false;
  if (!expander->errors.count && !expander->opener.offset) return true;
  // What failed may use a macro that is yet to be loaded. An error in reading a file here is one
  // that has been kept already.
  if (request->kind == PROGRAM_CLOSED) try_expander(expander, find_mentions, request, &diagnostic);
  if (expander->opener.offset && !(expander->has_faulty_library && expander->errors.count)) {
    expander->errors.count = 0;
    if (request->is_for_checking) warn_of_open_top_level(request);
    return run_expander(expander, defer_expansion, request);
  }
  print_errors(expander);
  print_expander_warnings(expander);
  return false;
}

static CoreProgram *expand_main(Arena *arena, UnitCompiler *compile_unit, Request request,
                                Paths library_paths, Dependencies *dependencies) {
  // It outlives this call, for the sake of `built_in_definition`.
  Expander *expander = NEW(arena, Expander);
  *expander =
      (Expander){.pool.arena = arena, .scratch = &expander->pool, .compile_unit = compile_unit};
  FOR_EACH (folder, library_paths) PUSH(arena, expander->library_paths, folder);
  request.expander = expander;
  bool is_expanded = expand_request(&request);
  is_expanded &= smelt_flush_all_ports(); // of what transformers have written
  if (dependencies) *dependencies = expander->dependencies;
  if (!is_expanded) {
    release_pool(&expander->pool);
    return NULL;
  }
  CoreProgram *program = NEW(arena, CoreProgram);
  *program =
      (CoreProgram){.starts = request.starts, .expander = expander, .source = request.source};
  FOR_EACH (library, expander->libraries)
    FOR_EACH (form, library->forms) PUSH(arena, program->forms, form);
  FOR_EACH (form, request.expanded) PUSH(arena, program->forms, form);
  return program;
}

CoreProgram *expand_program(Arena *arena, UnitCompiler *compile_unit, const char *path,
                            Paths library_paths, Dependencies *dependencies) {
  return expand_main(arena, compile_unit, (Request){.path = path}, library_paths, dependencies);
}

CoreProgram *expand_stream(Arena *arena, UnitCompiler *compile_unit, FILE *stream, const char *name,
                           Paths library_paths) {
  return expand_main(arena, compile_unit, (Request){.path = name, .stream = stream}, library_paths,
                     NULL);
}

CoreProgram *expand_for_checking(Arena *arena, UnitCompiler *compile_unit, const char *path,
                                 Paths library_paths) {
  CoreProgram *program = expand_main(
      arena, compile_unit, (Request){.path = path, .is_for_checking = true}, library_paths, NULL);
  if (program)
    FOR_EACH (library, program->expander->libraries) allow_assignments_by_macros(library);
  return program;
}
