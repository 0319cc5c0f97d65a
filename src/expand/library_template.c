#include "expand/library_template.h"

#include "expand/files.h"
#include "runtime/ports/printer.h"
#include "syntax/outline.h"
#include "syntax/read.h"

bool includes_template(const Syntax *declaration) {
  return is_spelled(declaration->first, "include-template") && !is_users(declaration->position);
}

static const char *text_of(Pool *pool, const Syntax *string) {
  return adopt_text(pool, smelt_print_to_c(*string->constant, PRINT_DISPLAY));
}

Syntaxes template_declarations(Pool *pool, const Syntax *declaration, bool is_in_full) {
  const Syntax *name = declaration->rest->first, *word = declaration->rest->rest->first;
  const char *path =
      arena_format(pool->arena, "smelt/private/templates/%s.scm", text_of(pool, name));
  const Source *source = fill_built_in_template(path, text_of(pool, word));
  Syntaxes forms = is_in_full ? read_forms(pool, source, false) : read_outline(pool, source);
  Syntaxes declarations;
  syntax_elements(pool, forms.items[0]->rest, &declarations);
  return declarations;
}
