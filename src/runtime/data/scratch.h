// Working memory outside the heap, for C code that walks data without recursion. The collector does
// not see it, so none of it may outlive the primitive that filled it.
#ifndef SMELT_RUNTIME_DATA_SCRATCH_H
#define SMELT_RUNTIME_DATA_SCRATCH_H

#include "runtime/value.h"

// `realloc` and `calloc` for sizes in proportion to data that is already in memory. If the system
// refuses even that, the program ends with a message.
void *smelt_reallocate(void *memory, size_t bytes) __attribute__((returns_nonnull));
void *smelt_zeroed_array(size_t count, size_t item_bytes) __attribute__((returns_nonnull));

// A stack that needs no allocation while it is shallow. It must not be copied.
enum { STACK_FIRST_ITEMS = 128 };
typedef struct {
  value *items;
  size_t count, capacity;
  value first_items[STACK_FIRST_ITEMS];
} ValueStack;

// Makes room for this many more items. False if memory is short, which would end the program if a
// push found it out.
bool smelt_reserve_stack(ValueStack *stack, size_t more);
void smelt_grow_stack(ValueStack *stack);
void smelt_free_stack(ValueStack *stack);

INLINE void stack_initialize(ValueStack *stack) {
  stack->items = stack->first_items;
  stack->count = 0;
  stack->capacity = STACK_FIRST_ITEMS;
}

INLINE void stack_push(ValueStack *stack, value item) {
  if (UNLIKELY(stack->count == stack->capacity)) smelt_grow_stack(stack);
  stack->items[stack->count++] = item;
}

INLINE value stack_pop(ValueStack *stack) { return stack->items[--stack->count]; }

// A hash table from values, compared by `eq?`, to values. A zeroed one is empty.
typedef struct {
  struct ValueTableEntry *entries;
  size_t count, capacity;
} ValueTable;

// The item stored under `key`, or UNDEFINED.
value smelt_table_get(const ValueTable *table, value key);
// Where the item is stored, until another key is added. A new key starts with the item UNDEFINED.
value *smelt_table_slot(ValueTable *table, value key);
void smelt_free_table(ValueTable *table);

#endif
