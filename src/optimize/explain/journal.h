// What the passes tell `smelt explain`. A program has a journal only if findings are wanted or it
// has assertions to check, and nothing here may change the code.
//
// When a pass makes a change, or meets an obstacle, it attaches ("pins") a note to the operations
// concerned. The note is copied and deleted along with them, and only the notes that are on the
// final code become findings. No note is needed for what the final code shows by itself. For
// example, a jump that came from a call in the source shows that the call was made a jump.
#ifndef SMELT_OPTIMIZE_EXPLAIN_JOURNAL_H
#define SMELT_OPTIMIZE_EXPLAIN_JOURNAL_H

#include "optimize/explain/outline.h"
#include "optimize/loops/loop.h"
#include "report/finding.h"

typedef struct Journal {
  Arena *arena;
  Outline outline;
  Nodes taken_apart; // constructors, as they were then
} Journal;

// Why a pass gave up: "`display` at 3:5" and then the complaint, "has an effect".
typedef struct {
  const Node *node;
  const char *complaint;
} Obstacle;

typedef struct {
  FindingKind kind;
  bool is_missed; // `kind` is what did not happen
  Position position;
  const char *message;
  Position cause;
  Obstacle obstacle;     // if the message was made of one
  bool needs_repetition; // it is of no interest in code that runs once
  bool is_about_stages;  // of a pipeline, as opposed to a list between two of them
  unsigned kernel;       // as in a Finding
} Note;

typedef struct Notes {
  const Note *first;
  const struct Notes *rest;
} Notes;

// Returns false, so that a test can give its reason and fail in one statement.
static inline bool give_up(Obstacle *obstacle, const Node *node, const char *complaint) {
  *obstacle = (Obstacle){node, complaint};
  return false;
}

// The program must be swept, and not yet optimized.
void open_journal(Program *program);
// arithmetic.c: for the program as the last flow analysis leaves it.
void note_generic_arithmetic(Program *program);
// findings.c: for the final program.
Findings read_journal(Program *program);

void pin_note(Journal *journal, Note note, Nodes nodes);
void pin_note_to_blocks(Journal *journal, Note note, Blocks blocks);
// The fields of this constructor are being used without the object. The journal may be NULL.
static inline void note_taken_apart(Journal *journal, const Node *constructor) {
  if (journal && constructor->op == OP_PRIMITIVE)
    PUSH(journal->arena, journal->taken_apart,
         arena_copy(journal->arena, constructor, sizeof(Node)));
}
// "SUBJECT: `display` at 3:5 has an effect".
Note missed_note(Journal *journal, FindingKind kind, Position position, const char *subject,
                 Obstacle obstacle);

// words.c: places and things as the user knows them.

// The innermost place in the user's code, or NULL. For a record's procedure that is the call of it.
const Origin *user_origin(const Node *node);
// The position of that, or else of the one use of the library that has the operation, or nowhere.
Position written_at(const Journal *journal, const Node *node);
// Whether the user wrote the operation itself, and not merely a call of a library that has it.
bool is_written_by_user(const Node *node);
// Like `written_at`, but any of several uses will do.
Position blamed_position(const Journal *journal, const Node *node);
// The origin of the way back to its head, and where that says the loop was written.
const Origin *loop_origin(const Journal *journal, const Loop *loop);
Position loop_position(const Journal *journal, const Loop *loop);

// "3:5", with the file too unless it is the file of `from`.
const char *position_text(Journal *journal, Position position, Position from);
// "`map`" for a form that starts so, or else `otherwise`.
const char *form_text(Journal *journal, Position position, const char *otherwise);
// "`display` at 3:5".
const char *node_text(Journal *journal, const Node *node, Position from);
// "`name`", or "the lambda at 3:5".
const char *procedure_text(Journal *journal, const Procedure *procedure, Position from);
// "a pair", for an operation that makes one.
const char *object_text(Journal *journal, const Node *node);
const char *name_in_quotes(Journal *journal, value name);

typedef ARRAY(const char *) Phrases;
// Adds it unless it is there.
void add_phrase(Journal *journal, Phrases *phrases, const char *phrase);
// "a, b and c". A long list ends in "and 5 more".
const char *join_phrases(Journal *journal, Phrases phrases);

#define SAY(journal, ...) arena_format((journal)->arena, __VA_ARGS__)

#endif
