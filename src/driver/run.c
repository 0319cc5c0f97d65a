// `smelt run`.
#define _GNU_SOURCE
#include "driver/commands.h"

#include "driver/cache.h"
#include "driver/cache_folder.h"
#include "driver/children.h"
#include "driver/inputs.h"
#include "driver/report.h"
#include "driver/translate.h"

#include <unistd.h>

bool run_command(Arena *arena, const Options *options) {
  Toolchain toolchain;
  if (!find_toolchain(arena, options, &toolchain)) return false;
  toolchain.cache_folder = find_cache_folder(arena, true);
  const char *entry = cache_entry_path(arena, options, &toolchain);
  // Running through the descriptor ensures that the file that runs is the one that was checked.
  int descriptor = entry ? open_cache_entry(arena, entry) : -1;
  if (descriptor >= 0) fexecve(descriptor, options->arguments, environ);

  watch_inputs(arena, options);
  Translation translation;
  Bytes executable;
  if (!translate(arena, options, &translation) ||
      !compile_units(arena, &toolchain, &translation, &executable))
    return false;
  if (entry) store_cache_entry(arena, entry, executable, translation.dependencies);
  // Thus it does not matter whether the cache could take it, nor what other runs do there
  // meanwhile.
  run_from_memory(arena, executable, options->arguments);
  return report_errno("run the program built from", options->source);
}
