#include "optimize/explain/journal.h"

void open_journal(Program *program) {
  program->journal = NEW(program->arena, Journal);
  program->journal->arena = program->arena;
  take_outline(program, &program->journal->outline);
}

static void pin(Journal *journal, const Note *note, Node *node) {
  node->notes = arena_copy(journal->arena, &(Notes){note, node->notes}, sizeof(Notes));
}

void pin_note(Journal *journal, Note note, Nodes nodes) {
  const Note *kept = arena_copy(journal->arena, &note, sizeof note);
  FOR_EACH (node, nodes) pin(journal, kept, node);
}

void pin_note_to_blocks(Journal *journal, Note note, Blocks blocks) {
  const Note *kept = arena_copy(journal->arena, &note, sizeof note);
  FOR_EACH (block, blocks)
    FOR_EACH_NODE (node, block) pin(journal, kept, node);
}

Note missed_note(Journal *journal, FindingKind kind, Position position, const char *subject,
                 Obstacle obstacle) {
  return (Note){.kind = kind,
                .is_missed = true,
                .position = position,
                .message = SAY(journal, "%s: %s %s", subject,
                               node_text(journal, obstacle.node, position), obstacle.complaint),
                .cause = blamed_position(journal, obstacle.node),
                .obstacle = obstacle};
}
