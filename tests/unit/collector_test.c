// Where the collector puts objects, and that data of every shape comes through it whole.
#include "runtime/data/pair.h"
#include "runtime/memory/collect.h"
#include "runtime/memory/identity.h"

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

int main(void) {
  setenv("SMELT_HEAP_MAX", "256M", true);
  smelt_initialize_heap();
  test_a_tree_is_copied_depth_first();
  test_only_lasting_data_is_built_in_place();
  test_a_graph_that_overflows_the_stack();
  test_a_large_heap_is_compacted_where_it_is();
  return EXIT_SUCCESS;
}
