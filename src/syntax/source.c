#include "syntax/source.h"

#include "support/arena.h"
#include "support/map.h"
#include "syntax/keeper.h"

#include <string.h>
#include <unistr.h>

// Finding a place means counting from the nearest milestone, so it takes the same time however
// long the file or the line is.
enum { MILESTONE_BYTES = 256 };

typedef struct {
  unsigned line, column;
} Milestone;

typedef struct {
  Source source;
  Milestone *milestones;       // made on the first request
  Map notes, notes_by_subject; // by `position_key`
  Arena arena;                 // for all of this entry
  size_t noted_bytes;          // as counted against the bound on memory
  bool is_dropped;             // its keeper has died
} Entry;

static ARRAY(Entry *) entries; // in the order of their positions
static uint32_t next_offset = 1;
static bool has_dropped_source;

// Loading one file again and again must not take more memory each time.
static const Source *find_copy(const Source *wanted) {
  FOR_EACH (entry, entries) {
    const Source *source = &entry->source;
    if (!entry->is_dropped && source->requested_at.offset == wanted->requested_at.offset &&
        source->length == wanted->length && source->is_built_in == wanted->is_built_in &&
        source->include_depth == wanted->include_depth && strcmp(source->path, wanted->path) == 0 &&
        memcmp(source->text, wanted->text, source->length) == 0)
      return source;
  }
  return NULL;
}

// The end of a file is a position too.
static uint32_t offset_after(const Source *source) {
  return source->start.offset + (uint32_t)source->length + 1;
}

// Gives the index for a new entry, and its start, which is nowhere if there is no room. Positions
// that have been freed are used only once the others have run out.
static size_t find_room(size_t length, Position *start) {
  *start = (Position){0};
  if (length < UINT32_MAX - next_offset) {
    start->offset = next_offset;
    next_offset += (uint32_t)length + 1;
    return entries.count;
  }
  uint32_t offset = 1;
  size_t index = 0;
  while (index < entries.count && entries.items[index]->source.start.offset - offset <= length)
    offset = offset_after(&entries.items[index++]->source);
  if (index < entries.count || length < next_offset - offset) start->offset = offset;
  return index;
}

static void drop_source(void *context) {
  Entry *entry = context;
  entry->is_dropped = has_dropped_source = true;
  entry->source.keeper = NULL;
  smelt_forget_external_bytes(entry->noted_bytes);
}

// The places that backtraces need (ir/steps.h) take many times the room of the text.
static void give_keeper(Entry *entry) {
  enum { BYTES_PER_BYTE = 8 };
  value keeper = make_keeper(drop_source, entry);
  if (keeper == FALSE) return;
  entry->source.keeper = keeper;
  entry->noted_bytes = entry->arena.bytes + BYTES_PER_BYTE * entry->source.length;
  smelt_note_external_bytes(entry->noted_bytes);
}

const Source *add_source(Source source) {
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  const size_t mark_length = sizeof byte_order_mark - 1;
  if (source.length >= mark_length && memcmp(source.text, byte_order_mark, mark_length) == 0) {
    source.text += mark_length;
    source.length -= mark_length;
  }
  const Source *copy = find_copy(&source);
  if (copy) return copy;
  size_t place = find_room(source.length, &source.start);
  if (!source.start.offset) return NULL;
  static uint64_t source_count;
  source.number = ++source_count;
  Arena own = {0};
  source.path = arena_format(&own, "%s", source.path);
  if (!source.is_built_in) source.text = arena_copy(&own, source.text, source.length);
  Entry *entry = NEW(&own, Entry);
  *entry = (Entry){.source = source, .arena = own};
  if (source.is_passing) give_keeper(entry);
  static Arena arena;
  PUSH(&arena, entries, entry);
  memmove(&entries.items[place + 1], &entries.items[place],
          (entries.count - 1 - place) * sizeof *entries.items);
  entries.items[place] = entry;
  return &entry->source;
}

bool free_dropped_sources(void) {
  if (!has_dropped_source) return false;
  has_dropped_source = false;
  size_t count = 0;
  FOR_EACH (entry, entries) {
    Arena own = entry->arena;
    if (entry->is_dropped)
      arena_free(&own);
    else
      entries.items[count++] = entry;
  }
  entries.count = count;
  return true;
}

static Entry *find_entry(Position position) {
  if (position.offset == 0 || !entries.count) return NULL;
  size_t low = 0;
  for (size_t high = entries.count; high - low > 1;) {
    size_t middle = (low + high) / 2;
    if (entries.items[middle]->source.start.offset <= position.offset)
      low = middle;
    else
      high = middle;
  }
  const Source *source = &entries.items[low]->source;
  return position.offset - source->start.offset <= source->length ? entries.items[low] : NULL;
}

const Source *position_source(Position position) {
  Entry *entry = find_entry(position);
  return entry ? &entry->source : NULL;
}

void attach_note(Position position, ErrorNote note) {
  Entry *entry = find_entry(position);
  if (!entry || entry != find_entry(note.position) || note_at(position)) return;
  ErrorNote *kept = map_get(&entry->notes_by_subject, position_key(note.position));
  if (!kept) {
    note.text = arena_format(&entry->arena, "%s", note.text);
    kept = arena_copy(&entry->arena, &note, sizeof note);
    map_put(&entry->arena, &entry->notes_by_subject, position_key(note.position), kept);
  }
  map_put(&entry->arena, &entry->notes, position_key(position), kept);
}

const ErrorNote *note_at(Position position) {
  const Entry *entry = find_entry(position);
  return entry ? map_get(&entry->notes, position_key(position)) : NULL;
}

static bool ends_line(const Source *source, size_t offset) {
  if (source->text[offset] != '\r') return source->text[offset] == '\n';
  return offset + 1 == source->length || source->text[offset + 1] != '\n';
}

// A byte that is no part of a character, as in a comment in Latin-1, takes a column of its own.
static bool continues_character(const Source *source, size_t offset) {
  enum { CONTINUATION_MASK = 0xC0, CONTINUATION = 0x80, CONTINUATIONS_MAX = 3 };
  const uint8_t *text = (const uint8_t *)source->text;
  size_t start = offset;
  while (start > 0 && offset - start < CONTINUATIONS_MAX &&
         (text[start] & CONTINUATION_MASK) == CONTINUATION)
    start--;
  return start < offset && u8_mblen(text + start, source->length - start) > (int)(offset - start);
}

static Milestone advance(const Source *source, Milestone milestone, size_t from, size_t to) {
  for (size_t offset = from; offset < to; offset++) {
    if (ends_line(source, offset))
      milestone = (Milestone){milestone.line + 1, 1};
    else if (!continues_character(source, offset))
      milestone.column++;
  }
  return milestone;
}

static Milestone *lay_milestones(Arena *arena, const Source *source) {
  size_t count = source->length / MILESTONE_BYTES + 1;
  Milestone *milestones = NEW_ARRAY(arena, Milestone, count);
  milestones[0] = (Milestone){1, 1};
  for (size_t index = 1; index < count; index++)
    milestones[index] = advance(source, milestones[index - 1], (index - 1) * MILESTONE_BYTES,
                                index * MILESTONE_BYTES);
  return milestones;
}

Place position_place(Position position) {
  Entry *entry = find_entry(position);
  if (!entry) return (Place){0};
  const Source *source = &entry->source;
  if (!entry->milestones) entry->milestones = lay_milestones(&entry->arena, source);
  size_t offset = position.offset - source->start.offset;
  size_t index = offset / MILESTONE_BYTES;
  Milestone place = advance(source, entry->milestones[index], index * MILESTONE_BYTES, offset);
  return (Place){source->path, place.line, place.column, source->is_built_in};
}

static bool is_line_break(char byte) { return byte == '\n' || byte == '\r'; }

Excerpt position_excerpt(Position position) {
  const Source *source = position_source(position);
  if (!source) return (Excerpt){0};
  size_t start = position.offset - source->start.offset;
  while (start > 0 && !ends_line(source, start - 1)) start--;
  size_t end = start;
  while (end < source->length && !is_line_break(source->text[end])) end++;
  Place place = position_place(position);
  return (Excerpt){source->text + start, end - start, place.line, place.column};
}

// A source has no more lines than positions.
const void *line_identity(Position position) {
  return (void *)((uintptr_t)position_source(position)->start.offset +
                  position_place(position).line - 1);
}
