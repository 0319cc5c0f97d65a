// The core language: what is left when every macro has been expanded and every name resolved. It
// is the expander's result, and is lowered to the IR (lower/lower.h) at once.
#ifndef SMELT_EXPAND_CORE_H
#define SMELT_EXPAND_CORE_H

#include "primitives/primitive.h"
#include "support/map.h"
#include "syntax/assertion.h"
#include "syntax/source.h"

typedef struct Expression Expression;

typedef struct Variable {
  value name;       // a symbol; different variables may share it
  bool is_assigned; // the target of a `set!`, or of a second definition
  bool is_global;   // defined at the top level of a library or the program
  // A global of one of Smelt's own libraries. These hold nothing but definitions without effects,
  // which are expanded and run only if they are used: see `built_in_definition`.
  bool is_built_in;

  // The rest is for globals.
  bool is_used_early;                // it is the program's, and a use may run before its definition
  bool is_reached, is_used_as_value; // by the program, as lowering finds
  struct Pending *pending;           // its latest definition, unless its top level is open
  struct Library *library;           // once that has been expanded
  bool is_only_mentioned;            // code refers to it, but nothing has defined it (top_level.h)
  const char *complaint;             // if not NULL, the error for using it without a value
  Position macro_use;                // where the transformer of a `define-macro` uses it, if any
  Expression *imported;              // if not NULL, what it means until it is given a value

  // These are for code that is interpreted piece by piece (eval/unit.h).
  Expression *definition; // an initializer that may be run when it is first needed
  value *slot;            // holds its value, once there is code that uses it
  value box;              // the object that the slot is in, or NULL if it is a root
  struct Pool *pool;      // that it was made in, or NULL
  bool is_open;           // it belongs to an open top level
  uint64_t watch;  // its bit, if code counts on its keeping `imported` (runtime/control/watch.h)
  bool is_private; // no later piece can refer to it, so it needs no slot
  bool is_linked;  // only the running program can give it its value (eval/link.h)
  struct Variable *accessor; // if it is linked and assigned: a procedure that reads or sets it
} Variable;

typedef ARRAY(Variable *) Variables;
typedef ARRAY(Expression *) Expressions;

typedef struct {
  Variables parameters;
  bool has_rest; // the last parameter takes a list of the remaining arguments
  Expression *body;
} Clause;

typedef struct {
  Variable *variable; // NULL for an expression among the definitions of a body
  Expression *initializer;
} Initialization;

typedef enum {
  EXPRESSION_CONSTANT,
  EXPRESSION_REFERENCE,
  EXPRESSION_PRIMITIVE,
  EXPRESSION_ASSIGN,
  EXPRESSION_DEFINE, // of a global; only as a form of a CoreProgram
  EXPRESSION_IF,
  EXPRESSION_LAMBDA,
  EXPRESSION_CALL, // `let` is a call of a lambda
  EXPRESSION_SEQUENCE,
  EXPRESSION_LETREC,
} ExpressionKind;

struct Expression {
  ExpressionKind kind;
  Position position; // in the user's text where there is any, even if a macro made the expression
  union {
    struct {
      value *constant; // a slot, since the collector may run while a macro does
      bool has_keys;   // of names (identifiers.h), which mean nothing to another expander
    };
    Variable *reference;
    const Primitive *primitive;
    struct {
      Variable *variable;
      Expression *source;
    } assign; // also for EXPRESSION_DEFINE
    struct {
      Expression *test, *consequent, *alternative;
    } branch;
    struct {
      value name;            // a symbol, or FALSE
      ARRAY(Clause) clauses; // one, unless it was a `case-lambda`
    } lambda;
    struct {
      Expression *callee;
      Expressions arguments;
    } call;
    Expressions sequence; // at least one
    struct {
      ARRAY(Initialization) bindings;
      bool is_sequential; // `letrec*` or a body, not `letrec`
      Expression *body;
    } letrec;
  };
  const Assertions *assertions; // the `assert-optimized` forms that it is written in
};

// The top-level forms of the user's libraries, each after those it imports, then of the program.
typedef struct {
  Expressions forms;
  // In a file with no `import`, the first of those that each form of the file has become. No
  // continuation makes the program start one of these a second time.
  Map starts;
  struct Expander *expander;
  const Source *source;
} CoreProgram;

// Whether the global has neither a definition nor an imported value.
static inline bool is_unbound(const Variable *variable) {
  return variable->is_only_mentioned && !variable->imported;
}

// The clause that takes this many arguments, or NULL.
const Clause *matching_clause(const Expression *lambda, size_t count);

// The primitive p, if the lambda has a clause ((a b) (p a b)).
const Primitive *binary_primitive(const Expression *lambda);

// Calls `visit` on each expression that is directly inside this one, in order.
void visit_parts(Expression *expression, void (*visit)(Expression *part, void *context),
                 void *context);

// Calls `visit` on the expression, and then on each one inside it, in order.
void visit_expressions(Expression *expression, void (*visit)(Expression *part, void *context),
                       void *context);

// Stands for the primitive as a procedure, which must be one object however much code uses it.
Variable *primitive_variable(const Primitive *primitive);

// The initializer of a built-in variable, expanded on the first request. It runs no Scheme code.
// The `is_assigned` of a built-in variable is right even before anything has been expanded.
Expression *built_in_definition(Variable *variable);

#endif
