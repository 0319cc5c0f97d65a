// Allocation, the write barrier and roots. These are the collector's rules:
//
// 1. It runs only when the driver (control/driver.c) has the C stack to itself. Allocation never
//    collects, so C code needs no rooting, and addresses are stable until it returns.
// 2. An object allocated since the last collection is initialized with plain stores. Every slot of
//    it must hold a value before the C code returns, even if it returns FAILED.
// 3. A store into any other object goes through `store_slot`, or is followed by
//    `smelt_remember_slots`, so that every old slot that points to a young object is remembered.
#ifndef SMELT_RUNTIME_MEMORY_HEAP_H
#define SMELT_RUNTIME_MEMORY_HEAP_H

#include "runtime/mutator.h"
#include "runtime/object.h"

// Reserves the heap, as SMELT_HEAP_MAX and SMELT_GC_STRESS direct. Call it before anything else.
void smelt_initialize_heap(void);

// Does so if SMELT_STATS asks. It cannot be left to `atexit`, whose callbacks have no heap pointer.
void smelt_print_statistics(void);

// A bare pointer bump, for sizes fixed in the code. The nursery has room far past its limit.
INLINE void *allocate_words(size_t words) {
  uintptr_t start = heap_pointer;
  heap_pointer = start + words * sizeof(value);
  return (void *)start;
}

// A small TAG_OBJECT object with `words` uninitialized words after its header.
INLINE value allocate_object(Header header, size_t words) {
  Header *object = allocate_words(words + 1);
  *object = header;
  return tag_pointer(object, TAG_OBJECT);
}

// An uninitialized SLOTS or RAW object of any length, with the tag of its kind. A RAW one has at
// least one
// word of contents. The result is FAILED if it would not fit within the memory bound.
value smelt_allocate(Kind kind, size_t length);

// Like `smelt_allocate`, but the object never moves.
value smelt_allocate_pinned(Kind kind, size_t length);

// Whether numeric vectors of over a kilobyte are pinned. It is set for a program that has callbacks
// from C, so that only small buffers have to be copied around those (foreign/callback.c).
extern bool smelt_pins_buffers;

// A zeroed, pinned bytevector of `bytes`, a whole number of words, that is followed by `slots`
// values and keeps them alive. The result may be FAILED.
value smelt_allocate_code(size_t bytes, size_t slots);

// Call this after allocating an amount that the program chose. If the nursery is full it makes the
// next procedure suspend on entry, which a recursion would otherwise not do on its way down.
INLINE void note_bulk_allocation(void) {
  if (UNLIKELY(heap_pointer > smelt.heap_limit)) smelt.stack_limit = UINTPTR_MAX - 1;
}

// Gives back the end of a RAW object. It is free if this was the latest allocation.
void smelt_shrink(value object, size_t length);

// Whether `bytes` more in the nursery would fit within the memory bound. Ask before building a list
// of a size that the program chose; if not, return `smelt_fail_out_of_memory()`. See room.c.
bool smelt_has_room(size_t bytes);
// The same for memory that the collector will not copy, such as what a library takes from `malloc`.
bool smelt_has_external_room(size_t bytes);

// C code that makes small objects without end and never polls, as the compiler does, must call this
// now and then, since the nursery may not be mapped far past its limit (addresses.h).
void smelt_keep_slack(void);

INLINE bool is_young_address(uintptr_t address) {
  return address - smelt.nursery_start < smelt.nursery_reserved;
}

INLINE bool is_young(value object) {
  return is_pointer(object) && is_young_address(bits_of(object));
}

// The table does not grow here, since even a rare call would make the caller save its registers.
// Once it is full, the next collection scans all that is old.
INLINE void remember_slot(value *slot) {
  value **next = smelt.remembered_next;
  *next = slot;
  smelt.remembered_next = next + (next != smelt.remembered_last);
}

void smelt_remember_slots(value *slots, size_t count);

// The usual way out of the write barrier. The C compiler would load both bounds into registers, for
// the sake of the rarer tests that follow.
INLINE bool is_young_slot(const value *slot) {
#ifdef __x86_64__
  bool is_within;
  __asm__("sub %2, %1\n\tcmp %3, %1"
          : "=@ccb"(is_within), "+&r"(slot)
          : "m"(smelt.nursery_start), "m"(smelt.nursery_reserved));
  return is_within;
#else
  return is_young_address((uintptr_t)slot);
#endif
}

// A slot that holds a young object has been remembered already.
INLINE void store_slot(value *slot, value object) {
  if (is_pointer(object) && !is_young_slot(slot) && UNLIKELY(is_young_address(bits_of(object))) &&
      !is_young(*slot))
    remember_slot(slot);
  *slot = object;
}

// Makes `count` slots outside the heap roots for good. They need no write barrier.
void smelt_add_roots(value *slots, size_t count);

// A root of its own for C code that keeps a value while Scheme code runs. The slot stays put.
value *smelt_hold(value object);
void smelt_release(value *held);

// Calls `finalize(resource)` once `owner`, an object or a symbol, is unreachable. The finalizer
// must not touch the heap.
void smelt_add_finalizer(value owner, void (*finalize)(void *resource), void *resource);

// Memory outside the heap that a collection may free counts against the bound, and brings a
// collection nearer, from when it is noted until it is forgotten.
void smelt_note_external_bytes(size_t bytes);
void smelt_forget_external_bytes(size_t bytes);

// Makes the next poll collect the whole heap, for instance to get descriptors back.
void smelt_request_full_collection(void);

#endif
