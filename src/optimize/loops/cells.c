// The loads and stores of a kernel.
//
//   if a[i] > 9 then a[i] = 9     =>     x = a[i]; a[i] = select(x > 9, 9, x)
//
// The accesses of one array at one index share a cell, which a trip loads at most once and stores
// at most once. A store that a trip skips puts back what was there. Every access is made in every
// lane, so the kernel tests the type of each array itself, and stops before an index leaves it.
#include <stdlib.h>

#include "optimize/loops/induction.h"
#include "optimize/loops/trip.h"
#include "optimize/tools/effects.h"
#include "runtime/text/char.h"

static void describe_element(Cell *cell) {
  const Primitive *primitive = cell->access->primitive;
  cell->form =
      form_of_type(changes_state(cell->access) ? primitive->arguments[2] : primitive->result);
  switch (array_type(cell)) {
#define NUMERIC_VECTOR(tag, kind, type, ...)                                                       \
  case TYPE_##kind:                                                                                \
    cell->width = (Width){.bits = 8 * sizeof(type), (type)-1 < 1};                                 \
    break;
#include "runtime/numeric_vectors.def" // NOLINT(bugprone-branch-clone)
#undef NUMERIC_VECTOR
  case TYPE_STRING: cell->width = (Width){.bits = 8}; return;
  default: cell->width = (Width){.bits = 64}; return;
  }
  // The elements of 64 bits that are bignums are rejected.
  if (cell->form == FORM_WORD) cell->form = FORM_INTEGER;
}

// Returns its number.
static size_t find_cell(Builder *builder, const Node *access, Lane *array, Lane *index) {
  Kernel *kernel = builder->kernel;
  Cell wanted = {access, array, base_of(index), .step = step_of(builder, index)};
  FOR_EACH (cell, kernel->cells)
    if (cell->array == array && cell->base == wanted.base && cell->step == wanted.step &&
        array_type(cell) == array_type(&wanted))
      return cell_index;
  if (kernel->cells.count + 1 == CELLS_MAX) refuse(builder, "comes after too many other accesses");
  Cell *cell = arena_copy(builder->program->arena, &wanted, sizeof wanted);
  describe_element(cell);
  Lane *length = apply(builder, length_primitive(array_type(cell)), array, NULL);
  confine(builder, index, integer_lane(builder, 0),
          apply(builder, PRIMITIVE_wrapping_subtract, length, integer_lane(builder, 1)));
  cell->before = add_lane(builder, (Lane){LANE_LOAD, cell->form, .cell = cell,
                                          .pace = index->pace ? PACE_VARYING : PACE_FIXED});
  PUSH(builder->program->arena, kernel->cells, cell);
  return kernel->cells.count - 1;
}

static Lane *load(Builder *builder, const Node *access, size_t number, const Memory *memory) {
  Cell *cell = builder->kernel->cells.items[number];
  FOR_EACH (other, builder->kernel->cells)
    cell->is_read_late |=
        other != cell && memory->stored[other_index] && array_type(other) == array_type(cell);
  cell->before->kinds |= access->type.kinds;
  Lane *held = memory->stored[number] ? memory->stored[number] : cell->before;
  if (cell->form != FORM_INTEGER || cell->width.bits < 32) return held;
  if (held == cell->before && held->pace == PACE_VARYING) return assume_small(builder, held);
  // An element of 64 bits need not be a fixnum.
  if (cell->width.bits == 64)
    reject_outside(builder, held, cell->width.is_signed ? FIXNUM_MIN : 0, FIXNUM_MAX);
  return held;
}

static Lane *element_to_store(Builder *builder, const Node *access, const Cell *cell, Lane *given) {
  Lane *element = in_form(builder, given, cell->form);
  unsigned bits = cell->width.bits - cell->width.is_signed;
  int64_t highest = bits > 32 ? FIXNUM_MAX : (1L << bits) - 1;
  switch (cell->form) {
  case FORM_WORD:
    // The collector would have to be told of a pointer.
    if ((given->form == FORM_WORD || is_constant_lane(given)) &&
        !(access->proven & PROVEN_NO_BARRIER))
      reject(builder, has_bits(builder, element, 1, 1));
    return element;
  case FORM_REAL:
    if (cell->width.bits == 64) return element;
    return add_lane(builder, (Lane){LANE_ROUND, FORM_REAL, .operands = {element}});
  default:
    if (needs_check(access, 2) || cell->form == FORM_CHARACTER)
      reject_outside(builder, element, cell->width.is_signed ? -highest - 1 : 0, highest);
    return element;
  }
}

Lane *translate_access(Builder *builder, const Node *access, Lane *const *operands,
                       Memory *memory) {
  if (!length_primitive(access->primitive->arguments[0]))
    return refuse(builder, "has no vector instruction");
  Lane *index = in_form(builder, operands[1], FORM_INTEGER);
  if (operands[0]->pace != PACE_FIXED || index->pace == PACE_VARYING)
    return refuse(builder, "does not step evenly through one array");
  size_t number = find_cell(builder, access, operands[0], index);
  if (!changes_state(access)) return load(builder, access, number, memory);
  memory->stored[number] =
      element_to_store(builder, access, builder->kernel->cells.items[number], operands[2]);
  return constant_lane(builder, UNSPECIFIED);
}

// Takes the constant terms off a fixed integer, and adds them to `offset`. NULL if that is all.
static const Lane *without_constants(const Lane *lane, int64_t *offset) {
  if (is_known_integer(lane)) {
    *offset += known_integer(lane);
    return NULL;
  }
  bool adds = applies(lane, PRIMITIVE_fixnum_add);
  if (!adds && !applies(lane, PRIMITIVE_fixnum_subtract)) return lane;
  size_t side = !adds || is_known_integer(lane->operands[1]);
  if (!is_known_integer(lane->operands[side]) ||
      labs(known_integer(lane->operands[side])) > INT32_MAX)
    return lane;
  *offset += known_integer(lane->operands[side]) * (adds ? 1 : -1);
  return without_constants(lane->operands[!side], offset);
}

// For two cells of what is certainly one array. The kernel makes the same test with the real
// indices, so this only spares the program a kernel that would never run.
static void check_distance(Builder *builder, const Cell *stored, const Cell *other,
                           Provisos *provisos) {
  Walk stored_walk = {.step = known_integer(stored->step)};
  Walk other_walk = stored_walk;
  if (stored->step != other->step || without_constants(stored->base, &stored_walk.base) !=
                                         without_constants(other->base, &other_walk.base))
    provisos->overlapping = other->access;
  else if (trips_apart(KERNEL_TRIPS_MIN, stored_walk, other_walk, is_read_first(other)) <
           KERNEL_TRIPS_MIN)
    give_up(&builder->obstacle, other->access, "uses an element that a recent trip has stored");
}

bool check_cells(Builder *builder, Provisos *provisos) {
  Kernel *kernel = builder->kernel;
  bool stores = false;
  FOR_EACH (cell, kernel->cells) stores |= cell->after != NULL;
  FOR_EACH (cell, kernel->cells) {
    if (cell->after && is_integer_lane(cell->step, 0))
      return give_up(&builder->obstacle, cell->access, "is of the same element on every trip");
    // A sum gains even if it has to collect its terms one by one, but a store hardly does.
    if (!stores || is_known_integer(cell->step)) continue;
    reject_outside(builder, cell->step, 1, 1);
    cell->step = integer_lane(builder, 1);
    if (!provisos->strided) provisos->strided = cell->access;
  }
  FOR_EACH (stored, kernel->cells)
    FOR_EACH (other, kernel->cells)
      if (may_collide(stored, other) && stored->array == other->array)
        check_distance(builder, stored, other, provisos);
  return !builder->obstacle.node;
}
