// A program as translation units: its functions, then its tables and `main`.
#include "emit/emit.h"

#include "emit/emitter.h"
#include "runtime/data/record.h"

const char *const emitted_c_flags[] = {
    "-std=gnu11", "-O2", "-w", "-fno-pie",
    // Line tables, for gdb and perf. In version 5, the addr2line of binutils 2.40 names wrong
    // files.
    "-gdwarf-4", "-g1",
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

// Operations. Less than this is not worth starting another C compiler for.
enum { UNIT_SIZE_MIN = 700 };
// This is not the number of cores, so that every machine builds the same executable.
enum { UNITS_MAX = 16 };

static void print_sites(Emitter *emitter, FILE *output) {
  fputs("static const Site TABLE(sites) = {\n", output);
  FOR_EACH (site, emitter->sites) {
    fprintf(output, "  /* %zu */ {%s, %u", site_index,
            site.resumed ? resume_name(emitter, site.resumed) : "NULL",
            add_trail(emitter, site.steps));
    if (site.operation)
      fprintf(output, ", %u, %s, %s", site.position,
              optional_literal(emitter->arena, site.operation),
              optional_literal(emitter->arena, site.expected));
    fputs("},\n", output);
  }
  fputs("};\n\n", output);
}

static void print_tables(Emitter *emitter, FILE *output) {
  Program *program = emitter->program;
  const char *start = function_constant_text(emitter, program->start);
  if (emitter->purpose != FOR_READING) fputs("#line 1 \"<smelt>\"\n", output);
  fputs("\nstatic const ProcedureName TABLE(names) = {\n", output);
  FOR_EACH (function, emitter->named)
    fprintf(output, "  {(Code)%s, %s},\n", code_text(emitter, function),
            constant_text(emitter, function->name));
  fputs("};\n\n", output);
  print_sites(emitter, output);
  print_trails(emitter, output);
  print_constants(emitter, output);
  print_symbols(emitter, output);
  fputs("static const value TABLE(record_types) = {\n", output);
  FOR_EACH (object, emitter->objects)
    if (!object->function && is_object_of(object->constant, KIND_RECORD_TYPE))
      fprintf(output, "  %s,\n", constant_text(emitter, object->constant));
  fprintf(output,
          "};\n\n"
          "value globals[%zu];\n\n"
          "int main(int argument_count, char **arguments) {\n"
          "  static const BuiltProgram program = {\n"
          "    {sites, trails, lines, COUNTED(names)}, %s, COUNTED(globals), constants, %zu,\n"
          "    COUNTED(symbols), COUNTED(record_types), %s};\n"
          "%s  smelt_main(&program, argument_count, arguments);\n"
          "}\n",
          program->globals.count, start, emitter->object_words,
          emitter->purpose == FOR_SAMPLING   ? "smelt_start_sampling"
          : emitter->purpose == FOR_COUNTING ? "smelt_start_counting"
                                             : "NULL",
          emitter->makes_callbacks ? "  smelt_pins_buffers = true;\n" : "");
}

static void print_opening(FILE *output) {
  fputs("// Made by Smelt. Compile it with the runtime's headers and link it with libsmelt.a.\n"
        "#include \"runtime/program.h\"\n\n"
        // A C library that the program calls may have a `lines` or a `globals` of its own.
        "#define TABLE(name) name[] __asm__(\"smelt_program_\" #name)\n"
        "extern value TABLE(constants), TABLE(globals);\n\n",
        output);
}

// Declares the functions that these define or refer to.
static void declare_for(Emitter *emitter, FILE *output, Functions functions, const char *linkage) {
  bool *is_needed = NEW_ARRAY(emitter->arena, bool, emitter->program->functions.count);
  FOR_EACH (function, functions) {
    is_needed[function->index] = true;
    FOR_EACH (block, function->blocks)
      FOR_EACH_NODE (node, block)
        if (needs_code(node)) is_needed[node->function->index] = true;
  }
  FOR_EACH (function, emitter->program->functions)
    if (is_needed[function->index]) print_prototypes(emitter, output, function, linkage);
}

Units emit_program(Program *program, Purpose purpose, Imports *imports, Steps *trails) {
  size_t most_units = purpose == FOR_READING ? 1 : UNITS_MAX;
  Arena scratch = {0};
  Emitter emitter = {.program = program,
                     .arena = &scratch,
                     .purpose = purpose,
                     .imports = imports,
                     .polls = plan_polls(program, &scratch)};
  PUSH(&scratch, emitter.sites, (SiteEntry){0}); // NO_SITE
  FOR_EACH (step, program->blamed) PUSH(program->arena, emitter.trails, step);
  size_t total = 0;
  FOR_EACH (function, program->functions) total += function->size + 1;
  // When there are several, the tables have a unit to themselves.
  size_t code_units =
      total / UNIT_SIZE_MIN < most_units - 1 ? total / UNIT_SIZE_MIN : most_units - 1;
  bool is_single = code_units <= 1;

  Units units = {0};
  TextStream text;
  Functions unit = {0};
  size_t done = 0;
  FOR_EACH (function, program->functions) {
    PUSH(&scratch, unit, function);
    done += function->size + 1;
    if (is_single || done * code_units < (units.count + 1) * total) continue;
    print_opening(open_text(&text));
    declare_for(&emitter, text.file, unit, "");
    FOR_EACH (member, unit) print_function(&emitter, text.file, member);
    PUSH(program->arena, units, close_text(program->arena, &text));
    unit.count = 0;
  }
  print_opening(open_text(&text));
  declare_for(&emitter, text.file, program->functions, is_single ? "static " : "");
  FOR_EACH (member, unit) print_function(&emitter, text.file, member);
  print_tables(&emitter, text.file);
  PUSH(program->arena, units, close_text(program->arena, &text));
  *trails = emitter.trails;
  arena_free(&scratch);
  return units;
}
