// `cond-expand`, and the features that it tests.
#include "expand/features.h"

#include "expand/branches.h"
#include "expand/build.h"
#include "expand/built_in_files.h"
#include "expand/library.h"
#include "runtime/data/pair.h"
#include "runtime/text/symbol.h"
#include "runtime/text/system_name.h"
#include "syntax/diagnostic.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const features[] = {
    "r7rs",
    "smelt",
    "exact-closed",
    "exact-complex",
    "ieee-float",
    "full-unicode",
    "ratios",
    "posix",
    "unix",
    "lp64",
    "regexp-backrefs",
    "regexp-look-around",
    "regexp-non-greedy",
    "regexp-unicode",
#ifdef __gnu_linux__
    "gnu-linux",
#endif
#if defined(__x86_64__)
    "x86-64",
#elif defined(__aarch64__)
    "aarch64",
#endif
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    "little-endian",
#else
    "big-endian",
#endif
};

Paths added_features;

enum { FEATURE_COUNT = sizeof features / sizeof *features };

// The feature srfi-N if the file is the library (srfi N), or else FALSE.
static value srfi_feature(const BuiltInFile *file) {
  char name[sizeof "srfi-9999"] = "srfi-";
  int end = 0;
  sscanf(file->path, "srfi/%4[0-9].sld%n", name + strlen(name), &end);
  return end > 0 ? smelt_symbol(name) : FALSE;
}

static bool is_member(value object, value list) {
  for (; list != NIL; list = cdr(list))
    if (car(list) == object) return true;
  return false;
}

static value all_features(void) {
  value list = NIL;
  for (size_t index = 0; index < FEATURE_COUNT; index++)
    list = cons(smelt_symbol(features[index]), list);
  for (const BuiltInFile *file = built_in_files; file->path; file++)
    if (srfi_feature(file) != FALSE) list = cons(srfi_feature(file), list);
  FOR_EACH (name, added_features)
    if (!is_member(smelt_symbol(name), list)) list = cons(smelt_symbol(name), list);
  return smelt_reverse(list);
}

// A requirement may test any number of these, and nothing collects garbage meanwhile.
bool has_feature(value symbol) {
  const char *name = smelt_symbol_name(symbol).bytes;
  for (size_t index = 0; index < FEATURE_COUNT; index++)
    if (strcmp(name, features[index]) == 0) return true;
  FOR_EACH (added, added_features)
    if (strcmp(name, added) == 0) return true;
  if (strncmp(name, "srfi-", strlen("srfi-")) != 0) return false;
  for (const BuiltInFile *file = built_in_files; file->path; file++)
    if (srfi_feature(file) == symbol) return true;
  return false;
}

Expression *expand_features(const Form *form) {
  return core_constant(form->origin, all_features());
}

static value insert_in_order(value number, value list) {
  if (list == NIL || fixnum_value(number) < fixnum_value(car(list))) return cons(number, list);
  return cons(car(list), insert_in_order(number, cdr(list)));
}

static value text(const char *bytes) { return smelt_string_from_name(bytes, strlen(bytes)); }

#define LIST(...) smelt_list(sizeof((value[]){__VA_ARGS__}) / sizeof(value), (value[]){__VA_ARGS__})

value version_properties(Paths library_paths) {
  value srfis = NIL, folders = NIL;
  for (const BuiltInFile *file = built_in_files; file->path; file++)
    if (srfi_feature(file) != FALSE)
      srfis = insert_in_order(make_fixnum(strtol(file->path + strlen("srfi/"), NULL, 10)), srfis);
  FOR_EACH (folder, library_paths)
    if (strcmp(folder, BUILT_IN_FOLDER) != 0) folders = cons(text(*folder ? folder : "."), folders);
  return LIST(LIST(smelt_symbol("command"), text("smelt")),
              LIST(smelt_symbol("version"), text(SMELT_VERSION)),
              LIST(smelt_symbol("languages"), smelt_symbol("scheme"), smelt_symbol("r7rs")),
              LIST(smelt_symbol("encodings"), smelt_symbol("utf-8")),
              LIST(smelt_symbol("scheme.id"), smelt_symbol("smelt")),
              cons(smelt_symbol("scheme.srfi"), srfis),
              cons(smelt_symbol("scheme.features"), all_features()),
              cons(smelt_symbol("scheme.path"), smelt_reverse(folders)));
}

Expression *expand_version_properties(const Form *form) {
  return core_constant(form->origin, version_properties(form->scope->expander->library_paths));
}

static bool is_met(const Form *form, Syntax *requirement);

static bool is_compound_met(const Form *form, Syntax *requirement) {
  Syntaxes operands = syntaxes_after(list_in_form(form, requirement, 1, MANY), 1);
  const Syntax *head = requirement->first;
  if (is_spelled(head, "and") || is_spelled(head, "or")) {
    bool decisive = is_spelled(head, "or");
    FOR_EACH (operand, operands)
      if (is_met(form, operand) == decisive) return decisive;
    return !decisive;
  }
  if (is_spelled(head, "not") && operands.count == 1) return !is_met(form, operands.items[0]);
  if (is_spelled(head, "library") && operands.count == 1)
    return library_exists(operands.items[0], form->scope);
  syntax_error(requirement->position, "a requirement is a feature, (and requirement ...), "
                                      "(or requirement ...), (not requirement) or (library name)");
}

static bool is_met(const Form *form, Syntax *requirement) {
  Expander *expander = form->scope->expander;
  spend_work(expander, WORK_TO_MAKE, requirement->position);
  if (is_identifier(requirement)) {
    spend_work(expander, (size_t)FEATURE_COUNT * WORK_TO_MAKE, requirement->position);
    return has_feature(requirement->name->symbol);
  }
  enter_form(expander, requirement->position);
  bool result = is_compound_met(form, requirement);
  leave_form(expander);
  return result;
}

Syntaxes splice_cond_expand(const Form *form) {
  for (size_t index = 0; index < form->operands.count; index++) {
    Syntaxes parts = list_in_form(form, form->operands.items[index], 1, MANY);
    Syntax *requirement = parts.items[0];
    bool is_else =
        is_spelled(requirement, "else") || is_keyword(requirement, form->scope, FORM_else);
    if (is_else && index + 1 < form->operands.count)
      syntax_error(requirement->position, "the else clause of cond-expand must be its last");
    if (is_else) note_missing_branch(form, form->operands.items[index]);
    if (is_else || is_met(form, requirement)) return syntaxes_after(parts, 1);
  }
  note_missing_branch(form, NULL);
  return (Syntaxes){0};
}
