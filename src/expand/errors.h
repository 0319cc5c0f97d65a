// Reporting several errors at once. The expander of a program keeps each error and goes on with the
// next form, holding back the errors that only follow from an earlier one. Its result is then of no
// use. The evaluator does not recover: its first error is raised as a condition.
#ifndef SMELT_EXPAND_ERRORS_H
#define SMELT_EXPAND_ERRORS_H

#include "expand/macro.h"

// `try_expander`, but an error is kept, and the result is false. If the expander cannot go on after
// it, it is passed up instead.
bool recover_from_error(Expander *expander, void (*work)(void *context), void *context);

// Runs the work until its first error, which is dropped unless the expander cannot go on after it.
void ignore_errors(Expander *expander, void (*work)(void *context), void *context);

// Keeps the error without unwinding, if the expander recovers.
void report_error(Expander *expander, Position position, const char *message);

// Keeps an error that has been caught.
void keep_error(Expander *expander, const Diagnostic *diagnostic);

// For a mistake that other systems let pass, and that has a plain meaning. The evaluator drops it.
void keep_warning(Expander *expander, Position position, const char *message);

// These leave a form, or the whole program, for the sake of an error that has been kept.
_Noreturn void abandon_form(void);
_Noreturn void stop_expanding(void);

// Stands for an expression that had an error.
Expression *placeholder(SyntaxOrigin origin);

// The form has failed, and might have defined any name in it. None is reported as unbound.
void excuse_names(Expander *expander, Syntax *form);

// An error at this position will name the macro.
void note_macro_use(Expander *expander, const Syntax *use, const Macro *macro);

// Adds that note, which `keep_error` does by itself.
void add_macro_note(const Expander *expander, Diagnostic *diagnostic);

// Prints those that were kept, in the order of the text.
void print_errors(Expander *expander);

// Prints those that were kept, and those about unbound names.
void print_expander_warnings(Expander *expander);

#endif
