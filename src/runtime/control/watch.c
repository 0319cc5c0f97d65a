#include "runtime/control/watch.h"

#include "runtime/memory/heap.h"

#include <stdlib.h>
#include <string.h>

enum { BIT_COUNT = 60 }; // so that any set of them is a fixnum

uint64_t smelt_replaced_bits;

// Code that has the name's former bit stays right, since a bit is never cleared.
uint64_t smelt_watch_name(uint64_t *watch) {
  static unsigned next;
  for (unsigned tries = 0; tries < BIT_COUNT && !(*watch & ~smelt_replaced_bits); tries++)
    *watch = (uint64_t)1 << (next++ % BIT_COUNT);
  return *watch;
}

// The patches of one piece of code, in a doubly linked list of all such.
typedef struct Waiting {
  struct Waiting *next, **link;
  size_t count;
  Patch patches[];
} Waiting;

static Waiting *all_waiting;

static void stop_waiting(void *resource) {
  Waiting *waiting = resource;
  *waiting->link = waiting->next;
  if (waiting->next) waiting->next->link = waiting->link;
  free(waiting);
}

bool smelt_await_replacement(value code, const Patch *patches, size_t count) {
  Waiting *waiting = malloc(sizeof *waiting + count * sizeof *patches);
  if (!waiting) return false;
  *waiting = (Waiting){.next = all_waiting, .link = &all_waiting, .count = count};
  memcpy(waiting->patches, patches, count * sizeof *patches);
  if (all_waiting) all_waiting->link = &waiting->next;
  all_waiting = waiting;
  smelt_add_finalizer(code, stop_waiting, waiting);
  return true;
}

// Each bit is set only once, which bounds the number of walks.
void smelt_note_replaced(uint64_t watch) {
  if (!(watch & ~smelt_replaced_bits)) return;
  smelt_replaced_bits |= watch;
  for (const Waiting *waiting = all_waiting; waiting; waiting = waiting->next)
    for (const Patch *patch = waiting->patches; patch < waiting->patches + waiting->count; patch++)
      if (patch->bits & watch) memcpy(patch->address, patch->bytes, patch->length);
}
