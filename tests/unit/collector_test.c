// Where the collector puts objects, and that data of every shape comes through it whole.
#include "runtime/data/pair.h"
#include "runtime/memory/collect.h"
#include "runtime/memory/identity.h"
#include "runtime/memory/weak.h"

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check(condition, #condition, __LINE__)

static void check(bool holds, const char *text, int line) {
  if (holds) return;
  fprintf(stderr, "line %d: %s\n", line, text);
  exit(EXIT_FAILURE);
}

static void poll_heap(void) {
  if (heap_pointer > smelt.heap_limit) CHECK(smelt_collect());
}

static void collect_fully(void) {
  smelt_request_full_collection();
  CHECK(smelt_collect());
  smelt_check_heap();
}

static value *slots_of(value vector) { return slots_at(vector, TAG_VECTOR); }

static value two_slots(value left, value right) {
  value vector = smelt_allocate(KIND_VECTOR, 2);
  slots_of(vector)[0] = left;
  slots_of(vector)[1] = right;
  return vector;
}

// Levels of pairs and of vectors take turns.
static value make_tree(size_t height) {
  if (height == 0) return NIL;
  value left = make_tree(height - 1), right = make_tree(height - 1);
  return height % 2 ? cons(left, right) : two_slots(left, right);
}

// Returns the address after the tree.
static const value *check_in_order_of_walk(value tree, const value *expected) {
  if (tree == NIL) return expected;
  CHECK(address_of(tree) == expected);
  const value *children = is_pair(tree) ? expected : expected + 1;
  return check_in_order_of_walk(children[1], check_in_order_of_walk(children[0], children + 2));
}

static void test_a_tree_is_copied_depth_first(void) {
  value *tree = smelt_hold(make_tree(12));
  CHECK(smelt_collect());
  check_in_order_of_walk(*tree, address_of(*tree));
  collect_fully();
  check_in_order_of_walk(*tree, address_of(*tree));
  smelt_release(tree);
}

static size_t neighbour(size_t index, size_t which, size_t count) {
  return (index * 7919 + which * 104729 + 1) % count;
}

// Node i is (i . #(first second)), and has garbage of some size beside it.
static value make_graph(size_t count) {
  value table = smelt_allocate(KIND_VECTOR, count), *nodes = slots_of(table);
  for (size_t index = 0; index < count; index++) {
    nodes[index] = cons(make_index(index), two_slots(NIL, NIL));
    make_tree(index % 3);
  }
  for (size_t index = 0; index < count; index++)
    for (size_t which = 0; which < 2; which++)
      slots_of(cdr(nodes[index]))[which] = nodes[neighbour(index, which, count)];
  return table;
}

static void check_graph(value table, size_t count) {
  const value *nodes = slots_of(table);
  for (size_t index = 0; index < count; index++) {
    CHECK(car(nodes[index]) == make_index(index));
    for (size_t which = 0; which < 2; which++)
      CHECK(slots_of(cdr(nodes[index]))[which] == nodes[neighbour(index, which, count)]);
  }
}

static void test_a_graph_that_overflows_the_stack(void) {
  enum { COUNT = 100003 };
  value *graph = smelt_hold(make_graph(COUNT));
  CHECK(smelt_collect());
  check_graph(*graph, COUNT);
  collect_fully();
  check_graph(*graph, COUNT);
  smelt_release(graph);
}

// Fills the nursery and collects. The result is whether a new object stayed where it was.
static bool fill_nursery(value *list, bool keeps_all) {
  value first = cons(NIL, *list);
  uint64_t identity = smelt_identity(first);
  value *held = smelt_hold(first);
  while (heap_pointer <= smelt.heap_limit) *list = cons(NIL, keeps_all ? *list : NIL);
  poll_heap();
  bool has_stayed = *held == first;
  CHECK(smelt_identity(*held) == identity);
  smelt_release(held);
  return has_stayed;
}

static void test_only_lasting_data_is_built_in_place(void) {
  enum { ROUNDS = 20 };
  value *list = smelt_hold(NIL);
  size_t stayed = 0;
  for (size_t round = 0; round < ROUNDS; round++) stayed += fill_nursery(list, false);
  CHECK(stayed == 0);
  for (size_t round = 0; round < ROUNDS; round++) stayed += fill_nursery(list, true);
  CHECK(stayed >= ROUNDS / 4);
  smelt_check_heap();

  // It ends soon after the data stops surviving.
  for (size_t round = 0; round < ROUNDS; round++) fill_nursery(list, false);
  for (size_t round = 0; round < ROUNDS; round++) CHECK(!fill_nursery(list, false));
  smelt_release(list);
}

static void test_a_large_heap_is_compacted_where_it_is(void) {
  enum { COUNT = 200003 };
  collect_fully();
  value *graph = smelt_hold(NIL), *list = smelt_hold(NIL);
  // The graph lies between two stretches of the list, which then dies.
  while (used_bytes() < smelt_heap.bound.bytes / 4) fill_nursery(list, true);
  *graph = make_graph(COUNT);
  fill_nursery(list, true);
  fill_nursery(list, true);
  smelt_release(list);
  uint64_t identity = smelt_identity(*graph);
  Range before = smelt_heap.old;
  collect_fully();
  CHECK(smelt_heap.old.start == before.start);
  CHECK(range_bytes(smelt_heap.old) < COUNT * (6 * sizeof(value)) + KILOBYTE);
  CHECK(smelt_identity(*graph) == identity);
  check_graph(*graph, COUNT);
}

// Ephemerons, in the ways of collecting that a program cannot ask for.

static value *key, *kept, *doomed;

static void make_ephemerons(size_t datum_length) {
  value datum = NIL;
  for (size_t index = 0; index < datum_length; index++) datum = cons(TRUE, datum);
  *key = cons(NIL, NIL);
  *kept = smelt_make_ephemeron(*key, datum);
  *doomed = smelt_make_ephemeron(cons(NIL, NIL), TRUE);
}

static void check_ephemerons(int64_t datum_length, bool is_doomed_broken) {
  smelt_check_heap();
  CHECK(ephemeron_key(*kept) == *key);
  CHECK(smelt_proper_length(ephemeron_datum(*kept)) == datum_length);
  CHECK(is_ephemeron_broken(*doomed) == is_doomed_broken);
}

static void test_ephemerons_in_a_minor_collection(void) {
  size_t full_collections = smelt_heap.full_collections;
  make_ephemerons(3);
  CHECK(smelt_collect());
  CHECK(smelt_heap.full_collections == full_collections);
  check_ephemerons(3, true);
}

// The nursery moves as it is, so nothing is found dead until the next full collection.
static void test_ephemerons_in_a_promotion(void) {
  make_ephemerons(4);
  smelt_promote_nursery();
  heap_pointer = smelt.nursery_start;
  smelt_restore_heap_limit();
  check_ephemerons(4, false);
  collect_fully();
  check_ephemerons(4, true);
}

// A trial counts what only an ephemeron keeps, and breaks nothing.
static void test_ephemerons_in_a_trial(void) {
  enum { LENGTH = 20000, BYTES = 2 * sizeof(value) * LENGTH };
  make_ephemerons(LENGTH);
  value *doomed_key = smelt_hold(ephemeron_key(*doomed));
  collect_fully();
  smelt_release(doomed_key);
  CHECK(!smelt_is_little_alive(BYTES / 2));
  CHECK(smelt_is_little_alive(2 * (size_t)BYTES));
  check_ephemerons(LENGTH, false);
}

// This follows the trial, whose data is so nearly all alive that the compaction moves nothing.
static void test_ephemerons_in_a_compaction(void) {
  value before = *kept;
  int64_t length = smelt_proper_length(ephemeron_datum(*kept));
  smelt_compact();
  CHECK(*kept == before);
  check_ephemerons(length, true);
}

static void test_ephemerons(void) {
  key = smelt_hold(NIL);
  kept = smelt_hold(NIL);
  doomed = smelt_hold(NIL);
  collect_fully();
  test_ephemerons_in_a_minor_collection();
  test_ephemerons_in_a_promotion();
  test_ephemerons_in_a_trial();
  test_ephemerons_in_a_compaction();
  *key = *kept = *doomed = NIL;
  collect_fully();
  CHECK(smelt_weak.ephemerons.count == 0 && smelt_heap.external_bytes == 0);
}

int main(void) {
  setenv("SMELT_HEAP_MAX", "256M", true);
  smelt_initialize_heap();
  test_ephemerons();
  test_a_tree_is_copied_depth_first();
  test_only_lasting_data_is_built_in_place();
  test_a_graph_that_overflows_the_stack();
  test_a_large_heap_is_compacted_where_it_is();
  return EXIT_SUCCESS;
}
