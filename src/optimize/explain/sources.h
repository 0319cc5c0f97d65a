// Where a value of an unwanted kind comes from. Flow analysis says only which kinds reach a place,
// so this follows the same steps backwards.
#ifndef SMELT_OPTIMIZE_EXPLAIN_SOURCES_H
#define SMELT_OPTIMIZE_EXPLAIN_SOURCES_H

#include "optimize/flow/flow.h"

// A value at one of its uses.
typedef struct {
  Node *node;        // NULL if the value is all that `place` holds
  const void *place; // the node, or a cell of the analysis
  const Node *user;
  Type type; // as it is known there
} Inflow;

typedef struct {
  Flow *flow;
  Map by_place; // the sources of each place
} Sources;

Sources survey_sources(Flow *flow);

// The nearest constant, operation or parameter that brings in a kind other than the `wanted` ones,
// with just those other kinds as its type. Its node is NULL if none is found.
Inflow find_culprit(Sources *sources, Inflow start, KindSet wanted);

#endif
