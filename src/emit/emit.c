// A program as translation units: its functions in C, and its tables in assembly.
#include "emit/emit.h"

#include <stdlib.h>
#include <string.h>

#include "emit/emitter.h"
#include "ir/graph.h"

const char *const emitted_c_flags[] = {
    "-std=gnu11", "-fno-pie",
    // Line tables, for gdb and perf. In version 5, the addr2line of binutils 2.40 names wrong
    // files.
    "-gdwarf-4", "-g1", "-gno-column-info",
    // Arithmetic must round as it is written, in every engine.
    "-ffp-contract=off", "-fno-math-errno",
    // The code has no arrays on the stack to protect.
    "-fno-stack-protector", "-fcf-protection=none",
    // The optimizer has done the inlining, within its bound on the size of a function.
    "-fno-inline-functions", NULL};

const char *const emitted_c_flags_for_gcc[] = {
    "-fno-inline-functions-called-once", "-fno-inline-small-functions", "-fno-ipa-cp",
    "-fno-ipa-sra", "-fno-partial-inlining",
    // Kernels have arrays that may overlap, and trip counts that are not known.
    "-fvect-cost-model=dynamic", "--param=vect-max-version-for-alias-checks=30",
    // This separates an addition from the branch on its overflow.
    "-fno-code-hoisting",
    // Values are words with tags, about which these analyses take long to learn nothing.
    "-fno-tree-pta", "-fno-ipa-modref", "-fno-tree-slp-vectorize", NULL};

// The parts of GCC's -O2 that take it almost no time.
#define QUICK_FLAGS                                                                                \
  "-O1", "-foptimize-sibling-calls", "-fstrict-aliasing", "-freorder-blocks-algorithm=stc",        \
      "-freorder-blocks-and-partition", "-fcaller-saves", "-fpeephole2", "-falign-loops",          \
      "-falign-functions", "-falign-jumps"

// Against -O2, warm code takes GCC about 0.7 of the time and runs 2% more instructions. Cool code
// takes 0.6, and runs 6% more.
const char *const *optimizing_flags(UnitKind kind, bool is_gcc) {
  static const char *const hot[] = {"-O2", NULL};
  static const char *const warm[] = {QUICK_FLAGS, "-ftree-pre", "-fgcse", NULL};
  static const char *const cool[] = {QUICK_FLAGS, NULL};
  static const char *const cool_for_clang[] = {"-O1", "-foptimize-sibling-calls", NULL};
  if (!is_gcc) return kind == UNIT_COOL ? cool_for_clang : hot;
  return kind == UNIT_HOT ? hot : kind == UNIT_WARM ? warm : cool;
}

// In operations. A smaller unit is quicker to compile again, but starting the C compiler costs as
// much as compiling forty. All the units change when the bound does, so it moves in large steps.
static size_t most_unit_size(const Program *program) {
  enum { SMALL_PROGRAM = 6000, IN_SMALL_PROGRAM = 400, IN_LARGE_PROGRAM = 1000 };
  size_t total = 0;
  FOR_EACH (function, program->functions) total += function->size;
  return total <= SMALL_PROGRAM ? IN_SMALL_PROGRAM : IN_LARGE_PROGRAM;
}

static void print_declarations(Emitter *emitter, FILE *output, Functions functions) {
  fputs("// Made by Smelt. Compile it with the runtime's headers and link it with libsmelt.a.\n"
        "#include \"runtime/program.h\"\n\n",
        output);
  Map is_declared = {0};
  FOR_EACH (function, functions) {
    map_put(emitter->arena, &is_declared, function, function);
    print_prototypes(emitter, output, function);
  }
  FOR_EACH (function, functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH_NODE (node, block) {
        if (!needs_code(node) || map_get(&is_declared, node->function)) continue;
        map_put(emitter->arena, &is_declared, node->function, node);
        print_prototypes(emitter, output, node->function);
      }
}

// The caller may add to the text before it is closed.
static void print_unit(Emitter *emitter, FILE *output, Functions functions) {
  emitter->unit = (ProgramUnit){0};
  emitter->unit_places = emitter->is_in_unit = (Map){0};
  emitter->unit_aliases = 0;
  emitter->declarations = output;
  print_declarations(emitter, output, functions);
  TextStream code;
  open_text(&code);
  FOR_EACH (function, functions) {
    bool is_joined = emitter->purpose != FOR_READING && !function->is_kernel;
    TextStream text;
    print_function(emitter, is_joined ? open_text(&text) : code.file, function);
    if (is_joined) print_joined(code.file, close_text(emitter->arena, &text));
  }
  fputs(close_text(emitter->arena, &code), output);
  FOR_EACH (function, functions)
    if (function == emitter->program->start)
      fprintf(
          output,
          "\n%sint main(int count, char **words) { smelt_main(&smelt_program, count, words); }\n",
          emitter->purpose == FOR_READING ? "" : "#line 1 \"<smelt>\"\n");
}

// Halves the functions, which are in order of identity, by the next bit of that until each part is
// small. So a function's unit depends on the sizes of its neighbours there, and on nothing else.
static void add_units(Emitter *emitter, Units *units, UnitKind kind, Functions functions,
                      const char *name, Identity bit) {
  size_t size = 0, low_count = 0;
  FOR_EACH (function, functions) {
    size += function->size + 1;
    low_count += !(emitter->names[function->index].identity & bit);
  }
  Arena *arena = emitter->program->arena;
  if (size > emitter->most_unit_size && functions.count > 1) {
    add_units(emitter, units, kind, (Functions){functions.items, low_count, 0},
              arena_format(arena, "%s0", name), bit / 2);
    add_units(emitter, units, kind,
              (Functions){functions.items + low_count, functions.count - low_count, 0},
              arena_format(arena, "%s1", name), bit / 2);
  } else if (functions.count) {
    TextStream text;
    print_unit(emitter, open_text(&text), functions);
    emitter->unit.name = name;
    emitter->unit.kind = kind;
    emitter->unit.size = size;
    emitter->unit.text = close_text(arena, &text);
    PUSH(arena, *units, emitter->unit);
  }
}

typedef struct {
  Identity identity;
  Function *function;
} Member;

static int by_identity(const void *left, const void *right) {
  return ((const Member *)left)->identity < ((const Member *)right)->identity ? -1 : 1;
}

// A small loop or recursion may be where the time goes whatever calls it, and costs little to
// optimize. The C compiler's time on a large function grows faster than what it gains.
static UnitKind kind_for(Function *function) {
  enum { SMALL_SIZE = 100, LARGE_SIZE = 500, LARGE_DRIVER_SIZE = 2000 };
  bool has_loop = find_loops(function);
  if (function->is_kernel) return UNIT_HOT;
  if (function->heat == HEAT_HOT) return function->size <= LARGE_SIZE ? UNIT_HOT : UNIT_WARM;
  // The main loop of a small program is often all in the one function that runs once.
  if (function->heat == HEAT_COLD && has_loop)
    return function->size <= LARGE_DRIVER_SIZE ? UNIT_HOT : UNIT_WARM;
  return (has_loop || function->is_recursive) && function->size <= SMALL_SIZE ? UNIT_HOT
                                                                              : UNIT_COOL;
}

static Units emit_for_compiling(Emitter *emitter) {
  Functions functions = emitter->program->functions;
  Member *members = NEW_ARRAY(emitter->arena, Member, functions.count);
  FOR_EACH (function, functions)
    members[function_index] = (Member){emitter->names[function->index].identity, function};
  qsort(members, functions.count, sizeof *members, by_identity);
  Functions by_kind[UNIT_TABLES] = {0};
  for (size_t index = 0; index < functions.count; index++)
    PUSH(emitter->arena, by_kind[kind_for(members[index].function)], members[index].function);

  Units units = {0};
  Identity top_bit = ~(~(Identity)0 >> 1);
  add_units(emitter, &units, UNIT_HOT, by_kind[UNIT_HOT], "hot", top_bit);
  add_units(emitter, &units, UNIT_WARM, by_kind[UNIT_WARM], "warm", top_bit);
  add_units(emitter, &units, UNIT_COOL, by_kind[UNIT_COOL], "cool", top_bit);
  TextStream text;
  print_tables(emitter, open_text(&text));
  fputs(".section .note.GNU-stack,\"\",%progbits\n", text.file); // no stack need be executable
  Arena *arena = emitter->program->arena;
  PUSH(arena, units,
       (ProgramUnit){.name = "tables", .kind = UNIT_TABLES, .text = close_text(arena, &text)});
  return units;
}

static Units emit_for_reading(Emitter *emitter) {
  TextStream text, tables;
  print_unit(emitter, open_text(&text), emitter->program->functions);
  print_tables(emitter, open_text(&tables));
  fputs("\n// The constants, the globals, and the tables for errors.\n__asm__(\n", text.file);
  const char *line = close_text(emitter->arena, &tables);
  for (const char *end; (end = strchr(line, '\n')); line = end + 1)
    fprintf(text.file, "%s\"\\n\"\n", string_literal(emitter->arena, line, (size_t)(end - line)));
  fputs(");\n", text.file);
  Units units = {0};
  Arena *arena = emitter->program->arena;
  PUSH(arena, units, (ProgramUnit){.name = "program", .text = close_text(arena, &text)});
  return units;
}

Units emit_program(Program *program, Purpose purpose, Imports *imports, Steps *trails) {
  Arena scratch = {0};
  Emitter emitter = {.program = program,
                     .arena = &scratch,
                     .purpose = purpose,
                     .imports = imports,
                     .most_unit_size = most_unit_size(program),
                     .polls = plan_polls(program, &scratch)};
  PUSH(&scratch, emitter.sites, (SiteEntry){0}); // NO_SITE
  FOR_EACH (step, program->blamed) PUSH(program->arena, emitter.trails, step);
  identify_functions(&emitter);
  number_symbols(&emitter);
  Units units = purpose == FOR_READING ? emit_for_reading(&emitter) : emit_for_compiling(&emitter);
  *trails = emitter.trails;
  arena_free(&scratch);
  return units;
}
