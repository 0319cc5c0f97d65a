// Data that is known while compiling: a literal, or an object whose constructor is in sight or in
// the definition of a global. Its parts are known too, if they never change.
#ifndef SMELT_OPTIMIZE_PARTIAL_KNOWN_H
#define SMELT_OPTIMIZE_PARTIAL_KNOWN_H

#include "optimize/partial/frozen.h"

typedef struct {
  Program *program;
  Arena *arena;
  Frozen frozen;
  Map makers;       // the answers of `known_maker`
  unsigned nesting; // of its calls
} Knowledge;

// Like `maker_of`, but it also sees through the reading of a known part. The result may belong to
// top-level code, and then cannot be used as an operand unless it is static.
Node *known_maker(Knowledge *knowledge, Node *node);

bool is_known_data(Knowledge *knowledge, Node *node);

// The next two may append operations to `block`, for the parts that they give.

// For an operation that reads known data: a node that can take its place. That is the operation
// itself, with its checks proven, if the part is known but has no other name here. Otherwise NULL.
Node *read_known_data(Knowledge *knowledge, Block *block, Node *operation);
// If the call that ends the block turns out to have a known callee, this makes it a direct one.
bool resolve_call(Knowledge *knowledge, Block *block);

#endif
