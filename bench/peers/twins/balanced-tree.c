/* balanced-tree.scm by hand: the same persistent tree, with the comparison as a function pointer.
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "arena.h"

typedef union {
  long number;
  const char *name;
} Key;

typedef bool Less(Key, Key);

typedef struct Node {
  Key key;
  long value;
  struct Node *left, *right;
  long height;
} Node;

static Arena arena, spare;

static bool number_less(Key a, Key b) { return a.number < b.number; }
static bool name_less(Key a, Key b) { return strcmp(a.name, b.name) < 0; }

static long height(Node *tree) { return tree ? tree->height : 0; }
static long lean(Node *tree) { return height(tree->right) - height(tree->left); }

static Node *join(Key key, long value, Node *left, Node *right) {
  long taller = height(left) > height(right) ? height(left) : height(right);
  return NEW(&arena, Node, key, value, left, right, taller + 1);
}

static Node *with_children(Node *tree, Node *left, Node *right) {
  return join(tree->key, tree->value, left, right);
}

static Node *rotate_left(Node *tree) {
  Node *right = tree->right;
  return with_children(right, with_children(tree, tree->left, right->left), right->right);
}

static Node *rotate_right(Node *tree) {
  Node *left = tree->left;
  return with_children(left, left->left, with_children(tree, left->right, tree->right));
}

static Node *rebalance(Node *tree, Node *left, Node *right) {
  switch (height(right) - height(left)) {
  case 2:
    return rotate_left(with_children(tree, left, lean(right) < 0 ? rotate_right(right) : right));
  case -2:
    return rotate_right(with_children(tree, lean(left) > 0 ? rotate_left(left) : left, right));
  default: return with_children(tree, left, right);
  }
}

static Node *insert(Less *less, Node *tree, Key key, long value) {
  if (!tree) return join(key, value, NULL, NULL);
  if (less(key, tree->key))
    return rebalance(tree, insert(less, tree->left, key, value), tree->right);
  if (less(tree->key, key))
    return rebalance(tree, tree->left, insert(less, tree->right, key, value));
  return join(key, value, tree->left, tree->right);
}

static long lookup(Less *less, Node *tree, Key key, long absent) {
  while (tree) {
    if (less(key, tree->key))
      tree = tree->left;
    else if (less(tree->key, key))
      tree = tree->right;
    else
      return tree->value;
  }
  return absent;
}

static Node *without_least(Node *tree, Node **least) {
  if (tree->left) return rebalance(tree, without_least(tree->left, least), tree->right);
  *least = tree;
  return tree->right;
}

static Node *without(Less *less, Node *tree, Key key) {
  if (!tree) return NULL;
  if (less(key, tree->key)) return rebalance(tree, without(less, tree->left, key), tree->right);
  if (less(tree->key, key)) return rebalance(tree, tree->left, without(less, tree->right, key));
  if (!tree->right) return tree->left;
  Node *least, *rest = without_least(tree->right, &least);
  return rebalance(least, tree->left, rest);
}

static Node *copy(Node *tree) {
  return tree ? with_children(tree, copy(tree->left), copy(tree->right)) : NULL;
}

/* Old versions would fill a gigabyte, and the time would go on page faults. So the tree moves to
   the other arena now and then. */
static Node *drop_old_versions(Node *tree) {
  if (arena.next - arena.start < 16 << 20) return tree;
  Arena full = arena;
  arena = spare, spare = full;
  release_all(&arena);
  return copy(tree);
}

static Node *churn(long steps) {
  Node *tree = NULL;
  for (long step = 0, seed = 42; step < steps; step++, seed = seed * 48271 % 2147483647) {
    Key key = {.number = seed / 8 % 50000};
    if (seed % 8 < 2)
      tree = without(number_less, tree, key);
    else
      tree = insert(number_less, tree, key, 1 + lookup(number_less, tree, key, 0));
    tree = drop_old_versions(tree);
  }
  return tree;
}

static Node *add_names(Node *from, Node *to) {
  if (!from) return to;
  to = add_names(from->left, to);
  char *name = allocate(&arena, 24);
  sprintf(name, "%ld", from->key.number);
  return add_names(from->right, insert(name_less, to, (Key){.name = name}, from->value));
}

static long count(Node *tree) { return tree ? count(tree->left) + 1 + count(tree->right) : 0; }

static long checksum(Node *tree, long sum) {
  return tree ? checksum(tree->right, (checksum(tree->left, sum) * 31 + tree->value) % 65521) : sum;
}

static void report(Node *tree) {
  printf("(%ld %ld %ld)\n", height(tree), count(tree), checksum(tree, 0));
}

int main(int argc, char **argv) {
  arena = make_arena(), spare = make_arena();
  Node *by_number = churn(atol(argv[1]));
  report(by_number);
  report(add_names(by_number, NULL));
}
