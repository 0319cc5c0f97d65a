// The symbols that a program was built with come first, and their names are static data. Those
// interned later have entries, which are reused once a collection finds their symbol dead. Entries
// come in small pages, so that a page with no live symbol takes neither memory nor time to sweep.
#include "runtime/text/symbol.h"

#include "runtime/data/scratch.h"
#include "runtime/memory/spaces.h"
#include "runtime/text/string.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { PAGE_ENTRIES = 64 };

typedef struct {
  uint64_t used, kept, marked; // a bit for each entry
  SymbolName names[PAGE_ENTRIES];
} Page;

// The hash is here so that a search reads only the name that it is after.
typedef struct {
  uint32_t hash;
  uint32_t number_plus_one; // zero if the bucket is vacant
} Bucket;

static struct {
  const SymbolName *installed;
  size_t installed_count;
  GROWING(Page *) pages; // NULL for one that is empty
  size_t first_open;     // the pages before this one are full
  Bucket *buckets;       // open addressing, at most half full; made on first use
  size_t bucket_count, live_count;
} table;

// These are for a symbol that is not an installed one.
static Page *page_of(size_t number) {
  return table.pages.items[(number - table.installed_count) / PAGE_ENTRIES];
}
static size_t place_of(size_t number) { return (number - table.installed_count) % PAGE_ENTRIES; }
static uint64_t bit_of(size_t number) { return (uint64_t)1 << place_of(number); }

static SymbolName name_of(size_t number) {
  return number < table.installed_count ? table.installed[number]
                                        : page_of(number)->names[place_of(number)];
}

static bool is_alive(size_t number) {
  return number < table.installed_count ||
         (page_of(number) && page_of(number)->used & bit_of(number));
}

static uint32_t hash_name(const char *bytes, size_t length) {
  return (uint32_t)XXH3_64bits(bytes, length);
}

static void insert(Bucket bucket) {
  size_t mask = table.bucket_count - 1, index = bucket.hash & mask;
  while (table.buckets[index].number_plus_one) index = (index + 1) & mask;
  table.buckets[index] = bucket;
}

// Makes buckets for the live symbols, with room for at least half as many again.
static void rebuild_buckets(void) {
  Bucket *old = table.buckets;
  size_t old_count = table.bucket_count;
  table.bucket_count = 1024;
  while (table.bucket_count < 3 * table.live_count) table.bucket_count *= 2;
  table.buckets = smelt_zeroed_array(table.bucket_count, sizeof(Bucket));
  for (size_t i = 0; i < old_count; i++)
    if (old[i].number_plus_one && is_alive(old[i].number_plus_one - 1)) insert(old[i]);
  if (!old)
    for (uint32_t i = 0; i < table.installed_count; i++)
      if (table.installed[i].bytes)
        insert((Bucket){hash_name(table.installed[i].bytes, table.installed[i].length), i + 1});
  free(old);
}

// Takes the lowest number that is free, which keeps the live symbols on few pages.
static size_t take_free_number(void) {
  for (;; table.first_open++) {
    if (table.first_open == table.pages.count) APPEND(table.pages, NULL);
    Page **page = &table.pages.items[table.first_open];
    if (!*page) {
      *page = smelt_zeroed_array(1, sizeof(Page));
      smelt_note_external_bytes(sizeof(Page));
    }
    if ((*page)->used == UINT64_MAX) continue;
    size_t number = table.installed_count + table.first_open * PAGE_ENTRIES +
                    (size_t)__builtin_ctzl(~(*page)->used);
    (*page)->used |= bit_of(number);
    return number;
  }
}

// What a symbol takes outside the heap and its page: its name, what malloc adds to that, and its
// share of the buckets, of which there are two sets while they are rebuilt.
static size_t symbol_bytes(size_t length) {
  return length + 4 * sizeof(size_t) + 6 * sizeof(Bucket);
}

static value add_entry(const char *bytes, size_t length) {
  char *copy = smelt_reallocate(NULL, length + 1);
  memcpy(copy, bytes, length);
  copy[length] = '\0';
  size_t number = take_free_number();
  page_of(number)->names[place_of(number)] = (SymbolName){copy, length};
  table.live_count++;
  smelt_note_external_bytes(symbol_bytes(length));
  return SYMBOL(number);
}

static value add_symbol(const char *bytes, size_t length, uint32_t hash) {
  value symbol = add_entry(bytes, length);
  insert((Bucket){hash, payload_of(symbol) + 1});
  if (2 * table.live_count > table.bucket_count) rebuild_buckets();
  return symbol;
}

value smelt_uninterned_symbol(value symbol) {
  SymbolName name = smelt_symbol_name(symbol);
  return add_entry(name.bytes, name.length);
}

void smelt_install_symbols(const SymbolName *names, size_t count) {
  table.installed = names;
  table.installed_count = table.live_count = count;
}

value smelt_intern(const char *bytes, size_t length) {
  if (UNLIKELY(!table.buckets)) rebuild_buckets();
  uint32_t hash = hash_name(bytes, length);
  size_t mask = table.bucket_count - 1;
  for (size_t index = hash & mask;; index = (index + 1) & mask) {
    Bucket bucket = table.buckets[index];
    if (!bucket.number_plus_one) return add_symbol(bytes, length, hash);
    if (bucket.hash != hash) continue;
    SymbolName name = name_of(bucket.number_plus_one - 1);
    if (name.length == length && memcmp(name.bytes, bytes, length) == 0)
      return SYMBOL(bucket.number_plus_one - 1);
  }
}

value smelt_keep_symbol(value symbol) {
  size_t number = payload_of(symbol);
  if (number >= table.installed_count) page_of(number)->kept |= bit_of(number);
  return symbol;
}

bool smelt_is_symbol_kept(value symbol) {
  size_t number = payload_of(symbol);
  return number < table.installed_count || page_of(number)->kept & bit_of(number);
}

value smelt_symbol(const char *name) { return smelt_keep_symbol(smelt_intern(name, strlen(name))); }

SymbolName smelt_symbol_name(value symbol) { return name_of(payload_of(symbol)); }

value smelt_string_to_symbol(value string) {
  size_t length = object_length(string);
  if (smelt_is_ascii_range(string, 0, length))
    return smelt_intern((const char *)narrow_chars(string), length);
  char *name = smelt_string_to_c(string, &length);
  value symbol = smelt_intern(name, length);
  free(name);
  return symbol;
}

value smelt_symbol_to_string(value symbol) {
  SymbolName name = smelt_symbol_name(symbol);
  return smelt_string_from_utf8(name.bytes, name.length);
}

void smelt_mark_symbol(value symbol) {
  size_t number = payload_of(symbol);
  if (number >= table.installed_count) page_of(number)->marked |= bit_of(number);
}

bool smelt_symbol_survives(value symbol) {
  size_t number = payload_of(symbol);
  return smelt_is_symbol_kept(symbol) || page_of(number)->marked & bit_of(number);
}

void smelt_unmark_symbols(void) {
  for (size_t index = 0; index < table.pages.count; index++)
    if (table.pages.items[index]) table.pages.items[index]->marked = 0;
}

// Returns the page, or NULL once it is empty.
static Page *sweep_page(Page *page) {
  for (uint64_t dead = page->used & ~(page->kept | page->marked); dead; dead &= dead - 1) {
    SymbolName name = page->names[__builtin_ctzl(dead)];
    smelt_forget_external_bytes(symbol_bytes(name.length));
    free((char *)name.bytes);
    table.live_count--;
  }
  page->used &= page->kept | page->marked;
  page->marked = 0;
  if (page->used) return page;
  smelt_forget_external_bytes(sizeof(Page));
  free(page);
  return NULL;
}

void smelt_sweep_symbols(void) {
  size_t live_before = table.live_count;
  for (size_t index = 0; index < table.pages.count; index++)
    if (table.pages.items[index]) table.pages.items[index] = sweep_page(table.pages.items[index]);
  if (table.live_count == live_before) return;
  rebuild_buckets();
  table.first_open = 0;
  while (table.pages.count && !LAST_OF(table.pages)) table.pages.count--;
}
