// `smelt build`.
#include "driver/commands.h"

#include "driver/cache_folder.h"
#include "driver/inputs.h"
#include "driver/output.h"
#include "driver/progress.h"
#include "driver/toolchain.h"
#include "driver/translate.h"

bool build_command(Arena *arena, const Options *options) {
  watch_inputs(arena, options);
  Translation translation;
  if (!translate(arena, options, &translation)) return false;
  if (!options->output) {
    end_progress();
    return true;
  }
  if (!check_output(arena, options->output, translation.dependencies)) return false;
  if (options->emit_c)
    return write_output(arena, options->output, bytes_of_text(translation.units.items[0].text),
                        DEFFILEMODE);

  Toolchain toolchain;
  Bytes executable;
  if (!find_toolchain(arena, options, &toolchain)) return false;
  // A build is often run where there is no home folder, and is only slower for that.
  toolchain.cache_folder = find_cache_folder(arena, false);
  return compile_units(arena, &toolchain, &translation, &executable) &&
         write_output(arena, options->output, executable, ACCESSPERMS);
}
