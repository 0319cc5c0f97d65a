#include "runtime/data/scratch.h"

#include "runtime/memory/spaces.h"
#include "runtime/system.h"

#include <stdlib.h>
#include <string.h>

static void *must_have(void *memory) {
  if (!memory) smelt_exit_out_of_memory();
  return memory;
}

void *smelt_reallocate(void *memory, size_t bytes) {
  return must_have(realloc(memory, bytes ? bytes : 1));
}

void *smelt_zeroed_array(size_t count, size_t item_bytes) {
  return must_have(calloc(count, item_bytes));
}

bool smelt_reserve_stack(ValueStack *stack, size_t more) {
  while (stack->capacity - stack->count < more) {
    bool is_first = stack->items == stack->first_items;
    size_t capacity = stack->capacity * (is_first ? 16 : 2);
    if (capacity * sizeof(value) > smelt_heap.bound.bytes) return false;
    value *items = realloc(is_first ? NULL : stack->items, capacity * sizeof(value));
    if (!items) return false;
    if (is_first) memcpy(items, stack->first_items, sizeof stack->first_items);
    stack->items = items;
    stack->capacity = capacity;
  }
  return true;
}

void smelt_grow_stack(ValueStack *stack) {
  if (!smelt_reserve_stack(stack, 1)) smelt_exit_out_of_memory();
}

void smelt_free_stack(ValueStack *stack) {
  if (stack->items != stack->first_items) free(stack->items);
}

// An entry is vacant if its key is zero. That is a fixnum, so keys are stored inverted.
typedef struct ValueTableEntry {
  uintptr_t inverted_key;
  value item;
} Entry;

static Entry *find_entry(const ValueTable *table, value key) {
  // Fibonacci hashing: the high bits of the product depend on every bit of the key.
  size_t index = bits_of(key) * 0x9E3779B97F4A7C15U >> (__builtin_clzl(table->capacity) + 1);
  while (table->entries[index].inverted_key != ~bits_of(key) && table->entries[index].inverted_key)
    index = (index + 1) & (table->capacity - 1);
  return &table->entries[index];
}

static void grow_table(ValueTable *table) {
  // Moving entries costs more than filling them, so a table grows faster while room is cheap.
  enum { SMALL_CAPACITY = 1 << 14 };
  ValueTable old = *table;
  table->capacity =
      old.capacity == 0 ? 256 : old.capacity * (old.capacity < SMALL_CAPACITY ? 4 : 2);
  // This is the last resort for a walk that cannot fail, such as that of `equal?`.
  if (table->capacity * sizeof(Entry) > smelt_heap.bound.bytes) smelt_exit_out_of_memory();
  table->entries = smelt_zeroed_array(table->capacity, sizeof(Entry));
  for (size_t i = 0; i < old.capacity; i++)
    if (old.entries[i].inverted_key)
      *find_entry(table, FROM_BITS(~old.entries[i].inverted_key)) = old.entries[i];
  free(old.entries);
}

value smelt_table_get(const ValueTable *table, value key) {
  if (table->count == 0) return UNDEFINED;
  const Entry *entry = find_entry(table, key);
  return entry->inverted_key ? entry->item : UNDEFINED;
}

value *smelt_table_slot(ValueTable *table, value key) {
  Entry *entry = table->count > 0 ? find_entry(table, key) : NULL;
  if (entry && entry->inverted_key) return &entry->item;
  if (!entry || 2 * table->count >= table->capacity) {
    grow_table(table);
    entry = find_entry(table, key);
  }
  *entry = (Entry){~bits_of(key), UNDEFINED};
  table->count++;
  return &entry->item;
}

void smelt_free_table(ValueTable *table) { free(table->entries); }
