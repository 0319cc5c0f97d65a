#include "runtime/program.h"

#include <string.h>

#include "runtime/control/report.h"
#include "runtime/memory/collect.h"
#include "runtime/system.h"

void smelt_copy_values(value *target, const value *source, size_t count) {
  memcpy(target, source, count * sizeof(value));
}

void smelt_copy_live_values(value *target, const value *source, size_t count, const char *runs) {
  size_t index = 0;
  for (bool is_live = true; index < count; is_live = !is_live)
    for (size_t end = index + (unsigned char)*runs++; index < end; index++)
      target[index] = is_live ? source[index] : FALSE;
}

void smelt_main(const BuiltProgram *program, int argument_count, char **arguments) {
  smelt_initialize_heap();
  smelt_pins_buffers = program->makes_callbacks;
  smelt_code = program->code;
  smelt_install_symbols(program->symbols, program->symbol_count);
  smelt_set_constants(program->constants, program->constant_words);
  for (size_t index = 0; index < program->global_count; index++)
    program->globals[index] = UNDEFINED;
  smelt_add_roots(program->globals, program->global_count);
  for (size_t index = 0; index < program->record_type_count; index++)
    smelt_register_record_type(program->record_types[index]);
  if (program->start_profiling) program->start_profiling();
  smelt_initialize_system(argument_count, arguments);
  if (smelt_run(program->start, 0, NULL) == FAILED) smelt_exit_with_failure();
  smelt_exit(0);
}
