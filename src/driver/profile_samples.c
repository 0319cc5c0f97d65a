// The program's line table holds trails (emit/lines.c), and binutils' addr2line reads it.
#include "driver/profile_samples.h"

#include "driver/children.h"
#include "driver/report.h"
#include "emit/emit.h"
#include "runtime/control/sampler.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  Arena *arena;
  Steps trails;
  Map steps_by_address;
} Resolver;

typedef ARRAY(const Sample *) Samples;

static const uintptr_t *sample_words(const Sample *sample) {
  return (const uintptr_t *)(sample + 1);
}

// A program that was killed may have left part of one.
static Samples split_samples(Arena *arena, Bytes file) {
  Samples samples = {0};
  const char *end = file.start + file.length;
  for (const char *next = file.start; next + sizeof(Sample) <= end;) {
    const Sample *sample = (const Sample *)next;
    next = (const char *)(sample_words(sample) + sample->address_count + sample->trail_count);
    if (next <= end) PUSH(arena, samples, sample);
  }
  return samples;
}

// The interpreter's trails, which `eval` may have made, ended with the program.
static const Step *numbered_trail(const Resolver *resolver, uintptr_t number) {
  return number && number <= resolver->trails.count ? resolver->trails.items[number - 1] : NULL;
}

static bool write_addresses(Resolver *resolver, Samples samples, int descriptor) {
  Map seen = {0};
  FOR_EACH (sample, samples)
    for (size_t index = 0; index < sample->address_count; index++) {
      const void *address = (void *)sample_words(sample)[index];
      if (!address || map_get(&seen, address)) continue;
      map_put(resolver->arena, &seen, address, resolver);
      if (dprintf(descriptor, "%p\n", address) < 0) return false;
    }
  return lseek(descriptor, 0, SEEK_SET) == 0;
}

// Each address is followed by `file:line` for each C function that is inlined there.
static void read_places(Resolver *resolver, char *text) {
  static const char marker[] = TRAILS_FILE ":";
  const void *address = NULL;
  for (char *line = NULL; (line = strsep(&text, "\n"));) {
    const char *place = strstr(line, marker);
    if (strncmp(line, "0x", 2) == 0)
      address = (void *)strtoumax(line, NULL, 16);
    else if (place && address && !map_get(&resolver->steps_by_address, address))
      map_put(resolver->arena, &resolver->steps_by_address, address,
              (void *)numbered_trail(resolver, strtoumax(place + strlen(marker), NULL, 10) - 1));
  }
}

static bool resolve_addresses(Resolver *resolver, Samples samples, const char *executable) {
  Child reader = {.input = new_memory_file(), .output = new_memory_file()};
  if (reader.input < 0 || reader.output < 0 || !write_addresses(resolver, samples, reader.input))
    return report_errno("keep", "the samples");
  char *words[] = {"addr2line", "--addresses", "--inlines", "-e", (char *)executable, NULL};
  if (!run_child(&reader, words[0], words) || reader.status != 0)
    return report(
        "`smelt profile` needs a working addr2line (on Debian: apt-get install binutils)");
  Bytes text = read_file(resolver->arena, memory_file_path(resolver->arena, reader.output));
  if (text.start) read_places(resolver, (char *)text.start);
  return text.start || report_errno("read", "the output of addr2line");
}

static Stack make_stack(const Resolver *resolver, const Sample *sample) {
  Stack stack = {
      .bytes = sample->bytes, .is_collecting = sample->is_collecting, .is_cut = sample->is_cut};
  for (size_t index = 0; index < (size_t)sample->address_count + sample->trail_count; index++) {
    uintptr_t word = sample_words(sample)[index];
    const Step *step = index >= sample->address_count ? numbered_trail(resolver, word)
                       : word ? map_get(&resolver->steps_by_address, (void *)word)
                              : NULL;
    for (; step; step = step->caller)
      if (!step->note) PUSH(resolver->arena, stack.places, step);
  }
  return stack;
}

bool read_samples(Arena *arena, Bytes file, const char *executable, Steps trails,
                  Profile *profile) {
  Resolver resolver = {.arena = arena, .trails = trails};
  Samples samples = split_samples(arena, file);
  if (!resolve_addresses(&resolver, samples, executable)) return false;
  FOR_EACH (sample, samples) PUSH(arena, profile->stacks, make_stack(&resolver, sample));
  return true;
}
