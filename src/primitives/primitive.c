// Expands the table of primitives into their descriptions.
#include "primitives/primitive.h"

#include <string.h>

#include "primitives/rows.h"
#include "runtime/data/vector.h"
#include "runtime/text/symbol.h"

#define NARROWER ((KindSet)1 << 63)
const TypeDescription type_descriptions[TYPE_COUNT] = {
#define TYPE(name, description, test, kinds)                                                       \
  {description, #test, test, (kinds) & ~NARROWER, ((kinds)&NARROWER) != 0},
#include "primitives/types.def"
#undef TYPE
};

#define PRIMITIVE(function, name, result, types, ...)                                              \
  static value call_##function(size_t count __attribute__((unused)),                               \
                               const value *arguments __attribute__((unused))) {                   \
    return TO_VALUE(function(PASS_EACH types));                                                    \
  }
#include "primitives/primitives.def"
#undef PRIMITIVE

// These stand for the parameters above in expressions that are never evaluated.
extern const size_t count;
extern const value *const arguments;

const Primitive primitives[PRIMITIVE_COUNT] = {
#define PRIMITIVE(function, scheme_name, result_type, types, flag_set, ...)                        \
  [PRIMITIVE_##function] = {.id = PRIMITIVE_##function,                                            \
                            .name = (scheme_name),                                                 \
                            .function_name = #function,                                            \
                            .result = TYPE_##result_type,                                          \
                            .returns = _Generic(function(PASS_EACH types), bool                    \
                                                : AS_BOOL, double                                  \
                                                : AS_DOUBLE, Word                                  \
                                                : AS_WORD, value                                   \
                                                : AS_VALUE),                                       \
                            .is_variadic = IS_VARIADIC types,                                      \
                            .argument_count = IS_VARIADIC types ? 0 : COUNT types,                 \
                            .arguments = {TYPE_NAMES types},                                       \
                            .flags = (flag_set),                                                   \
                            .call = call_##function,                                               \
                            __VA_ARGS__},
#include "primitives/primitives.def"
#undef PRIMITIVE
};

const Primitive *find_primitive(const char *name) {
  for (PrimitiveId id = NO_PRIMITIVE + 1; id < PRIMITIVE_COUNT; id++)
    if (strcmp(primitives[id].name, name) == 0) return &primitives[id];
  return NULL;
}

PrimitiveId predicate_for(TypeName test) {
  for (PrimitiveId id = NO_PRIMITIVE + 1; id < PRIMITIVE_COUNT; id++)
    if (primitives[id].tests == test) return id;
  return NO_PRIMITIVE;
}

const char *const index_description = "an index in range";

const char *describe_record_type(Arena *arena, value type) {
  return arena_format(arena, "a record of type %s",
                      smelt_symbol_name(object_slots(type)[RECORD_TYPE_NAME]).bytes);
}

static value reject_record(const char *operation, const value *given) {
  Arena arena = {0};
  smelt_fail_argument(operation, 1, describe_record_type(&arena, given[1]), given[0]);
  arena_free(&arena);
  return FAILED;
}

value check_arguments(const Primitive *primitive, const char *operation, const value *given) {
  for (unsigned index = 0; index < primitive->argument_count; index++) {
    const TypeDescription *type = &type_descriptions[primitive->arguments[index]];
    if (!type->test(given[index]))
      return smelt_fail_argument(operation, (int)index + 1, type->description, given[index]);
  }
  if (primitive->arguments[0] == TYPE_RECORD && !is_record(given[0], given[1]))
    return reject_record(operation, given);
  if (primitive->flags & INDEXED &&
      !index_is_within(given[1], *header_at(given[0], tag_of(given[0]))))
    return smelt_fail_argument(operation, 2, index_description, given[1]);
  return UNSPECIFIED;
}

value apply_primitive(const Primitive *primitive, size_t given_count, const value *given) {
  smelt_keep_slack();
  if (check_arguments(primitive, primitive->name, given) == FAILED) return FAILED;
  return primitive->call(given_count, given);
}

bool is_port_operation(const Primitive *primitive) {
  switch (primitive->id) {
  case PRIMITIVE_read_char:
  case PRIMITIVE_peek_char:
  case PRIMITIVE_read_u8:
  case PRIMITIVE_peek_u8:
  case PRIMITIVE_smelt_char_ready:
  case PRIMITIVE_smelt_u8_ready:
  case PRIMITIVE_smelt_read_line:
  case PRIMITIVE_smelt_read_string:
  case PRIMITIVE_smelt_read_bytevector:
  case PRIMITIVE_smelt_read_bytevector_into:
  case PRIMITIVE_smelt_read:
  case PRIMITIVE_smelt_read_json_item:
  case PRIMITIVE_smelt_read_csv_row:
  case PRIMITIVE_smelt_find_csv_separator:
  case PRIMITIVE_smelt_read_csv_separator_line:
  case PRIMITIVE_smelt_reject_csv_row:
  case PRIMITIVE_smelt_check_encodable:
  case PRIMITIVE_smelt_count_unread:
  case PRIMITIVE_write_char:
  case PRIMITIVE_write_u8:
  case PRIMITIVE_smelt_newline:
  case PRIMITIVE_smelt_write_string:
  case PRIMITIVE_smelt_write_bytevector:
  case PRIMITIVE_smelt_display:
  case PRIMITIVE_smelt_write:
  case PRIMITIVE_smelt_write_shared:
  case PRIMITIVE_smelt_write_simple:
  case PRIMITIVE_smelt_write_json:
  case PRIMITIVE_smelt_flush_output_port:
  case PRIMITIVE_smelt_close_port:
  case PRIMITIVE_smelt_close_input_port:
  case PRIMITIVE_smelt_close_output_port:
  case PRIMITIVE_smelt_has_port_position:
  case PRIMITIVE_smelt_can_set_port_position:
  case PRIMITIVE_smelt_port_position:
  case PRIMITIVE_smelt_set_port_position: return true;
  default: return false;
  }
}
