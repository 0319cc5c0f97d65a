#include "runtime/data/hash.h"

#include "runtime/data/numeric_vector.h"
#include "runtime/data/pair.h"
#include "runtime/data/scratch.h"
#include "runtime/data/structure.h"
#include "runtime/memory/identity.h"
#include "runtime/text/string.h"
#include "runtime/text/symbol.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t combine(uint64_t state, uint64_t part) {
  unsigned __int128 product = (unsigned __int128)(state ^ part) * 0xD6E8FEB86659FD93U;
  return ((uint64_t)product ^ (uint64_t)(product >> 64)) + 1;
}

static uint64_t digest_bytes(const void *bytes, size_t length, uint64_t state) {
  return combine(state, XXH3_64bits(bytes, length));
}

// A wide string may equal a narrow one, so its low bytes are hashed as a narrow one's would be, in
// pieces that fit a buffer. The high bytes count only where they are not zero.
static uint64_t digest_string(value string) {
  enum { PIECE = 256 };
  uint64_t state = KIND_STRING;
  for (size_t start = 0, length = object_length(string); start < length; start += PIECE) {
    size_t count = length - start < PIECE ? length - start : PIECE;
    if (string_is_narrow(string)) {
      state = digest_bytes(narrow_chars(string) + start, count, state);
      continue;
    }
    uint8_t low_bytes[PIECE];
    for (size_t index = 0; index < count; index++) {
      uint32_t code = wide_chars(string)[start + index];
      low_bytes[index] = (uint8_t)code;
      if (code > LATIN_1_MAX) state = combine(state, code);
    }
    state = digest_bytes(low_bytes, count, state);
  }
  return state;
}

static uint64_t digest_raw(value object) {
  return digest_bytes(object_data(object), raw_bytes(header_of(object)), header_of(object));
}

static uint64_t digest_numeric_vector(value vector) {
  if (!is_float_vector(vector)) return digest_raw(vector);
  uint64_t state = header_of(vector);
  for (size_t index = 0; index < object_length(vector); index++)
    state = combine(state, smelt_float_element_bits(vector, index));
  return state;
}

static uint64_t digest_eqv(value object) {
  switch (kind_of(object)) {
  case KIND_FLONUM: return canonical_bits(flonum_value(object));
  case KIND_BIGNUM: return digest_raw(object);
  case KIND_RATIO:
  case KIND_COMPLEX:
    return combine(combine(header_of(object), digest_eqv(object_slots(object)[0])),
                   digest_eqv(object_slots(object)[1]));
  default: return is_pointer(object) ? smelt_identity(object) : bits_of(object);
  }
}

static uint64_t digest_name(value symbol) {
  SymbolName name = smelt_symbol_name(symbol);
  return digest_bytes(name.bytes, name.length, KIND_SYMBOL);
}

INLINE bool is_container(value object) {
  return is_pair(object) || is_vector(object) || is_structure(object);
}

// For anything but a container.
static uint64_t digest_leaf(value object, bool goes_by_names) {
  if (is_string(object)) return digest_string(object);
  if (is_symbol(object)) return goes_by_names ? digest_name(object) : bits_of(object);
  if (!is_pointer(object)) return digest_eqv(object);
  return smelt_numeric_type(kind_of(object)) ? digest_numeric_vector(object) : digest_eqv(object);
}

// Small data, and circular data, is hashed by a recursion that is cut off at a number of steps and
// at a depth. It sees the data as a tree, and so stops at the same place in any two that are equal.
enum { STEPS_MAX = 4096, DEPTH_MAX = 64 };

typedef struct {
  int steps;
  bool goes_by_names, was_too_deep;
} Walk;

static uint64_t digest_container(value object, Walk *walk, int depth);

INLINE uint64_t digest_start(value object, Walk *walk, int depth) {
  if (is_fixnum(object) || object == NIL) return bits_of(object);
  return is_container(object) ? digest_container(object, walk, depth)
                              : digest_leaf(object, walk->goes_by_names);
}

static uint64_t digest_container(value object, Walk *walk, int depth) {
  uint64_t state = tag_of(object);
  if (depth == DEPTH_MAX) {
    walk->was_too_deep = true;
    return state;
  }
  object = structure_as_vector(object);
  if (is_vector(object)) {
    for (size_t index = 0; index < vector_count(object) && --walk->steps > 0; index++)
      state = combine(state, digest_start(vector_slots(object)[index], walk, depth + 1));
    return state;
  }
  for (; is_pair(object); object = cdr(object)) {
    if (--walk->steps <= 0) return state;
    state = combine(state, digest_start(car(object), walk, depth + 1));
  }
  return combine(state, digest_start(object, walk, depth + 1));
}

// Other data is hashed whole, without recursion. This is how far that has got in one container.
typedef struct {
  value container;
  value rest;       // of a list, or UNDEFINED once its end has been taken
  value earlier;    // a pair of the list, which comes again only if the list is circular
  size_t index;     // of the next element
  size_t work_then; // the work that had been done when the container was entered
  uint64_t state;
} Visit;

enum { VISIT_WORDS = sizeof(Visit) / sizeof(value) };
typedef union {
  Visit visit;
  value words[VISIT_WORDS];
} SavedVisit;

static Visit start_visit(value container, size_t work) {
  return (Visit){container, container, UNDEFINED, 0, work, tag_of(container)};
}

static void save_visit(ValueStack *path, Visit visit) {
  SavedVisit saved = {visit};
  for (size_t index = 0; index < VISIT_WORDS; index++) stack_push(path, saved.words[index]);
}

static Visit resume_visit(ValueStack *path) {
  SavedVisit saved = {0};
  for (size_t index = VISIT_WORDS; index-- > 0;) saved.words[index] = stack_pop(path);
  return saved.visit;
}

// The next element, or the end of a list. It is UNDEFINED after those, and FAILED for a list that
// has no end.
INLINE value take_part(Visit *visit) {
  size_t index = visit->index++;
  value container = structure_as_vector(visit->container);
  if (is_vector(container))
    return index < vector_count(container) ? vector_slots(container)[index] : UNDEFINED;
  value rest = visit->rest;
  visit->rest = is_pair(rest) ? cdr(rest) : UNDEFINED;
  if (!is_pair(rest)) return rest;
  if (rest == visit->earlier) return FAILED;
  if ((index & (index - 1)) == 0) visit->earlier = rest;
  return car(rest);
}

// A path that has met a cycle repeats itself, so a look at one container on it is enough to notice,
// if that is taken from further and further down (Brent 1980).
static bool is_repeating(const ValueStack *path, value container) {
  size_t depth = path->count / VISIT_WORDS, watched = ((size_t)1 << (63 - __builtin_clzl(depth)));
  return path->items[(watched - 1) * VISIT_WORDS] == container;
}

typedef enum { LEAVES_IGNORED, LEAVES_BY_NUMBER, LEAVES_BY_NAME } Leaves;

// A fixnum, or FAILED if the data is circular. The digests of containers that took much work are
// remembered, so that sharing cannot make the walk take exponential time.
static value walk_whole(ValueStack *path, ValueTable *known, value root, Leaves leaves) {
  enum { WORK_WORTH_REMEMBERING = 256, FIXNUM_SHIFT = 4 };
  size_t work = 0;
  for (Visit visit = start_visit(root, work);; work++) {
    value part = take_part(&visit), digest = UNDEFINED;
    if (part == FAILED) return FAILED;
    if (part == UNDEFINED) {
      digest = make_index(visit.state >> FIXNUM_SHIFT);
      if (path->count == 0) return digest;
      if (work - visit.work_then >= WORK_WORTH_REMEMBERING) {
        *smelt_table_slot(known, visit.container) = digest;
        work = visit.work_then;
      }
      visit = resume_visit(path);
    } else if (!is_container(part)) {
      if (leaves != LEAVES_IGNORED)
        visit.state = combine(visit.state, digest_leaf(part, leaves == LEAVES_BY_NAME));
      continue;
    } else if ((digest = smelt_table_get(known, part)) == UNDEFINED) {
      save_visit(path, visit);
      if (is_repeating(path, part)) return FAILED;
      visit = start_visit(part, work);
      continue;
    }
    visit.state = combine(visit.state, index_value(digest));
  }
}

static __attribute__((noinline)) value digest_whole(value container, Leaves leaves) {
  ValueStack path;
  stack_initialize(&path);
  ValueTable known = {0};
  value digest = walk_whole(&path, &known, container, leaves);
  smelt_free_stack(&path);
  if (known.count > 0) smelt_free_table(&known);
  return digest;
}

bool smelt_is_circular(value object) {
  return is_container(object) && digest_whole(object, LEAVES_IGNORED) == FAILED;
}

INLINE uint64_t digest_equal(value object, bool goes_by_names) {
  if (is_string(object)) return digest_string(object);
  Walk walk = {STEPS_MAX, goes_by_names, false};
  uint64_t start = digest_start(object, &walk, 0);
  if (LIKELY(walk.steps > 0 && !walk.was_too_deep)) return start;
  value whole = digest_whole(object, goes_by_names ? LEAVES_BY_NAME : LEAVES_BY_NUMBER);
  return whole == FAILED ? start : index_value(whole);
}

uint32_t smelt_hash_object(Equivalence equivalence, value object) {
  switch (is_pointer(object) ? equivalence : EQUIVALENCE_EQV) {
  case EQUIVALENCE_EQ: return hash_counter(smelt_identity(object));
  case EQUIVALENCE_EQV: return hash_counter(digest_eqv(object));
  default: return hash_word(digest_equal(object, false));
  }
}

uint32_t smelt_lasting_hash(Equivalence equivalence, value object) {
  if (is_symbol(object)) return hash_word(digest_name(object));
  if (equivalence == EQUIVALENCE_EQ || !is_pointer(object))
    return smelt_hash_object(equivalence, object);
  return hash_word(digest_equal(object, true));
}
