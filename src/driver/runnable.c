#include "driver/runnable.h"

#include "driver/report.h"
#include "expand/expander.h"

bool check_runnable(const CoreProgram *program) {
  return program->forms.count > 0 || program->expander->declarations.count == 0 ||
         report("%s holds a library and no program. Name a program that imports it, or use `smelt "
                "check` on the library itself.",
                program->source->path);
}
