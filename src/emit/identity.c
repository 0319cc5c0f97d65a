// A name for each function that does not depend on the rest of the program, so that an edit
// elsewhere leaves its C as it was.
//
// It is a hash of the function's file, of the definition that it lies in, and of its own name. That
// is not enough for two lambdas in one definition, nor for two copies of `map`. Those also take the
// name of a function that refers to them, and then their order in the source.
#include <stdlib.h>
#include <string.h>

#include "emit/emitter.h"
#include "runtime/text/symbol.h"
#include "syntax/source.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t mix_bytes(uint64_t hash, const void *bytes, size_t length) {
  return XXH3_64bits_withSeed(bytes, length, hash);
}

uint64_t mix_number(uint64_t hash, uint64_t number) {
  return mix_bytes(hash, &number, sizeof number);
}

uint64_t mix_name(uint64_t hash, value name) {
  SymbolName text = is_symbol(name) ? smelt_symbol_name(name) : (SymbolName){"", 0};
  return mix_bytes(hash, text.bytes, text.length);
}

Identity claim_identity(Emitter *emitter, uint64_t hash) {
  // Each hash goes on from where its last claim ended, so that many equal ones take linear time.
  const void *key = (void *)(uintptr_t)(hash | 1);
  uintptr_t attempts = (uintptr_t)map_get(&emitter->attempts_by_hash, key);
  Identity identity = 0;
  do identity = (Identity)mix_number(hash, attempts++);
  while (!identity || map_get(&emitter->is_claimed, (void *)(uintptr_t)identity));
  map_put(emitter->arena, &emitter->attempts_by_hash, key, (void *)attempts);
  map_put(emitter->arena, &emitter->is_claimed, (void *)(uintptr_t)identity, emitter);
  return identity;
}

static uint64_t hash_of_path(const Function *function) {
  const Origin *origin = function->origin;
  const char *file = position_place(origin->position).file;
  uint64_t hash = file ? mix_bytes(0, file, strlen(file)) : 0;
  if (origin->owner) hash = mix_name(mix_name(hash, origin->owner->outermost), origin->owner->name);
  return mix_name(hash, function->name) | 1;
}

static int in_source_order(const void *left, const void *right) {
  const Function *first = *(Function *const *)left, *second = *(Function *const *)right;
  // Offsets in different files do not compare in a way that matters, as their hashes differ.
  if (first->origin->position.offset != second->origin->position.offset)
    return first->origin->position.offset < second->origin->position.offset ? -1 : 1;
  return (first->id > second->id) - (first->id < second->id);
}

static void note_referrer(const uint64_t *paths, uint64_t *referrers, const Function *function,
                          const Node *node) {
  if (!needs_code(node) || paths[node->function->index] == paths[function->index]) return;
  if (paths[function->index] > referrers[node->function->index])
    referrers[node->function->index] = paths[function->index];
}

void identify_functions(Emitter *emitter) {
  Arena *arena = emitter->arena;
  Functions functions = emitter->program->functions;
  uint64_t *paths = NEW_ARRAY(arena, uint64_t, functions.count);
  uint64_t *referrers = NEW_ARRAY(arena, uint64_t, functions.count);
  Map count_by_path = {0};
  FOR_EACH (function, functions) {
    const void *path = (void *)(paths[function->index] = hash_of_path(function));
    map_put(arena, &count_by_path, path, (void *)((uintptr_t)map_get(&count_by_path, path) + 1));
  }
  FOR_EACH (function, functions)
    FOR_EACH (block, function->blocks)
      FOR_EACH_NODE (node, block) {
        note_referrer(paths, referrers, function, node);
        FOR_EACH (used, node->operands) note_referrer(paths, referrers, function, used);
      }

  functions.items = arena_copy(arena, functions.items, functions.count * sizeof(Function *));
  qsort(functions.items, functions.count, sizeof(Function *), in_source_order);
  emitter->names = NEW_ARRAY(arena, FunctionName, functions.count);
  FOR_EACH (function, functions) {
    uint64_t path = paths[function->index];
    bool is_shared = (uintptr_t)map_get(&count_by_path, (void *)path) > 1;
    Identity identity =
        claim_identity(emitter, is_shared ? mix_number(path, referrers[function->index]) : path);
    const char *stem = identifier_stem(arena, function->name);
    if (!*stem) stem = function->runs_once ? "top" : "lambda";
    emitter->names[function->index] =
        (FunctionName){identity, arena_format(arena, "%s_f%08x", stem, identity)};
  }
}
