#include "expand/packing.h"

#include "expand/body.h"
#include "expand/build.h"
#include "expand/files.h"
#include "expand/library.h"
#include "expand/program.h"
#include "expand/top_level.h"
#include "runtime/data/bytevector.h"
#include "runtime/data/vector.h"
#include "runtime/text/symbol.h"
#include "syntax/datum.h"

#include <string.h>

// A package is a vector of these tables. A table is a flat vector of rows, which refer to one
// another by their numbers. A position is a row of SOURCES, or FALSE, and an offset.
typedef enum {
  SOURCES,   // path
  MARKS,     // position of the macro, library of the macro (see `pack_home`)
  NAMES,     // symbol and FALSE, or original and mark
  PARTS,     // position, kind, is_shared, and what the kind calls for
  FORMS,     // part, DeclarationKind
  VARIABLES, // name
  PROGRAM,   // ProgramKind; there is a row only if an alias leads to the program
  TABLE_COUNT,
} Table;

static const size_t row_widths[TABLE_COUNT] = {
    [SOURCES] = 1, [MARKS] = 3,     [NAMES] = 2,  [PARTS] = 6,
    [FORMS] = 2,   [VARIABLES] = 1, [PROGRAM] = 1};

typedef struct Declaration {
  Form form;
  DeclarationKind kind;
  bool is_needed;
} Declaration;

void note_declaration(const Form *form, DeclarationKind kind) {
  Expander *expander = form->scope->expander;
  if (expander->is_evaluator || !is_top_level_scope(form->scope) ||
      !form->scope->top_level->is_program)
    return;
  Declaration declaration = {.form = *form, .kind = kind};
  PUSH(expander->pool.arena, expander->program_declarations,
       arena_copy(expander->pool.arena, &declaration, sizeof declaration));
}

// Packing. Nothing here polls, so values need no roots.

typedef struct {
  Expander *expander;
  Arena *arena;
  ARRAY(value) tables[TABLE_COUNT];
  Map rows;       // the number of each source, mark, name and part that has been met
  Syntaxes parts; // in the order of their rows, which are filled in later to save stack
  Map sought;     // the names that have been looked up in the program
  Variables *variables;
} Packer;

// Returns the number of the row.
static value add_row(Packer *packer, Table table, const value *row) {
  for (size_t index = 0; index < row_widths[table]; index++)
    PUSH(packer->arena, packer->tables[table], row[index]);
  return make_index(packer->tables[table].count / row_widths[table] - 1);
}

static value remember_row(Packer *packer, const void *subject, value number) {
  map_put(packer->arena, &packer->rows, subject, arena_copy(packer->arena, &number, sizeof number));
  return number;
}

// FALSE if it has no row yet.
static value find_row(const Packer *packer, const void *subject) {
  const value *number = map_get(&packer->rows, subject);
  return number ? *number : FALSE;
}

static value pack_source(Packer *packer, Position position) {
  if (!is_users(position)) return FALSE;
  const Source *source = position_source(position);
  if (find_row(packer, source) != FALSE) return find_row(packer, source);
  value path = checked_result(
      (SyntaxOrigin){.pool = &packer->expander->pool},
      smelt_bytevector_from((const uint8_t *)source->path, strlen(source->path) + 1));
  return remember_row(packer, source, add_row(packer, SOURCES, &path));
}

static value pack_offset(Position position) {
  const Source *source = position_source(position);
  return make_index(source ? position.offset - source->start.offset : 0);
}

static value pack_part(Packer *packer, Syntax *part) {
  if (find_row(packer, part) != FALSE) return find_row(packer, part);
  PUSH(packer->arena, packer->parts, part);
  return remember_row(packer, part, make_index(packer->parts.count - 1));
}

// The path of a built-in library, the part that names one of the user's, or FALSE for the program.
static value pack_home(Packer *packer, const Scope *scope) {
  FOR_EACH (library, packer->expander->libraries)
    if (library->scope == scope->outermost)
      return library->is_built_in ? library->path : pack_part(packer, library->name);
  ProgramKind kind = scope->top_level->sees_classic ? PROGRAM_CLOSED : PROGRAM_WITH_IMPORTS;
  if (!packer->tables[PROGRAM].count) add_row(packer, PROGRAM, (value[]){make_index(kind)});
  return FALSE;
}

static value pack_mark(Packer *packer, const Mark *mark) {
  if (find_row(packer, mark) != FALSE) return find_row(packer, mark);
  value row[] = {pack_source(packer, mark->definition), pack_offset(mark->definition),
                 pack_home(packer, mark->scope)};
  return remember_row(packer, mark, add_row(packer, MARKS, row));
}

static void seek_in_program(Packer *packer, Name *name, const Scope *scope);

// An alias comes after its original.
static value pack_name(Packer *packer, Name *name) {
  if (find_row(packer, name) != FALSE) return find_row(packer, name);
  value row[] = {name->mark ? pack_name(packer, name->original) : name->symbol,
                 name->mark ? pack_mark(packer, name->mark) : FALSE};
  value number = remember_row(packer, name, add_row(packer, NAMES, row));
  if (name->mark && name->mark->scope->top_level->is_program)
    seek_in_program(packer, name->original, name->mark->scope);
  return number;
}

typedef struct {
  Packer *packer;
  const Scope *scope;
} Search;

static void seek_identifier(Syntax *part, void *context) {
  const Search *search = context;
  if (is_identifier(part)) seek_in_program(search->packer, part->name, search->scope);
}

// Takes along what the program defines by this name, and all that a macro of that name can insert.
static void seek_in_program(Packer *packer, Name *name, const Scope *scope) {
  if (map_get(&packer->sought, name)) return;
  map_put(packer->arena, &packer->sought, name, name);
  Variable *variable = find_top_level_variable(scope, name);
  if (variable && !variable->is_only_mentioned) {
    value row = pack_name(packer, name);
    add_row(packer, VARIABLES, &row);
    PUSH(packer->arena, *packer->variables, variable);
  }
  FOR_EACH (declaration, packer->expander->program_declarations) {
    if (declaration->kind != DECLARES_KEYWORD || defined_name(&declaration->form)->name != name)
      continue;
    declaration->is_needed = true;
    pack_part(packer, declaration->form.syntax);
    visit_syntax(&packer->expander->pool, (Syntaxes){&declaration->form.syntax, 1, 1},
                 seek_identifier, &(Search){packer, scope});
  }
}

static void fill_in_parts(Packer *packer) {
  for (size_t done;
       (done = packer->tables[PARTS].count / row_widths[PARTS]) < packer->parts.count;) {
    Syntax *part = packer->parts.items[done];
    value first = FALSE;
    switch (part->kind) {
    case SYNTAX_IDENTIFIER: first = pack_name(packer, part->name); break;
    case SYNTAX_CONSTANT: first = *part->constant; break;
    case SYNTAX_NIL: break;
    case SYNTAX_PAIR: first = pack_part(packer, part->first); break;
    case SYNTAX_VECTOR: first = pack_part(packer, part->elements); break;
    }
    value rest = is_syntax_pair(part) ? pack_part(packer, part->rest) : FALSE;
    add_row(packer, PARTS,
            (value[]){pack_source(packer, part->position), pack_offset(part->position),
                      make_index(part->kind), make_boolean(part->is_shared), first, rest});
  }
}

static void need_all(Packer *packer, DeclarationKind kind) {
  FOR_EACH (declaration, packer->expander->program_declarations) {
    if (declaration->kind != kind) continue;
    declaration->is_needed = true;
    pack_part(packer, declaration->form.syntax);
  }
  fill_in_parts(packer);
}

value pack_declarations(Expander *expander, Variables *variables) {
  Packer packer = {.expander = expander, .arena = expander->pool.arena, .variables = variables};
  // A program whose top level has turned out to be open declares its libraries as it runs.
  if (expander->declarations.count) need_all(&packer, DECLARES_LIBRARY);
  if (packer.tables[PROGRAM].count) need_all(&packer, DECLARES_IMPORTS);
  FOR_EACH (declaration, expander->program_declarations)
    if (declaration->is_needed)
      add_row(
          &packer, FORMS,
          (value[]){find_row(&packer, declaration->form.syntax), make_index(declaration->kind)});
  SyntaxOrigin origin = {.pool = &expander->pool};
  value tables[TABLE_COUNT];
  for (Table table = 0; table < TABLE_COUNT; table++)
    tables[table] = checked_result(
        origin, smelt_vector(packer.tables[table].count, packer.tables[table].items));
  return checked_result(origin, smelt_vector(TABLE_COUNT, tables));
}

// Unpacking. Importing a library may run a transformer, so the package may move.

typedef struct {
  Expander *expander;
  const value *package;
  Position *starts; // of the sources
  Mark *marks;
  Name **names;
  Syntax *parts;
  Scope *program;
} Unpacker;

static size_t row_count(const Unpacker *unpacker, Table table) {
  return vector_count(vector_slots(*unpacker->package)[table]) / row_widths[table];
}

static const value *row_at(const Unpacker *unpacker, Table table, size_t number) {
  return vector_slots(vector_slots(*unpacker->package)[table]) + number * row_widths[table];
}

#define FOR_EACH_ROW(number, table)                                                                \
  for (size_t number = 0; (number) < row_count(unpacker, table); (number)++)

static void unpack_sources(Unpacker *unpacker) {
  Pool *pool = &unpacker->expander->pool;
  unpacker->starts = NEW_ARRAY(pool->arena, Position, row_count(unpacker, SOURCES));
  FOR_EACH_ROW (number, SOURCES) {
    const char *path = (const char *)bytevector_bytes(*row_at(unpacker, SOURCES, number));
    const Source *source = find_copied_source(
        unpacker->expander, (Source){.path = arena_format(pool->arena, "%s", path)});
    if (source->keeper) hold_in_pool(pool, source->keeper);
    unpacker->starts[number] = source->start;
  }
}

static Position unpack_position(const Unpacker *unpacker, const value *row) {
  if (row[0] == FALSE) return (Position){0};
  return (Position){unpacker->starts[index_value(row[0])].offset + (uint32_t)index_value(row[1])};
}

static void unpack_names(Unpacker *unpacker) {
  Pool *pool = &unpacker->expander->pool;
  unpacker->marks = NEW_ARRAY(pool->arena, Mark, row_count(unpacker, MARKS));
  FOR_EACH_ROW (number, MARKS)
    unpacker->marks[number] =
        (Mark){.pool = pool,
               .scope = unpacker->program,
               .definition = unpack_position(unpacker, row_at(unpacker, MARKS, number))};
  unpacker->names = NEW_ARRAY(pool->arena, Name *, row_count(unpacker, NAMES));
  FOR_EACH_ROW (number, NAMES) {
    const value *row = row_at(unpacker, NAMES, number);
    if (row[1] == FALSE) smelt_keep_symbol(row[0]);
    unpacker->names[number] = row[1] == FALSE ? name_of_symbol(row[0])
                                              : alias_of(unpacker->names[index_value(row[0])],
                                                         &unpacker->marks[index_value(row[1])]);
  }
}

static void unpack_parts(Unpacker *unpacker) {
  Pool *pool = &unpacker->expander->pool;
  Syntax *parts = unpacker->parts = NEW_ARRAY(pool->arena, Syntax, row_count(unpacker, PARTS));
  FOR_EACH_ROW (number, PARTS) {
    const value *row = row_at(unpacker, PARTS, number);
    Syntax *part = &parts[number];
    *part = (Syntax){.position = unpack_position(unpacker, row),
                     .kind = (SyntaxKind)index_value(row[2]),
                     .is_shared = row[3] != FALSE};
    switch (part->kind) {
    case SYNTAX_IDENTIFIER: part->name = unpacker->names[index_value(row[4])]; break;
    case SYNTAX_CONSTANT: part->constant = hold_in_pool(pool, row[4]); break;
    case SYNTAX_NIL: break;
    case SYNTAX_PAIR:
      part->first = &parts[index_value(row[4])];
      part->rest = &parts[index_value(row[5])];
      break;
    case SYNTAX_VECTOR: part->elements = &parts[index_value(row[4])]; break;
    }
  }
}

// The library that defined a macro was imported before the macro was used. It may itself be one of
// those that are being declared, so a mark finds it only when a form has that mark.
static void settle_marks(Syntax *part, void *context) {
  Unpacker *unpacker = context;
  if (!is_identifier(part)) return;
  for (const Name *name = part->name; name->mark; name = name->original) {
    Mark *mark = name->mark;
    value home = row_at(unpacker, MARKS, (size_t)(mark - unpacker->marks))[2];
    if (home == FALSE || mark->scope != unpacker->program) continue;
    const Library *library =
        is_symbol(home) ? find_built_in_library(unpacker->expander, smelt_symbol_name(home).bytes,
                                                (Position){0})
                        : require_library(&unpacker->parts[index_value(home)], unpacker->program);
    hold_pool(library->scope->pool); // the mark leads into it for good
    mark->scope = library->scope;
  }
}

void unpack_declarations(Expander *expander, value package,
                         void (*link_variable)(Variable *variable, size_t index)) {
  Pool *pool = &expander->pool;
  Unpacker *unpacker = &(Unpacker){.expander = expander, .package = hold_in_pool(pool, package)};
  if (!row_count(unpacker, FORMS)) return;
  ProgramKind kind = row_count(unpacker, PROGRAM)
                         ? (ProgramKind)index_value(*row_at(unpacker, PROGRAM, 0))
                         : PROGRAM_WITH_IMPORTS;
  Scope *program = unpacker->program = new_program_scope(expander, kind);
  program->top_level->can_open = false;
  unpack_sources(unpacker);
  unpack_names(unpacker);
  unpack_parts(unpacker);
  FOR_EACH_ROW (number, VARIABLES) {
    Name *name = unpacker->names[index_value(*row_at(unpacker, VARIABLES, number))];
    Variable *variable = core_variable(pool, name->symbol);
    link_variable(variable, number);
    rebind_name(program, name,
                new_binding(pool, (Binding){BINDING_VARIABLE, .variable = variable}));
  }
  Body body = {.scope = program};
  FOR_EACH_ROW (number, FORMS) {
    Syntax *form = &unpacker->parts[index_value(row_at(unpacker, FORMS, number)[0])];
    visit_syntax(pool, (Syntaxes){&form, 1, 1}, settle_marks, unpacker);
    if (row_at(unpacker, FORMS, number)[1] == make_index(DECLARES_LIBRARY))
      declare_library(expander, form);
    else
      scan_forms(&body, (Syntaxes){&form, 1, 1});
  }
  // Nothing that the evaluator sweeps from leads to the program's imports (eval/reclaim.h).
  FOR_EACH (library, program->top_level->libraries) hold_pool(library->scope->pool);
}
