// The IR's printer, reader and verifier, what is kept between passes, and some passes fed directly.
#include <stdlib.h>
#include <string.h>

#include "ir/graph.h"
#include "ir/sweep.h"
#include "ir/text.h"
#include "ir/verify.h"
#include "optimize/flow/audit.h"
#include "optimize/passes.h"
#include "runtime/memory/heap.h"

static Arena arena;

static void expect_text(const char *text, const char *part, bool is_wanted) {
  if ((text && strstr(text, part)) == is_wanted) return;
  fprintf(stderr, "\"%s\" should %sbe in:\n%s\n", part, is_wanted ? "" : "not ",
          text ? text : "(nothing)");
  exit(EXIT_FAILURE);
}

static Program *swept(const char *text) {
  const char *error = NULL;
  Program *program = read_program(&arena, text, &error);
  if (!program) expect_text(error, "no error", true);
  sweep_program(program);
  return program;
}

static const char *printed(const Program *program) {
  char *bytes = NULL;
  size_t length = 0;
  FILE *stream = open_memstream(&bytes, &length);
  print_program(stream, program);
  fclose(stream);
  const char *text = arena_copy(&arena, bytes, length + 1);
  free(bytes);
  return text;
}

// The numbers that make names unique are not kept.
static const char *without_digits(const char *text) {
  char *kept = arena_allocate(&arena, strlen(text) + 1);
  for (char *end = kept; *text; text++)
    if (!strchr("0123456789", *text)) *end++ = *text;
  return kept;
}

static const char even_and_odd[] =
    "(function main.1 (block b1 (n.1) (p.1 cons n.1 '(a \"b\" #\\c)) (call-direct even.1 even.1 "
    "n.1 b2))"
    "                 (block b2 (r.1) (l.1 cons r.1 p.1) (return l.1)))"
    "(function even.1 (block b3 (n.2) (z.1 zero? n.2) (branch z.1 b4 b5))"
    "                 (block b4 () (return '#t))"
    "                 (block b5 () :cold (m.1 %- n.2 '1) (call-direct odd.1 odd.1 m.1)))"
    "(function odd.1 (block b6 (n.3) (m.2 %- n.3 '1) (call-direct even.1 even.1 m.2)))";

static void test_round_trip(void) {
  const char *once = printed(swept(even_and_odd));
  expect_text(once, "'(a \"b\" #\\c)", true);
  expect_text(once, ":cold", true);
  expect_text(without_digits(printed(swept(once))), without_digits(once), true);
}

static void test_contification(void) {
  Program *program = swept(even_and_odd);
  contify(program);
  sweep_program(program);
  expect_text(verify_program(program), "", false);
  expect_text(printed(program), "call", false);
  expect_text(printed(program), "; loop", true);
}

static void test_broken_rules(void) {
  static const char *const cases[][2] = {
      {"(function f.1 (block b1 (c.1) (branch c.1 b2 b3)) (block b2 () (x.1 car c.1) (jump b3)) "
       "(block b3 () (return x.1)))",
       "an operand is out of scope"},
      {"(function f.1 (block b1 () (x.1 car '1 '2) (return x.1)))",
       "a primitive has the wrong number of arguments"},
      {"(function f.1 (block b1 (x.1) (call-direct f.1 f.1)))",
       "a direct call has the wrong number of arguments"},
      {"(function f.1 (block b1 (x.1) (y.1 car x.1 :double) (return y.1)))",
       "does not return this representation"},
      {"(function f.1 (block b1 () (jump b1)))", "a target is an entry"},
  };
  for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
    expect_text(verify_program(swept(cases[index][0])), cases[index][1], true);
}

static const char two_ways[] =
    "(function f.1 (block b1 (x.1) (branch x.1 b2 b3))"
    "  (block b2 () (y.1 cons '1 '2) (z.1 set-car! y.1 x.1) (return y.1))"
    "  (block b3 () (w.1 car x.1) (return w.1)))";

static Node *operation(const Program *program, size_t block, size_t place) {
  return program->start->blocks.items[block]->body.items[place];
}

static void test_unnoted_changes(void) {
  Program *program = swept(two_ways);
  Block *entry = program->start->entry;
  entry->targets.items[0] = entry->targets.items[1];
  expect_text(verify_program(program), "the analyses of its blocks are out of date", true);

  program = swept(two_ways);
  operation(program, 2, 0)->primitive = &primitives[PRIMITIVE_cdr];
  expect_text(verify_program(program), "what the sweep knows of it is out of date", true);
}

static void test_noted_changes(void) {
  Program *program = swept(two_ways);
  find_dominators(program, program->start);
  Block *entry = program->start->entry;
  set_target(entry, 0, entry->targets.items[1]);
  sweep_program(program);
  expect_text(verify_program(program), "", false);
  expect_text(printed(program), "set-car!", false);
}

static void expect_no_change(Program *program, bool (*pass)(Program *)) {
  Moment before = program->now;
  expect_text(pass(program) || program->now > before ? "a change" : "", "a change", false);
}

static void test_settled_program(void) {
  Program *program = swept(even_and_odd);
  program->is_closed = true;
  for (unsigned round = 0; round < 4; round++) {
    refine_by_flow(program);
    sweep_program(program);
    fold_only(program);
    sweep_program(program);
  }
  expect_no_change(program, refine_by_flow);
  expect_no_change(program, fold_only);
  expect_no_change(program, share_operations);
  expect_no_change(program, hoist_invariants);
}

static void test_false_facts(void) {
  Program *program = swept(two_ways);
  expect_text(audit_facts(program), "", false);
  prove(operation(program, 2, 0), 1);
  expect_text(audit_facts(program), "a check that is proven is certain to fail", true);

  program = swept(two_ways);
  operation(program, 1, 0)->lacks_identity = true;
  expect_text(audit_facts(program), "a pair that lacks identity is assigned", true);

  program = swept("(function f.1 (block b1 () (x.1 %+ 'a '1) (return x.1)))");
  operation(program, 0, 0)->is_total = true;
  expect_text(audit_facts(program), "arithmetic that is total is given no number", true);

  program = swept(two_ways);
  prove(operation(program, 1, 1), PROVEN_IN_RANGE);
  sweep_program(program);
  expect_text(verify_program(program), "without an index is proven to be in range", true);
}

static void test_several_results(void) {
  Program *program = swept("(function f.1 (block b1 () (call g.1)))"
                           "(function g.1 (block b2 () (return '1 '2)))");
  expect_text(audit_facts(program), "a call that is not direct may give several results", true);
}

static void test_bad_text(void) {
  static const char *const cases[][2] = {
      {"(function f.1 (block b1 () (return x.1)))", "not defined: x.1"},
      {"(function f.1 (block b1 (x.1 x.1) (return x.1)))", "not a new name: x.1"},
      {"(function f.1 (block b1 () (x.1 frob) (return x.1)))", "no such operation: frob"},
      {"(function f.1", "unreadable"},
  };
  for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
    const char *error = NULL;
    read_program(&arena, cases[index][0], &error);
    expect_text(error, cases[index][1], true);
  }
}

int main(void) {
  smelt_initialize_heap();
  test_round_trip();
  test_contification();
  test_broken_rules();
  test_unnoted_changes();
  test_noted_changes();
  test_settled_program();
  test_false_facts();
  test_several_results();
  test_bad_text();
  arena_free(&arena);
  return EXIT_SUCCESS;
}
