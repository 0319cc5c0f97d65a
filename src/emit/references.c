// What a function's code takes from the tables of the whole program. It names those parts by labels
// that the linker resolves, and never by their numbers, which any edit would change.
#include "emit/emitter.h"
#include "runtime/control/unwind.h"
#include "syntax/diagnostic.h"

void declare_data(Writer *writer, const char *label, const char *format) {
  Emitter *emitter = writer->emitter;
  if (map_get(&emitter->is_in_unit, label)) return;
  map_put(emitter->arena, &emitter->is_in_unit, label, emitter);
  fprintf(emitter->declarations, format, label);
}

const char *global_text(Writer *writer, const Global *global) {
  Emitter *emitter = writer->emitter;
  const char *label = map_get(&emitter->label_by_global, global);
  if (!label) {
    const char *stem = identifier_stem(emitter->arena, global->name);
    label = TEXT(writer, "%s_g%08x", *stem ? stem : "global",
                 claim_identity(emitter, mix_name(1, global->name)));
    map_put(emitter->arena, &emitter->label_by_global, global, (void *)label);
    PUSH(emitter->arena, emitter->globals, label);
  }
  declare_data(writer, label, "extern value %s;\n");
  return label;
}

static NumberTable *number_table(Writer *writer) {
  Emitter *emitter = writer->emitter;
  if (!writer->table.label) {
    writer->table.label = TEXT(writer, "%s_numbers", function_name(emitter, writer->function));
    PUSH(emitter->arena, writer->table.numbers, (unsigned)emitter->sites.count);
    declare_data(writer, writer->table.label, "extern const uint32_t %s[];\n");
  }
  return &writer->table;
}

unsigned add_site(Writer *writer, SiteEntry site) {
  Emitter *emitter = writer->emitter;
  if (emitter->sites.count == INTERPRETED_SITE)
    syntax_error(user_position(writer->origin),
                 "the program has too many checks and calls to build");
  unsigned first = number_table(writer)->numbers.items[0];
  PUSH(emitter->arena, emitter->sites, site);
  return (unsigned)emitter->sites.count - 1 - first;
}

const char *first_site_text(Writer *writer) {
  return TEXT(writer, "%s[0]", number_table(writer)->label);
}

const char *trail_text(Writer *writer, const Step *steps) {
  if (!steps) return NULL;
  NumberTable *table = number_table(writer);
  PUSH(writer->emitter->arena, table->numbers, add_trail(writer->emitter, steps));
  return TEXT(writer, "%s[%zu]", table->label, table->numbers.count - 1);
}
