// The numbers of a program's symbols.
//
// A symbol is an immediate, so that C can compare it with a constant and switch on it. Its number
// must therefore be known when a unit is compiled, yet must not change when another unit gains a
// symbol. So it is a hash of its name, or the next number that is free. Symbols that are cases of
// one switch need numbers that are close together, for a jump table, so they are placed as a group.
#include <stdlib.h>

#include "emit/emitter.h"
#include "runtime/text/symbol.h"

typedef struct Group {
  struct Group *parent; // as a union-find
  uint64_t hash;        // the least of those of its symbols
  ARRAY(value) symbols;
} Group;

typedef struct {
  const Node *exit;
  uint64_t hash; // of its cases
} Switch;

typedef struct {
  Emitter *emitter;
  ARRAY(Switch) switches;
  ARRAY(value) mentioned;
  Map group_by_symbol;
} Survey;

static Group *find_group(Survey *survey, value symbol) {
  Group *group = map_get(&survey->group_by_symbol, symbol);
  if (!group) {
    group = NEW(survey->emitter->arena, Group);
    *group = (Group){.parent = group, .hash = mix_name(0, symbol)};
    map_put(survey->emitter->arena, &survey->group_by_symbol, symbol, group);
    PUSH(survey->emitter->arena, survey->mentioned, symbol);
  }
  while (group->parent != group) group = group->parent = group->parent->parent;
  return group;
}

static void survey_switch(Survey *survey, const Node *exit) {
  Nodes cases = operands_from(exit, 1);
  if (!is_symbol(cases.items[0]->constant)) return;
  uint64_t hash = 0;
  FOR_EACH (key, cases) {
    hash = mix_name(hash, key->constant);
    Group *first = find_group(survey, cases.items[0]->constant);
    Group *other = find_group(survey, key->constant);
    if (other->hash < first->hash) first->hash = other->hash;
    other->parent = first;
  }
  PUSH(survey->emitter->arena, survey->switches, (Switch){exit, hash});
}

static int largest_switch_first(const void *left, const void *right) {
  const Switch *first = left, *second = right;
  if (first->exit->operands.count != second->exit->operands.count)
    return first->exit->operands.count > second->exit->operands.count ? -1 : 1;
  return (first->hash > second->hash) - (first->hash < second->hash);
}

static int largest_group_first(const void *left, const void *right) {
  const Group *first = *(Group *const *)left, *second = *(Group *const *)right;
  if (first->symbols.count != second->symbols.count)
    return first->symbols.count > second->symbols.count ? -1 : 1;
  if (first->hash != second->hash) return first->hash < second->hash ? -1 : 1;
  // Only an uninterned symbol has the name of another.
  return bits_of(first->symbols.items[0]) < bits_of(second->symbols.items[0]) ? -1 : 1;
}

static bool is_taken(const Emitter *emitter, size_t number) {
  return number < emitter->symbols.count && emitter->symbols.items[number] != FALSE;
}

static void give_number(Emitter *emitter, value symbol, size_t number) {
  while (emitter->symbols.count <= number) PUSH(emitter->arena, emitter->symbols, FALSE);
  emitter->symbols.items[number] = symbol;
  map_put(emitter->arena, &emitter->symbol_numbers, symbol, (void *)(number + 1));
}

static void place_group(Emitter *emitter, const Group *group, size_t range) {
  size_t first = group->hash % range;
  for (size_t number = first; number < first + group->symbols.count; number++)
    if (is_taken(emitter, number)) first = number + 1;
  FOR_EACH (symbol, group->symbols) give_number(emitter, symbol, first + symbol_index);
}

void number_symbols(Emitter *emitter) {
  Arena *arena = emitter->arena;
  Survey survey = {.emitter = emitter};
  FOR_EACH (function, emitter->program->functions)
    FOR_EACH (block, function->blocks) {
      if (block->exit->op == OP_SWITCH) survey_switch(&survey, block->exit);
      FOR_EACH_NODE (node, block)
        FOR_EACH (used, node->operands)
          if (used->op == OP_CONSTANT && is_symbol(used->constant))
            find_group(&survey, used->constant);
    }
  if (!survey.mentioned.count) return;

  // The cases of the largest switch come first in their group, side by side.
  if (survey.switches.count)
    qsort(survey.switches.items, survey.switches.count, sizeof(Switch), largest_switch_first);
  __typeof__(survey.mentioned) ordered = {0};
  FOR_EACH (found, survey.switches)
    for (size_t index = 1; index < found.exit->operands.count; index++)
      PUSH(arena, ordered, found.exit->operands.items[index]->constant);
  FOR_EACH (symbol, survey.mentioned) PUSH(arena, ordered, symbol);
  ARRAY(Group *) groups = {0};
  Map is_listed = {0};
  FOR_EACH (symbol, ordered) {
    if (map_get(&is_listed, symbol)) continue;
    map_put(arena, &is_listed, symbol, symbol);
    Group *group = find_group(&survey, symbol);
    if (!group->symbols.count) PUSH(arena, groups, group);
    PUSH(arena, group->symbols, symbol);
  }

  // Every number changes when the range does, so it grows rarely and by much.
  size_t range = 256;
  while (range < 2 * survey.mentioned.count) range *= 4;
  if (groups.items) qsort(groups.items, groups.count, sizeof(Group *), largest_group_first);
  FOR_EACH (group, groups) place_group(emitter, group, range);
}

// A symbol that only the tables mention may have any number, so it fills a gap.
size_t symbol_number(Emitter *emitter, value symbol) {
  if (!map_get(&emitter->symbol_numbers, symbol)) {
    while (is_taken(emitter, emitter->first_gap)) emitter->first_gap++;
    give_number(emitter, symbol, emitter->first_gap);
  }
  return (uintptr_t)map_get(&emitter->symbol_numbers, symbol) - 1;
}
