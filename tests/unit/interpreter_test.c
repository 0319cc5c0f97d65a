// The interpreter's interface: supplied globals, calls to and from C, freeing, and interrupts.
#include "ir/text.h"
#include "runtime/bodies.h"
#include "runtime/control/interrupt.h"
#include "runtime/control/unwind.h"
#include "runtime/control/watch.h"
#include "runtime/memory/spaces.h"
#include "vm/vm.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

static void require(bool holds, const char *claim) {
  if (holds) return;
  fprintf(stderr, "it is false that %s\n", claim);
  exit(EXIT_FAILURE);
}

static value *shared;

static value *find_global(void *context __attribute__((unused)), const Global *global) {
  return global->name == smelt_symbol("shared") ? shared : NULL;
}

static value compile(const char *text, FILE *listing) {
  Arena arena = {0};
  const char *error = NULL;
  Program *program = read_program(&arena, text, &error);
  require(program, error);
  program->is_open = true;
  value start = smelt_compile_bytecode(
      program,
      (BytecodeOptions){.find_global = find_global, .skips_simplifying = true, .listing = listing});
  arena_free(&arena);
  return start;
}

static value run(const char *text) { return smelt_run(compile(text, NULL), 0, NULL); }

static bool prints_as(value object, const char *expected) {
  char *text = smelt_print_to_c(object, PRINT_WRITE);
  bool is_same = strcmp(text, expected) == 0;
  free(text);
  return is_same;
}

static const char pushes[] = "(function start.1 (block b1 ()"
                             "  (old.2 load @shared.3) (new.4 cons '#(\"item\") old.2)"
                             "  (v.7 store @shared.3 new.4) (v.8 store @own.5 new.4)"
                             "  (own.6 load @own.5) (return own.6)))";

static void test_supplied_globals(void) {
  *shared = NIL;
  run(pushes);
  smelt_request_full_collection();
  value result = run(pushes);
  require(result == *shared && prints_as(result, "(#(\"item\") #(\"item\"))"),
          "two units share a slot, and their constants outlive them");
}

static void test_freeing(void) {
  enum { UNITS = 20000, OBJECTS_MAX = 10 };
  for (int count = 0; count < UNITS; count++) {
    *shared = NIL;
    run(pushes);
  }
  smelt_request_full_collection();
  run(pushes);
  require(smelt_heap.fixed.count < OBJECTS_MAX, "the code of finished units is freed");
}

// (lambda (f n) (f f (- n 1))), with a tail call as compiled code makes it.
static value count_down(value self, value other, value count) {
  (void)self;
  return call_2(other, *shared, fixnum_subtract(count, make_fixnum(1)));
}

static void test_tail_calls_between_engines(void) {
  *shared = allocate_procedure((Code)count_down, 2, 0);
  value result = run("(function start.1 (block b1 ()"
                     "  (c.2 load @shared.3) (call c.2 bounce.4 '3000000)))"
                     "(function bounce.4 (block b2 (c.5 n.6) (z.7 zero? n.6) (branch z.7 b3 b4))"
                     "  (block b3 () (return 'done)) (block b4 () (call c.5 bounce.4 n.6)))");
  require(prints_as(result, "done"), "tail calls through C need no more stack than there is");
}

// The guard is between two loads, which share a dispatch.
static const char guarded[] =
    "(function start.1 (block b1 () (first.2 load @shared.3) (test.4 %any-replaced? '2)"
    "    (branch test.4 b2 b3))"
    "  (block b2 () (return 'replaced))"
    "  (block b3 () (second.5 load @shared.3) (both.6 cons first.2 second.5) (return both.6)))";

static bool is_listed(const char *text, const char *word) {
  char *listing = NULL;
  size_t length = 0;
  FILE *output = open_memstream(&listing, &length);
  compile(text, output);
  fclose(output);
  bool is_found = strstr(listing, word);
  free(listing);
  return is_found;
}

static void test_guards(void) {
  *shared = make_fixnum(0);
  require(!is_listed(guarded, "any_replaced"), "a guard has no instruction");
  require(is_listed(guarded, "load +1"), "a superinstruction runs past a guard");
  value *early = smelt_hold(compile(guarded, NULL));
  // The code that was only listed is freed, and must not be patched.
  smelt_request_full_collection();
  smelt_note_replaced(1);
  require(prints_as(smelt_run(*early, 0, NULL), "(0 . 0)"), "another name changes nothing");
  smelt_note_replaced(2);
  require(prints_as(smelt_run(*early, 0, NULL), "replaced"), "its own name patches the code");
  require(is_listed(guarded, "any_replaced"), "a guard that fails already is an instruction");
  require(prints_as(run(guarded), "replaced"), "that instruction is obeyed");
  smelt_release(early);
}

static void handle_alarm(int number __attribute__((unused))) { smelt_interrupt(); }

static void test_interrupt(const char *endless) {
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = handle_alarm}, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 2000}, NULL);
  require(run(endless) == FAILED, "an endless loop stops");
  require(prints_as(condition_message(smelt_take_failure()), "\"interrupted\""), "it says why");
  require(smelt_take_interrupt() && !smelt_take_interrupt(), "an interrupt is taken once");
  require(run(pushes) != FAILED, "code runs again afterwards");
}

int main(void) {
  smelt_initialize_heap();
  shared = smelt_hold(NIL);
  test_supplied_globals();
  test_freeing();
  test_tail_calls_between_engines();
  test_guards();
  test_interrupt("(function start.1 (block b1 () (jump b2)) (block b2 () (jump b2)))");
  test_interrupt("(function start.1 (block b1 () (call-direct start.1 start.1)))");
  return EXIT_SUCCESS;
}
