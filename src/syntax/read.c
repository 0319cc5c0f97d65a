#include "syntax/read.h"

#include "runtime/control/failure.h"
#include "runtime/ports/reader.h"
#include "syntax/datum.h"
#include "syntax/diagnostic.h"

#include <ctype.h>
#include <string.h>

// While a form is read, each datum in it is replaced by the address of one of these. An aligned
// address looks like a fixnum, and the real fixnums have been replaced like everything else.
typedef struct {
  value datum;
  Position position;
} Located;

typedef struct {
  Arena *arena;
  const Source *source;
} Locator;

static Position position_in(const Source *source, size_t offset) {
  return (Position){source->start.offset + (uint32_t)offset};
}

static value locate(value datum, size_t offset, void *context) {
  const Locator *locator = context;
  Located *located = NEW(locator->arena, Located);
  *located = (Located){datum, position_in(locator->source, offset)};
  return (value)located;
}

static Syntax *unwrap(const Importer *importer __attribute__((unused)), value *datum,
                      Position *position) {
  if (is_fixnum(*datum)) {
    const Located *located = (const Located *)*datum;
    *position = located->position;
    *datum = located->datum;
  }
  return NULL;
}

// Only a datum label, such as #0=, makes the reader share anything.
static bool may_have_label(const char *text, const char *end) {
  while ((text = memchr(text, '#', (size_t)(end - text))) && ++text < end)
    if (isdigit((unsigned char)*text)) return true;
  return false;
}

static bool starts_with_bytes(const Source *source, const char *bytes, size_t count) {
  return source->length >= count && memcmp(source->text, bytes, count) == 0;
}

// Without a byte-order mark, such a file may even be valid UTF-8, with a NUL beside each letter.
static const char *wide_encoding_of(const Source *source) {
  const char *text = source->text;
  if (source->length >= 4 && ((!text[0] && !text[1]) || (!text[2] && !text[3])) &&
      !starts_with_bytes(source, "\0\0\0\0", 4))
    return "UTF-32";
  if (starts_with_bytes(source, "\xFF\xFE", 2) || starts_with_bytes(source, "\xFE\xFF", 2) ||
      (source->length >= 2 && !text[0] != !text[1]))
    return "UTF-16";
  return NULL;
}

static void check_encoding(const Source *source) {
  if (source->is_built_in) return;
  const char *encoding = wide_encoding_of(source);
  if (encoding)
    syntax_error(source->start, "the file is not UTF-8: it looks like %s; save it as UTF-8",
                 encoding);
}

// NULL at the end of the text, and after an error, which `reader` then describes.
static Syntax *try_to_read(Pool *pool, const Source *source, SourceReader *reader,
                           bool *has_failed) {
  reader->text = source->text;
  reader->length = source->length;
  Locator locator = {pool->arena, source};
  reader->locate = locate;
  reader->context = &locator;
  const char *start = reader->text + reader->offset;
  value datum = smelt_read_source(reader);
  reader->context = NULL;
  *has_failed = datum == FAILED;
  if (datum == FAILED || datum == EOF_OBJECT) return NULL;
  Importer importer = {.origin = {pool, position_in(source, reader->offset)},
                       .intercept = unwrap,
                       .is_tree = !may_have_label(start, reader->text + reader->offset)};
  return datum_to_syntax(&importer, datum);
}

// Finds the first element that stands no further right than the list that it is in.
static bool note_stray_element(const Syntax *list, Diagnostic *diagnostic) {
  if (!is_syntax_pair(list) || list->is_shared) return false;
  Place opening = position_place(list->position);
  for (; is_syntax_pair(list) && !list->is_shared; list = list->rest) {
    Place place = position_place(list->first->position);
    if (place.line > opening.line && place.column <= opening.column) {
      diagnostic->note_position = list->first->position;
      snprintf(diagnostic->note, sizeof diagnostic->note,
               "by its indentation, the list that opens at %u:%u should be closed before this",
               opening.line, opening.column);
      return true;
    }
    if (note_stray_element(list->first, diagnostic)) return true;
  }
  return false;
}

// A missing parenthesis takes those of the lists around it, and the outermost is left open. Reading
// the form again with some added shows where the indentation first disagrees.
static void note_missing_parenthesis(Pool *pool, const Source *source, SourceReader reader,
                                     Diagnostic *diagnostic) {
  enum { ADDED_BYTES = 32 };
  Source mended = *source;
  mended.length += ADDED_BYTES;
  char *text = memset(arena_allocate(pool->arena, mended.length), ')', mended.length);
  mended.text = memcpy(text, source->text, source->length);
  text[source->length] = '\n';
  bool has_failed = false;
  const Syntax *form = try_to_read(pool, &mended, &reader, &has_failed);
  if (form) note_stray_element(form, diagnostic);
}

static _Noreturn void fail_to_read(Pool *pool, const Source *source, SourceReader before,
                                   SourceReader after) {
  Diagnostic diagnostic;
  describe_error(&diagnostic, position_in(source, after.offset), "%s",
                 describe_condition(pool, smelt_take_failure()));
  if (after.ran_out) note_missing_parenthesis(pool, source, before, &diagnostic);
  raise_diagnostic(&diagnostic);
}

// NULL at the end of the text.
static Syntax *read_next(Pool *pool, const Source *source, SourceReader *reader) {
  if (source->keeper) hold_in_pool(pool, source->keeper);
  SourceReader before = *reader;
  bool has_failed = false;
  Syntax *form = try_to_read(pool, source, reader, &has_failed);
  if (has_failed) fail_to_read(pool, source, before, *reader);
  return form;
}

Syntaxes read_forms(Pool *pool, const Source *source, bool fold_case) {
  check_encoding(source);
  SourceReader reader = {.fold_case = fold_case};
  Syntaxes forms = {0};
  for (Syntax *form; (form = read_next(pool, source, &reader));) PUSH(pool->arena, forms, form);
  return forms;
}

Bookmark start_of_source(const Source *source) {
  check_encoding(source);
  return (Bookmark){source->start, false};
}

Syntax *read_form_after(Pool *pool, Bookmark *bookmark) {
  const Source *source = position_source(bookmark->position);
  SourceReader reader = {.offset = bookmark->position.offset - source->start.offset,
                         .fold_case = bookmark->fold_case};
  Syntax *form = read_next(pool, source, &reader);
  *bookmark = (Bookmark){position_in(source, reader.offset), reader.fold_case};
  return form;
}

Syntax *read_form_at(Pool *pool, Position position) {
  return read_form_after(pool, &(Bookmark){position, false});
}
