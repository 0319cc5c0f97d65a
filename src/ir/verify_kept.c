// Checks what is kept about functions between passes (ir.h). It forgets all of that, works it out
// afresh, and compares. A difference means that a pass changed a function without noting it.
#include "ir/graph.h"
#include "ir/sweep.h"
#include "ir/verify.h"

typedef uint64_t Digest;

static Digest mix(Digest digest, uint64_t word) {
  digest = (digest ^ word) * 0x9E3779B97F4A7C15U;
  return digest ^ digest >> 32;
}

static Digest digest_graph(const Function *function, unsigned analyses) {
  Digest digest = analyses & ANALYSIS_LOOPS && function->has_loops;
  FOR_EACH (block, function->blocks) {
    digest = mix(mix(mix(digest, block->id), block->index), block->is_loop_head);
    FOR_EACH (predecessor, block->predecessors) digest = mix(digest, predecessor->id);
    if (analyses & ANALYSIS_LOOPS) digest = mix(digest, block->is_in_loop);
    if (!(analyses & ANALYSIS_DOMINATORS)) continue;
    digest = mix(mix(digest, block->preorder), block->postorder);
    digest = mix(digest, block->dominator ? block->dominator->id : 0);
    FOR_EACH (child, block->dominated) digest = mix(digest, child->id);
  }
  return digest;
}

static Digest digest_use(Digest digest, const Node *node) {
  digest = mix(digest, node->id);
  return node->op == OP_CONSTANT ? digest : mix(mix(digest, node->uses), node->calls);
}

static Digest digest_contents(const Function *function) {
  Digest digest = mix(mix(function->index, function->size), function->contents.operations);
  digest = mix(mix(digest, function->escapes), function->is_recursive);
  FOR_EACH (link, function->contents.links) digest = mix(digest, link.node->id);
  FOR_EACH (id, function->contents.primitives) digest = mix(digest, id);
  FOR_EACH (block, function->blocks) {
    FOR_EACH (parameter, block->parameters) digest = digest_use(digest, parameter);
    FOR_EACH_NODE (node, block) {
      digest = digest_use(digest, node);
      FOR_EACH (used, node->operands) digest = digest_use(digest, used);
      if (node->global) digest = mix(digest, node->global->writers.count);
    }
  }
  return digest;
}

typedef struct {
  Function *function;
  unsigned analyses;
  Digest graph, contents;
} Kept;

static const char *difference(Program *program, Kept kept) {
  Function *function = kept.function;
  if (kept.analyses & ANALYSIS_DOMINATORS) find_dominators(program, function);
  if (kept.analyses & ANALYSIS_LOOPS) find_loops(function);
  if (kept.graph != digest_graph(function, kept.analyses)) return "the analyses of its blocks are";
  return kept.contents != digest_contents(function) ? "what the sweep knows of it is" : NULL;
}

const char *verify_kept_analyses(Program *program) {
  Arena arena = {0};
  ARRAY(Kept) all = {0};
  FOR_EACH (function, program->functions) {
    PUSH(&arena, all,
         (Kept){function, function->analyses, digest_graph(function, function->analyses),
                digest_contents(function)});
    function->analyses = 0;
  }
  sweep_program(program);
  const char *problem = NULL;
  FOR_EACH (kept, all) {
    const char *subject = problem ? NULL : difference(program, kept);
    if (subject)
      problem =
          arena_format(program->arena, "function %u: %s out of date", kept.function->id, subject);
  }
  arena_free(&arena);
  return problem;
}
