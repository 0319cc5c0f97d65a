/* word-count.scm by hand: the same chained table, hash function and merge sort of lists. */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>

#include "arena.h"
#include "buffer.h"

typedef struct {
  const char *word;
  long count;
} Entry;

typedef struct Entries {
  Entry *entry;
  struct Entries *next;
} Entries;

typedef struct {
  Entries **buckets;
  long bucket_count, size;
} Table;

typedef struct Words {
  char *word;
  struct Words *next;
} Words;

/* A line and its words are in `scratch`, which is released after each line. */
static Arena arena, scratch;

static Entries **bucket_of(Table *table, const char *word) {
  long hash = 5381;
  for (; *word; word++) hash = (hash * 33 + *word) % 16777213;
  return &table->buckets[hash % table->bucket_count];
}

static Entries *entries_of(Table *table) {
  Entries *all = NULL;
  for (long i = 0; i < table->bucket_count; i++)
    for (Entries *each = table->buckets[i]; each; each = each->next)
      all = NEW(&arena, Entries, each->entry, all);
  return all;
}

static void add_entry(Table *table, Entry *entry) {
  Entries **bucket = bucket_of(table, entry->word);
  *bucket = NEW(&arena, Entries, entry, *bucket);
}

static void grow(Table *table) {
  Entries *all = entries_of(table);
  free(table->buckets);
  table->bucket_count *= 2;
  table->buckets = calloc(table->bucket_count, sizeof(Entries *));
  for (; all; all = all->next) add_entry(table, all->entry);
}

static void count_word(Table *table, const char *word) {
  for (Entries *each = *bucket_of(table, word); each; each = each->next)
    if (strcmp(each->entry->word, word) == 0) {
      each->entry->count++;
      return;
    }
  add_entry(table, NEW(&arena, Entry, copy_text(&arena, word, strlen(word)), 1));
  if (++table->size > table->bucket_count) grow(table);
}

static bool ranks_before(Entry *a, Entry *b) {
  return a->count > b->count || (a->count == b->count && strcmp(a->word, b->word) < 0);
}

static Entries *merge(Entries *a, Entries *b) {
  Entries *merged, **end = &merged;
  for (; a && b; end = &(*end)->next) {
    Entries **first = ranks_before(b->entry, a->entry) ? &b : &a;
    *end = NEW(&arena, Entries, (*first)->entry, NULL);
    *first = (*first)->next;
  }
  *end = a ? a : b;
  return merged;
}

static Entries *sort(Entries *items, long count) {
  if (count <= 1) return count ? NEW(&arena, Entries, items->entry, NULL) : NULL;
  Entries *second_half = items;
  for (long i = 0; i < count / 2; i++) second_half = second_half->next;
  return merge(sort(items, count / 2), sort(second_half, count - count / 2));
}

static Words *split_words(const char *line) {
  while (*line && !isalpha(*line)) line++;
  if (!*line) return NULL;
  const char *end = line;
  while (isalpha(*end)) end++;
  return NEW(&scratch, Words, copy_text(&scratch, line, end - line), split_words(end));
}

static char *downcase(const char *word) {
  char *lower = copy_text(&scratch, word, strlen(word));
  for (char *at = lower; *at; at++) *at = tolower(*at);
  return lower;
}

static long random_below(long limit) {
  static long seed = 2463534;
  seed = seed * 16807 % 2147483647;
  return seed % limit;
}

static char *generate_text(long lines) {
  static const char *const syllables[] = {"a",   "the", "in",  "ro", "Man", "ter", "li",
                                          "con", "es",  "dor", "Ul", "ing", "py"};
  Buffer buffer = {0};
  for (long line = 0; line < lines; line++) {
    for (long words = 4 + random_below(9); words > 0; words--) {
      long rank = random_below(1L << (1 + random_below(16)));
      do put_text(&buffer, syllables[rank % 13]);
      while ((rank /= 13) > 0);
      put_text(&buffer, random_below(8) == 0 ? ", " : " ");
    }
    put_char(&buffer, '\n');
  }
  return finish(&buffer);
}

int main(int argc, char **argv) {
  arena = make_arena(), scratch = make_arena();
  Table table = {calloc(16, sizeof(Entries *)), 16, 0};
  for (char *text = generate_text(atol(argv[1])), *end; (end = strchr(text, '\n'));
       text = end + 1) {
    char *line = copy_text(&scratch, text, end - text);
    for (Words *words = split_words(line); words; words = words->next)
      count_word(&table, downcase(words->word));
    release_all(&scratch);
  }
  printf("%ld different words\n", table.size);
  Entries *ranking = sort(entries_of(&table), table.size);
  for (int rank = 1; ranking && rank <= 10; rank++, ranking = ranking->next)
    printf("%d. %s %ld\n", rank, ranking->entry->word, ranking->entry->count);
}
