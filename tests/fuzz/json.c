// Any text reads as JSON values or gives a JSON error, and reading on reaches the end. A text that
// is read without an error under a limit on its characters is within the limit. Each value that
// is written reads back the same.
#include "target.h"

#include "runtime/bodies.h"

static value read_item(value port, JsonExpectation expected, size_t depth, value settings) {
  value item = smelt_read_json_item(port, make_index(expected), make_index(depth), settings);
  if (item == FAILED) require(is_json_error(smelt_take_failure()), "an error is a JSON error");
  return item;
}

static value make_settings(JsonFraming framing, int64_t character_limit) {
  value settings = smelt_allocate(KIND_S64VECTOR, sizeof(JsonSettings) / sizeof(int64_t));
  *(JsonSettings *)object_data(settings) =
      (JsonSettings){JSON_DEPTH_MAX, character_limit, framing, 1};
  return settings;
}

// The value that the next item starts. The elements and members of one come out reversed.
static value read_value(value port, JsonExpectation expected, size_t depth, value settings) {
  value item = read_item(port, expected, depth, settings), parts = NIL;
  if (!is_char(item)) return item;
  bool is_array = char_value(item) == '[';
  for (expected = is_array ? JSON_FIRST_ELEMENT : JSON_FIRST_KEY;;
       expected = is_array ? JSON_NEXT_ELEMENT : JSON_NEXT_KEY) {
    value part = read_value(port, expected, depth + 1, settings);
    if (part == EOF_OBJECT) return is_array ? smelt_list_to_vector(parts) : parts;
    if (part == FAILED) return FAILED;
    if (!is_array) {
      require(is_symbol(part), "a key is a symbol");
      part = cons(part, FALSE);
      value member = read_value(port, JSON_MEMBER_VALUE, depth + 1, settings);
      if (member == FAILED) return FAILED;
      set_cdr(part, member);
    }
    parts = cons(part, parts);
  }
}

static value write_and_read(value object) {
  value output = smelt_open_output_string();
  require(smelt_write_json(object, output) != FAILED, "what was read can be written");
  value input = smelt_open_input_string(smelt_get_output_string(output));
  return read_value(input, JSON_TOP_VALUE, 0, make_settings(JSON_UNFRAMED, -1));
}

static void read_all(value bytes, JsonFraming framing, int64_t limit) {
  value port = smelt_open_input_bytevector(bytes);
  for (size_t left = object_length(bytes) + 1;; left--) {
    value settings = make_settings(framing, limit), object = TRUE;
    if (framing != JSON_UNFRAMED) object = read_item(port, JSON_RECORD_START, 0, settings);
    const uint8_t *start = port_state(port)->next;
    if (object == TRUE) object = read_value(port, JSON_TOP_VALUE, 0, settings);
    if (object == EOF_OBJECT) break;
    require(left > 0, "every read makes progress");
    if (object != FAILED) {
      size_t count = smelt_count_utf8_characters(start, (size_t)(port_state(port)->next - start));
      require(limit < 0 || count <= (size_t)limit + 1, "only a byte-order mark is not counted");
      // Reading twice puts the parts back in their order.
      require(is_equal(object, write_and_read(write_and_read(object))), "it reads back the same");
    }
    if (framing != JSON_UNFRAMED &&
        (object == FAILED || read_item(port, JSON_RECORD_END, 0, settings) == FAILED))
      read_item(port, JSON_BROKEN_RECORD, 0, settings);
  }
  smelt_close_port(port);
}

void try_input(const char *text, size_t length) {
  read_all(smelt_bytevector_from((const uint8_t *)text, length), (JsonFraming)(length % 3),
           length % 4 == 0 ? (int64_t)length / 2 : -1);
}
