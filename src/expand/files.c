#include "expand/files.h"

#include "expand/built_in_files.h"
#include "expand/form.h"
#include "runtime/observer.h"
#include "runtime/text/string.h"
#include "runtime/text/system_name.h"
#include "syntax/diagnostic.h"
#include "syntax/read.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { SOURCE_BYTES_MAX = 256 << 20, INCLUDE_DEPTH_MAX = 64 };

const Source *register_source(Source source, const char *text, size_t length) {
  source.text = text;
  source.length = length;
  const Source *registered = add_source(source);
  if (!registered) syntax_error(source.requested_at, "there is more than 4 GB of source text");
  return registered;
}

// The file may be a pipe or a device, which has no size and perhaps no end. The result is 0 or the
// number of an error.
static int read_to_end(Arena *arena, FILE *file, Dependency *contents) {
  char *text = NULL;
  size_t length = 0;
  for (size_t capacity = BUFSIZ; capacity <= SOURCE_BYTES_MAX; capacity *= 2) {
    char *larger = arena_allocate(arena, capacity);
    text = length ? memcpy(larger, text, length) : larger;
    length += fread(text + length, 1, capacity - length, file);
    if (ferror(file)) return errno;
    if (length < capacity) {
      contents->text = text;
      contents->length = length;
      return 0;
    }
  }
  return EFBIG;
}

static _Noreturn void fail_to_read(Source request, int error) {
  if (error == EFBIG)
    syntax_error(request.requested_at, "cannot read %s: a source file must be under %d MB",
                 request.path, SOURCE_BYTES_MAX >> 20);
  syntax_error(request.requested_at, "cannot read %s: %s", request.path, strerror(error));
}

// NULL if there is no such file.
static const Source *read_source(Expander *expander, Source request) {
  Arena scratch = {0};
  Arena *arena = expander->is_evaluator ? &scratch : expander->pool.arena;
  Dependency contents = {.path = arena_format(arena, "%s", request.path)};
  request.is_passing = expander->is_evaluator;
  if (expander->is_evaluator) observe_input(request.path); // a transformer may call `eval`
  FILE *file = fopen(request.path, "re");
  int error = file ? read_to_end(arena, file, &contents) : errno;
  if (file) fclose(file);
  const Source *source =
      contents.text ? register_source(request, contents.text, contents.length) : NULL;
  arena_free(&scratch);
  if (error && error != ENOENT && error != ENOTDIR) fail_to_read(request, error);
  if (!expander->is_evaluator) PUSH(arena, expander->dependencies, contents);
  return source;
}

const Source *read_source_stream(Expander *expander, Source request, FILE *stream) {
  Dependency contents = {0};
  int error = read_to_end(expander->pool.arena, stream, &contents);
  if (error) fail_to_read(request, error);
  return register_source(request, contents.text, contents.length);
}

const Source *require_source_file(Expander *expander, Source request) {
  const Source *source = read_source(expander, request);
  if (!source) fail_to_read(request, ENOENT);
  return source;
}

// A file of a library, or one that is included. NULL if there is none.
static const Source *find_source_file(Expander *expander, Source request, bool is_from_home) {
  request.is_passing = expander->is_evaluator;
  FOR_EACH (copy, expander->copies)
    if (strcmp(copy.path, request.path) == 0)
      return copy.text ? register_source(request, copy.text, copy.length) : NULL;
  if (is_from_home && expander->home_folder)
    request.path = path_under(expander->scratch->arena, expander->home_folder, request.path);
  return read_source(expander, request);
}

const Source *find_copied_source(Expander *expander, Source request) {
  return find_source_file(expander, request, false);
}

static const BuiltInFile *find_built_in_file(const char *path) {
  for (const BuiltInFile *file = built_in_files; file->path; file++)
    if (strcmp(file->path, path) == 0) return file;
  return NULL;
}

const Source *find_built_in_source(Source request) {
  request = (Source){.path = request.path, .is_built_in = true};
  const BuiltInFile *file = find_built_in_file(request.path);
  return file ? register_source(request, file->text, file->length) : NULL;
}

const Source *fill_built_in_template(const char *path, const char *word) {
  static Arena arena; // the text of a built-in source is never freed
  const BuiltInFile *file = find_built_in_file(path);
  size_t length = file->length;
  for (const char *mark = file->text; (mark = strchr(mark, '@')); mark++) length += strlen(word);
  char *text = arena_allocate(&arena, length + 1), *end = text;
  const char *rest = file->text;
  for (const char *mark; (mark = strchr(rest, '@')); rest = mark + 1)
    end = stpcpy(stpncpy(end, rest, (size_t)(mark - rest)), word);
  end = stpcpy(end, rest);
  return register_source((Source){.path = path, .is_built_in = true}, text, (size_t)(end - text));
}

const char *folder_part(Arena *arena, const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? arena_format(arena, "%.*s", (int)(slash + 1 - path), path) : "";
}

const char *path_under(Arena *arena, const char *folder, const char *name) {
  if (!*folder || *name == '/') return name;
  return arena_format(arena, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

const Source *find_under_library_paths(Expander *expander, Source request, const char *path) {
  FOR_EACH (folder, expander->library_paths) {
    if (strcmp(folder, BUILT_IN_FOLDER) == 0) {
      if (find_built_in_file(path)) break;
      continue;
    }
    request.path = path_under(expander->scratch->arena, folder, path);
    const Source *source = find_source_file(expander, request, true);
    if (source) return source;
  }
  return NULL;
}

static const char *path_beside(Arena *arena, const Source *neighbour, const char *path) {
  return path_under(arena, neighbour ? folder_part(arena, neighbour->path) : "", path);
}

// A folder is passed over, since a file with ".scm" added often lies beside one of its name.
static const Source *read_unless_folder(Expander *expander, const char *path) {
  struct stat status;
  if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) return NULL;
  return read_source(expander, (Source){.path = path});
}

static const Source *find_loaded_file(Expander *expander, Pool *pool, const char *path,
                                      const Source *loader) {
  const Source *source = read_unless_folder(expander, path);
  if (source || !loader) return source;
  const char *beside = path_beside(pool->arena, loader, path);
  source = read_unless_folder(expander, beside);
  // A built program may be run from another folder than the one that its own path starts in.
  if (!source && expander->home_folder)
    source = read_unless_folder(expander, path_under(pool->arena, expander->home_folder, beside));
  return source;
}

const Source *require_loaded_file(Expander *expander, Pool *pool, const char *path,
                                  const Source *loader) {
  const Source *source = find_loaded_file(expander, pool, path, loader);
  if (!source)
    source = find_loaded_file(expander, pool, arena_format(pool->arena, "%s.scm", path), loader);
  // This last try fails with the reason.
  return source ? source : require_source_file(expander, (Source){.path = path});
}

static const Source *find_beside(const Form *form, Source request, const Source *neighbour,
                                 const char *path) {
  request.path = path_beside(form->scope->pool->arena, neighbour, path);
  return find_source_file(form->scope->expander, request, false);
}

// Other systems take a path from elsewhere than the file that holds it, and portable code relies on
// that: from the library's own file, from that of the macro that wrote the form, or from the root
// of the tree.
static const Source *find_elsewhere(const Form *form, Source request, const Source *includer,
                                    const char *path) {
  Expander *expander = form->scope->expander;
  const Source *source = NULL;
  for (unsigned depth = request.include_depth; !source && includer && depth > 1; depth--) {
    includer = position_source(includer->requested_at);
    if (includer) source = find_beside(form, request, includer, path);
  }
  for (const Name *name = form->syntax->first->name; !source && name->mark; name = name->original)
    if (is_users(name->mark->definition))
      source = find_beside(form, request, position_source(name->mark->definition), path);
  return source ? source : find_under_library_paths(expander, request, path);
}

static const Source *find_included(const Form *form, const Syntax *name) {
  if (name->kind != SYNTAX_CONSTANT || !is_string(*name->constant)) malformed_form(form, name);
  Pool *pool = form->scope->pool;
  char *bytes = smelt_system_name(*name->constant);
  if (!bytes) syntax_error(name->position, "a file name cannot contain NUL");
  const char *path = adopt_text(pool, bytes);

  const Source *includer = position_source(name->position);
  Source request = {.path = path_beside(pool->arena, includer, path),
                    .requested_at = name->position,
                    .include_depth = includer ? includer->include_depth + 1 : 1};
  if (request.include_depth > INCLUDE_DEPTH_MAX)
    syntax_error(name->position, "files are included more than %d deep: does one include itself?",
                 INCLUDE_DEPTH_MAX);
  bool is_built_in = includer && includer->is_built_in;
  const Source *source = is_built_in ? find_built_in_source(request)
                                     : find_source_file(form->scope->expander, request, false);
  if (!source && !is_built_in) source = find_elsewhere(form, request, includer, path);
  if (!source) fail_to_read(request, ENOENT);
  return source;
}

static Syntaxes include_files(const Form *form, bool fold_case) {
  Pool *pool = form->scope->pool;
  Syntaxes all = {0};
  FOR_EACH (name, form->operands) {
    Syntaxes forms = read_forms(pool, find_included(form, name), fold_case);
    FOR_EACH (included, forms) PUSH(pool->arena, all, included);
  }
  return all;
}

Syntaxes splice_include(const Form *form) { return include_files(form, false); }
Syntaxes splice_include_ci(const Form *form) { return include_files(form, true); }
