#include "profile/print.h"

#include "syntax/source.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS_MAX = 20, TEXT_BYTES_MAX = 60, FEW_TICKS = 100 };

const char *percentage(Arena *arena, size_t part, size_t whole) {
  return part ? arena_format(arena, "%.1f%%", 100.0 * (double)part / (double)whole) : "";
}

const char *byte_size(Arena *arena, size_t bytes) {
  static const char *const units[] = {"B", "KB", "MB", "GB", "TB"};
  double size = (double)bytes;
  size_t unit = 0;
  for (; size >= 1000 && unit + 1 < sizeof units / sizeof *units; unit++) size /= 1024;
  return bytes ? arena_format(arena, "%.*f %s", unit > 0, size, units[unit]) : "";
}

const char *describe_run(Arena *arena, const Profile *profile, const Table *table) {
  return arena_format(arena, "%.2f s of processor time in %zu sample%s%s; %s allocated.",
                      profile->seconds, table->ticks, table->ticks == 1 ? "" : "s",
                      table->ticks < FEW_TICKS ? ", too few to rely on" : "",
                      table->bytes ? byte_size(arena, table->bytes) : "nothing");
}

static void print_line_place(FILE *output, Position position) {
  Place place = position_place(position);
  smelt_print_harmless(output, place.file);
  fprintf(output, ":%u", place.line);
}

static void print_line(FILE *output, const Row *row) {
  Excerpt line = position_excerpt(row->position);
  for (; line.length && (*line.text == ' ' || *line.text == '\t'); line.length--) line.text++;
  size_t length = line.length < TEXT_BYTES_MAX ? line.length : TEXT_BYTES_MAX;
  while (length && length < line.length && (line.text[length] & 0xC0) == 0x80) length--;
  char text[TEXT_BYTES_MAX + 1] = {0};
  memcpy(text, line.text, length);
  print_line_place(output, row->position);
  fputs("  ", output);
  smelt_print_harmless(output, text);
  fputs(length < line.length ? "...\n" : "\n", output);
}

static void print_procedure(FILE *output, const Row *row) {
  smelt_print_harmless(output, row->name);
  if (row->position.offset) {
    fputs("  ", output);
    print_line_place(output, row->position);
  }
  fputc('\n', output);
}

bool is_among_heaviest(const Table *table, size_t index, size_t count) {
  return index < count || table->rows.items[index]->bytes * count > table->bytes;
}

static void print_table(Arena *arena, FILE *output, const Table *table, const char *heading) {
  fprintf(output, "\n%7s %11s %10s  %s\n", "time", "with calls", "allocated", heading);
  FOR_EACH (row, table->rows) {
    if (!is_among_heaviest(table, row_index, ROWS_MAX)) continue;
    fprintf(output, "%7s %11s %10s  ", percentage(arena, row->ticks, table->ticks),
            percentage(arena, row->ticks_within, table->ticks), byte_size(arena, row->bytes));
    (row->name ? print_procedure : print_line)(output, row);
  }
}

void print_profile(Arena *arena, FILE *output, const Profile *profile) {
  Table procedures = tabulate_procedures(arena, profile);
  Table lines = tabulate_lines(arena, profile);
  fprintf(output, "\n%s\n", describe_run(arena, profile, &lines));
  print_table(arena, output, &procedures, "procedure");
  print_table(arena, output, &lines, "line");
}

void print_counts(FILE *output, const Table *table) {
  fprintf(output, "\n%14s  %s\n", "count", "line");
  FOR_EACH (row, table->rows) {
    if (row->count == 0) break;
    fprintf(output, "%14" PRIu64 "  ", row->count);
    print_line(output, row);
  }
}

// The format has no escapes.
static char *frame_text(Arena *arena, const Step *step) {
  Place place = position_place(step->owner.start);
  char *text = place.file
                   ? arena_format(arena, "%s %s:%u", procedure_name(step), place.file, place.line)
                   : arena_format(arena, "%s", procedure_name(step));
  for (char *byte = text; *byte; byte++)
    if (*byte == ';' || (unsigned char)*byte < ' ') *byte = '_';
  return text;
}

static const char *fold_stack(Arena *arena, const Stack *stack) {
  ARRAY(char) text = {0};
  Arena scratch = {0};
  for (size_t index = stack->places.count; index-- > 0;) {
    for (const char *byte = frame_text(&scratch, stack->places.items[index]); *byte; byte++)
      PUSH(&scratch, text, *byte);
    PUSH(&scratch, text, index ? ';' : '\0');
  }
  const char *folded = arena_format(arena, "%s%s", stack->is_cut ? "(earlier calls);" : "",
                                    text.count ? text.items : runtime_name(stack));
  arena_free(&scratch);
  return folded;
}

static int compare_texts(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void print_folded(Arena *arena, FILE *output, const Profile *profile) {
  ARRAY(const char *) stacks = {0};
  FOR_EACH (stack, profile->stacks)
    if (!stack.bytes) PUSH(arena, stacks, fold_stack(arena, &stack));
  if (stacks.count) qsort(stacks.items, stacks.count, sizeof *stacks.items, compare_texts);
  for (size_t first = 0, end = 0; first < stacks.count; first = end) {
    while (end < stacks.count && strcmp(stacks.items[first], stacks.items[end]) == 0) end++;
    fprintf(output, "%s %zu\n", stacks.items[first], end - first);
  }
}
