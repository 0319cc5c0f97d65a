// The forms of (smelt foreign), which take the names of C types as they are spelled.
//
//   (foreign-procedure "abs" (int) int)   =>
//
//   (let ((address (%foreign-address 'abs)))
//     (lambda (x)
//       (let ((x (if (%foreign-accepts? int x) x (%fail-argument ...))))
//         (if (%may-call-back?)
//             (%call/cc (%defer-foreign-call signature 'abs address x))
//             (%foreign-call/fixnum signature 'abs address x)))))
#include "runtime/foreign/foreign.h"
#include "expand/build.h"
#include "expand/expression.h"
#include "runtime/text/string.h"
#include "runtime/text/symbol.h"
#include "syntax/datum.h"
#include "syntax/diagnostic.h"

#include <limits.h>
#include <string.h>

_Static_assert(sizeof(int) == 4 && sizeof(long) == 8, "the names below are for LP64");

static const struct {
  const char *name;
  ForeignType type;
} type_names[] = {
    {"void", FOREIGN_VOID},
    {"bool", FOREIGN_BOOL},
    {"pointer", FOREIGN_POINTER},
    {"string", FOREIGN_STRING},
    {"float", FOREIGN_f32},
    {"double", FOREIGN_f64},
    {"char", CHAR_MIN < 0 ? FOREIGN_s8 : FOREIGN_u8},
    {"signed-char", FOREIGN_s8},
    {"unsigned-char", FOREIGN_u8},
    {"short", FOREIGN_s16},
    {"unsigned-short", FOREIGN_u16},
    {"int", FOREIGN_s32},
    {"unsigned", FOREIGN_u32},
    {"unsigned-int", FOREIGN_u32},
    {"long", FOREIGN_s64},
    {"unsigned-long", FOREIGN_u64},
    {"long-long", FOREIGN_s64},
    {"unsigned-long-long", FOREIGN_u64},
    {"size_t", FOREIGN_u64},
    {"ssize_t", FOREIGN_s64},
    {"ptrdiff_t", FOREIGN_s64},
    {"intptr_t", FOREIGN_s64},
    {"uintptr_t", FOREIGN_u64},
    {"int8", FOREIGN_s8},
    {"int16", FOREIGN_s16},
    {"int32", FOREIGN_s32},
    {"int64", FOREIGN_s64},
    {"uint8", FOREIGN_u8},
    {"uint16", FOREIGN_u16},
    {"uint32", FOREIGN_u32},
    {"uint64", FOREIGN_u64},
    {"bytevector", FOREIGN_u8vector},
#define NUMERIC_VECTOR(tag, kind, type, ...)                                                       \
  {#type, FOREIGN_##tag}, {#tag "vector", FOREIGN_##tag##vector},
#include "runtime/numeric_vectors.def"
#undef NUMERIC_VECTOR
};

// Where a type is written. Each place allows a range of the types.
typedef struct {
  ForeignType first, last;
  const char *description;
} Role;

static const Role argument_to_c = {FOREIGN_BOOL, FOREIGN_TYPE_COUNT, "an argument"};
static const Role result_from_c = {FOREIGN_VOID, FOREIGN_STRING, "a result"};
static const Role argument_from_c = {FOREIGN_BOOL, FOREIGN_STRING, "a callback's argument"};
static const Role result_to_c = {FOREIGN_VOID, FOREIGN_POINTER, "a callback's result"};
static const Role in_memory = {FOREIGN_BOOL, FOREIGN_STRING, "a value in memory"};

static ForeignType parse_type(const Form *form, Syntax *name, const Role *role) {
  for (size_t index = 0; index < sizeof type_names / sizeof *type_names; index++) {
    if (!is_spelled(name, type_names[index].name)) continue;
    ForeignType type = type_names[index].type;
    if (type >= role->first && type <= role->last) return type;
    syntax_error(name->position, "%s cannot have the type %s", role->description,
                 type_names[index].name);
  }
  syntax_error(name->position, "%s is not a foreign type",
               describe_syntax(form->scope->pool, name));
}

// The form's second and third operands, as a constant.
static Expression *parse_signature(const Form *form, const Role *parameter, const Role *result) {
  Syntaxes names = list_in_form(form, form->operands.items[1], 0, MANY);
  if (names.count > FOREIGN_PARAMETERS_MAX)
    syntax_error(form->operands.items[1]->position,
                 "a foreign function can have at most %d arguments", FOREIGN_PARAMETERS_MAX);
  value bytes = smelt_allocate(KIND_BYTEVECTOR, sizeof(Signature) + names.count);
  Signature *signature = memset(object_data(bytes), 0, object_length(bytes));
  FOR_EACH (name, names) {
    if (is_spelled(name, "...") && parameter == &argument_to_c && name_index > 0 &&
        signature->fixed == NOT_VARIADIC) {
      signature->fixed = signature->count;
      continue;
    }
    ForeignType type = parse_type(form, name, parameter);
    if (signature->fixed != NOT_VARIADIC &&
        (type == FOREIGN_f32 || smelt_foreign_types[type].size < sizeof(int)))
      syntax_error(name->position, "C widens a variable argument: write int or double");
    signature->parameters[signature->count++] = (uint8_t)type;
  }
  signature->result = (uint8_t)parse_type(form, form->operands.items[2], result);
  return core_constant(form->origin, bytes);
}

// The function's name as a symbol, or FALSE if the form has an expression for its address. The name
// ends up in the assembler's input, so it must be a plain identifier.
static value parse_function_name(const Form *form) {
  const Syntax *name = form->operands.items[0];
  if (name->kind != SYNTAX_CONSTANT || !is_string(*name->constant)) return FALSE;
  size_t length = 0;
  const char *text = adopt_text(form->scope->pool, smelt_string_to_c(*name->constant, &length));
  static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
  if (length == 0 || strspn(text, letters) != length || (*text >= '0' && *text <= '9'))
    syntax_error(name->position, "the name of a foreign function must be an identifier of C");
  return smelt_symbol(text);
}

#define CALL(function, ...)                                                                        \
  core_primitive_call(origin, PRIMITIVE_##function, EXPRESSIONS(origin, __VA_ARGS__))
#define QUOTE(constant) core_constant(origin, constant)
#define REFER(variable) core_reference(origin, variable)

static Expression *rejection(SyntaxOrigin origin, value operation, size_t position,
                             const char *expected, Variable *given) {
  return CALL(smelt_reject_argument, QUOTE(operation), QUOTE(make_index(position)),
              QUOTE(smelt_string_from_utf8(expected, strlen(expected))), REFER(given));
}

static Expression *checked_argument(SyntaxOrigin origin, value operation, size_t position,
                                    ForeignType type, Variable *given) {
  Expression *failure =
      rejection(origin, operation, position, smelt_foreign_types[type].description, given);
  if (is_floating_type(type))
    return core_if(
        origin, CALL(is_flonum, REFER(given)), REFER(given),
        core_if(origin, CALL(is_real, REFER(given)), CALL(smelt_inexact, REFER(given)), failure));
  Expression *converted = type == FOREIGN_STRING ? CALL(smelt_foreign_string, QUOTE(operation),
                                                        QUOTE(make_index(position)), REFER(given))
                                                 : REFER(given);
  return core_if(origin, CALL(foreign_accepts, QUOTE(make_index(type)), REFER(given)), converted,
                 failure);
}

static Expression *function_address(const Form *form, value name) {
  SyntaxOrigin origin = form->origin;
  if (name != FALSE) return CALL(smelt_foreign_address, QUOTE(name));
  Variable *given = core_temporary(origin.pool, "address");
  Expression *whole = NULL;
  Expression **body =
      open_let(origin, &whole, given, expand_expression(form->operands.items[0], form->scope));
  *body = core_if(origin,
                  core_if(origin, CALL(is_fixnum, REFER(given)),
                          CALL(fixnum_is_positive, REFER(given)), QUOTE(FALSE)),
                  REFER(given),
                  rejection(origin, smelt_symbol("foreign-procedure"), 1,
                            "a literal name or an address", given));
  return whole;
}

static PrimitiveId call_primitive_for(ForeignType result) {
  if (is_floating_type(result)) return PRIMITIVE_foreign_call_for_flonum;
  if (result <= FOREIGN_BOOL || result == FOREIGN_STRING) return PRIMITIVE_smelt_foreign_call;
  return smelt_foreign_types[result].size < sizeof(value) ? PRIMITIVE_foreign_call_for_fixnum
                                                          : PRIMITIVE_foreign_call_for_integer;
}

Expression *expand_foreign_procedure(const Form *form) {
  SyntaxOrigin origin = form->origin;
  Arena *arena = origin.pool->arena;
  value name = parse_function_name(form);
  Variable *address = core_temporary(origin.pool, "address");
  Expression *whole = NULL;
  // This comes first since a macro in it may collect, which would move the signature.
  Expression **procedure = open_let(origin, &whole, address, function_address(form, name));
  Expression *constant = parse_signature(form, &argument_to_c, &result_from_c);
  const Signature *signature = signature_of(*constant->constant);

  Clause clause = {0};
  Expression **body = &clause.body;
  Expressions operands = {0};
  PUSH(arena, operands, constant);
  PUSH(arena, operands, QUOTE(name));
  PUSH(arena, operands, REFER(address));
  value operation = name == FALSE ? smelt_symbol("foreign-procedure") : name;
  for (size_t index = 0; index < signature->count; index++) {
    Variable *given = core_temporary(origin.pool, "argument");
    Variable *checked = core_temporary(origin.pool, "checked");
    PUSH(arena, clause.parameters, given);
    PUSH(arena, operands, REFER(checked));
    body = open_let(
        origin, body, checked,
        checked_argument(origin, operation, index + 1, signature->parameters[index], given));
  }
  *body = core_if(origin, core_primitive_call(origin, PRIMITIVE_may_call_back, (Expressions){0}),
                  CALL(smelt_call_with_continuation,
                       core_primitive_call(origin, PRIMITIVE_smelt_defer_foreign_call, operands)),
                  core_primitive_call(origin, call_primitive_for(signature->result), operands));
  *procedure = core_lambda(origin, clause);
  (*procedure)->lambda.name = name;
  return whole;
}

Expression *expand_foreign_callback(const Form *form) {
  SyntaxOrigin origin = form->origin;
  smelt_pins_buffers = true; // for the interpreter, which runs the program in this process
  Expression *procedure = expand_expression(form->operands.items[0], form->scope);
  return CALL(smelt_make_callback, parse_signature(form, &argument_from_c, &result_to_c),
              procedure);
}

Expression *expand_foreign_type(const Form *form) {
  return core_constant(form->origin,
                       make_index(parse_type(form, form->operands.items[0], &in_memory)));
}
