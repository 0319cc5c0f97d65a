// From units to object files. One whose C has been compiled before comes from the cache.
#define _GNU_SOURCE
#include "driver/cache.h"
#include "driver/cache_folder.h"
#include "driver/inputs.h"
#include "driver/invocation.h"
#include "driver/line_numbers.h"
#include "driver/progress.h"
#include "driver/report.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  ProgramUnit unit;
  const char *entry; // its place in the cache, or NULL
  Bytes object;      // as it was compiled, with stand-ins for its lines
} Part;
typedef ARRAY(Part *) Parts;

static const char *unit_path(const Build *build, const ProgramUnit *unit, const char *suffix) {
  return arena_format(build->arena, "%s/%s%s", build->scratch, unit->name, suffix);
}

static const char *source_path(const Build *build, const ProgramUnit *unit) {
  return unit_path(build, unit, unit->kind == UNIT_TABLES ? ".s" : ".c");
}

// The line table must not say where the program was built. Later rules take precedence.
static Words path_hiding_flags(const Build *build) {
  Arena *arena = build->arena;
  Words flags = {0};
  char *current = get_current_dir_name();
  if (current && strcmp(current, "/") != 0)
    ADD(arena, &flags, arena_format(arena, "-ffile-prefix-map=%s=.", current));
  free(current);
  ADD(arena, &flags, arena_format(arena, "-ffile-prefix-map=%s=smelt", in_home(build, "include")),
      arena_format(arena, "-ffile-prefix-map=%s=.", build->scratch));
  return flags;
}

static void add_flags_for_c(const Build *build, const ProgramUnit *unit, Words *command) {
  Arena *arena = build->arena;
  // Clang cannot place its remarks in a file whose path is hidden.
  if (build->wants_remarks)
    ADD(arena, command, build->is_gcc ? "-fopt-info-vec-optimized" : "-Rpass=loop-vectorize");
  ADD(arena, command, "-pipe", "-I", in_home(build, "include"));
  if (build->pins_heap) ADD(arena, command, "-DSMELT_PIN_HEAP", "-fno-ipa-ra"); // see mutator.h
  add_word_list(arena, command, optimizing_flags(unit->kind, build->is_gcc));
  add_word_list(arena, command, emitted_c_flags);
  if (build->is_gcc) add_word_list(arena, command, emitted_c_flags_for_gcc);
  ADD(arena, command, "-MD", "-MP"); // see note_inputs_of_tools
}

static Words compile_command(const Build *build, const ProgramUnit *unit) {
  Arena *arena = build->arena;
  Words command = start_command(build);
  if (!build->wants_remarks) add_all(arena, &command, path_hiding_flags(build));
  if (unit->kind != UNIT_TABLES) add_flags_for_c(build, unit, &command);
  ADD(arena, &command, "-w", "-c", source_path(build, unit), "-o", unit_path(build, unit, ".o"));
  add_all(arena, &command, build->toolchain->flags);
  // Given -g, Clang's assembler records the scratch folder's random name in spite of the maps.
  if (unit->kind == UNIT_TABLES) ADD(arena, &command, "-g0");
  return command;
}

static int longest_first(const void *left, const void *right) {
  const ProgramUnit *first = &(*(Part *const *)left)->unit,
                    *second = &(*(Part *const *)right)->unit;
  if (first->kind == UNIT_TABLES || second->kind == UNIT_TABLES)
    return first->kind == UNIT_TABLES ? 1 : -1;
  return (first->size < second->size) - (first->size > second->size);
}

// A long job that started last would leave the other cores idle.
static JobsOutcome compile_parts(const Build *build, Parts parts) {
  if (parts.count) qsort(parts.items, parts.count, sizeof(Part *), longest_first);
  Words *commands = NEW_ARRAY(build->arena, Words, parts.count);
  FOR_EACH (part, parts) {
    const char *path = source_path(build, &part->unit);
    if (!write_file(path, bytes_of_text(part->unit.text))) {
      report_errno("write", path);
      return JOBS_STOPPED;
    }
    commands[part_index] = compile_command(build, &part->unit);
  }
  return run_jobs(build->arena, build->scratch, commands, parts.count, build->wants_remarks);
}

static bool compile_and_read(const Build *build, Parts parts) {
  if (!check_outcome(build, compile_parts(build, parts))) return false;
  FOR_EACH (part, parts) {
    const char *path = unit_path(build, &part->unit, ".o");
    part->object = read_file(build->arena, path);
    if (!part->object.start) return report_errno("read the C compiler's output", path);
  }
  return true;
}

static bool is_within(const char *path, const char *folder) {
  return strncmp(path, folder, strlen(folder)) == 0 && path[strlen(folder)] == '/';
}

// What the C compiler read for the unit, apart from the files that its key already covers.
static Paths other_inputs(const Build *build, const Part *part) {
  Paths listed = read_input_list(build->arena, unit_path(build, &part->unit, INPUT_LIST_SUFFIX));
  const char *headers = in_home(build, "include");
  Paths others = {0};
  FOR_EACH (path, listed)
    if (!is_within(path, build->scratch) && !is_within(path, headers))
      PUSH(build->arena, others, path);
  return others;
}

static void store_parts(const Build *build, Parts parts) {
  const char *folder = build->toolchain->cache_folder;
  note_inputs_of_tools(build->scratch);
  bool has_entries = false;
  FOR_EACH (part, parts) has_entries |= part->entry != NULL;
  if (!has_entries || !are_files_settled()) return;
  FOR_EACH (part, parts)
    if (part->entry)
      store_object(build->arena, part->entry, part->object, other_inputs(build, part));
  trim_cache_folder(build->arena, folder);
}

// All that decides what becomes of a unit, besides the unit itself. The working folder is there for
// the sake of `path_hiding_flags`.
static CacheKey key_of_build(const Build *build) {
  Paths noted = noted_inputs(), headers = {0};
  const char *folder = in_home(build, "include");
  FOR_EACH (path, noted)
    if (is_within(path, folder)) PUSH(build->arena, headers, path);
  Words facts = {0};
  char *current = get_current_dir_name();
  ADD(build->arena, &facts, build->macros, build->archive, current ? current : "");
  CacheKey key = key_of_compiler(build->toolchain, facts, headers);
  free(current);
  return key;
}

// A unit whose lines cannot be replaced, as under flags that change the debugging information, is
// compiled again with the real ones.
static bool make_parts(const Build *build, CacheKey key, Parts parts) {
  Arena *arena = build->arena;
  const char *folder = build->toolchain->cache_folder;
  Parts missing = {0}, unfinished = {0};
  FOR_EACH (part, parts) {
    bool is_kept = folder && part->unit.kind != UNIT_TABLES;
    part->entry = is_kept ? object_entry_path(arena, folder, key, &part->unit) : NULL;
    part->object = is_kept ? load_object(arena, part->entry) : (Bytes){0};
    if (!part->object.start) PUSH(arena, missing, part);
  }
  if (!compile_and_read(build, missing)) return false;
  store_parts(build, missing);
  FOR_EACH (part, parts) {
    const char *path = unit_path(build, &part->unit, ".o");
    if (!replace_lines_in_object(&part->unit, (char *)part->object.start, part->object.length)) {
      part->unit = with_real_lines(arena, part->unit);
      PUSH(arena, unfinished, part);
    } else if (!write_file(path, part->object)) {
      return report_errno("write", path);
    }
  }
  return !unfinished.count || make_parts(build, key, unfinished);
}

static Parts parts_of(Arena *arena, Units units) {
  Parts parts = {0};
  FOR_EACH (unit, units) PUSH(arena, parts, arena_copy(arena, &(Part){.unit = unit}, sizeof(Part)));
  return parts;
}

// With such flags each unit would be compiled twice, or the link would bring its stand-ins back.
static bool has_debugging_flags(Words flags) {
  FOR_EACH (flag, flags)
    if (strncmp(flag, "-g", strlen("-g")) == 0 || strncmp(flag, "-flto", strlen("-flto")) == 0)
      return true;
  return false;
}

bool make_objects(Build *build, Units units, Words *objects) {
  show_progress("compiling C");
  if (!choose_runtime(build)) return false;
  Parts parts = parts_of(build->arena, units);
  bool needs_real_lines = has_debugging_flags(build->toolchain->compiler) ||
                          has_debugging_flags(build->toolchain->flags);
  FOR_EACH (part, parts) {
    if (needs_real_lines || !lines_fit_in_object(&part->unit))
      part->unit = with_real_lines(build->arena, part->unit);
    ADD(build->arena, objects, unit_path(build, &part->unit, ".o"));
  }
  return make_parts(build, key_of_build(build), parts);
}

bool collect_remarks(Build *build, Units units, const char **remarks) {
  Arena *arena = build->arena;
  show_progress("compiling C");
  if (!choose_runtime(build)) return false;
  JobsOutcome outcome = compile_parts(build, parts_of(arena, units));
  *remarks = "";
  for (size_t number = 0; number < units.count; number++)
    *remarks = arena_format(arena, "%s%s", *remarks, job_messages(arena, build->scratch, number));
  if (outcome != JOBS_SUCCEEDED) fputs(*remarks, stderr);
  return check_outcome(build, outcome);
}
