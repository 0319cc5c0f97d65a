// Ephemerons and the registrations of guardians: references that keep nothing alive by themselves.
//
// The tracers know nothing of them. An ephemeron holds its key and datum in raw words, which every
// tracer skips, and is listed in a table. Once a tracer has found all that is strongly reachable,
// `smelt_trace_weak` goes on from those tables. So the tracers' loops have no test for weak
// objects.
//
// An ephemeron never changes until it breaks, so an old one refers only to old objects, and a minor
// collection looks only at the young ones.
#ifndef SMELT_RUNTIME_MEMORY_WEAK_H
#define SMELT_RUNTIME_MEMORY_WEAK_H

#include "runtime/data/weak.h"
#include "runtime/memory/spaces.h"

// That a guardian is to be told when an object has become unreachable.
typedef struct {
  value object;
  value link;  // a pair of what the guardian will give, made ahead since a collection cannot
  value queue; // the guardian's
  bool is_due; // the latest tracing did not reach the object
} Registration;

// In both tables the young ones are last.
typedef struct {
  GROWING(value) ephemerons; // those that may yet break
  size_t old_ephemeron_count;
  GROWING(Registration) registrations;
  size_t old_registration_count;
} WeakTables;

extern WeakTables smelt_weak;

// What an item of each table counts against the bound, with its share of the tables for tracing.
enum {
  WAITING_BYTES = 3 * sizeof(size_t),
  EPHEMERON_BYTES = sizeof(value) + WAITING_BYTES,
  REGISTRATION_BYTES = sizeof(Registration) + WAITING_BYTES,
};

// A collection that has traced all that is strongly reachable.
typedef struct {
  Survival survival;
  // Keeps one object in the reservation that has not been reached, but none that it refers to.
  // Updates the slot, and returns the words of the object that are still to be scanned.
  Range (*keep)(void *state, value *slot);
  void *state;
} Tracer;

// Keeps the datum of each live ephemeron whose key is alive, and what guardians will give. It
// changes nothing that a program can see, so a trial may call it too.
void smelt_trace_weak(Tracer tracer);

// Breaks the ephemerons whose keys have died, fills the guardians' queues, and follows what moved.
void smelt_sweep_weak(Survival survival);

#endif
