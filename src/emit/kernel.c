// A kernel (ir/kernel.h) as C loops that the C compiler vectorizes, in versions for several
// instruction sets of which one is chosen when the program starts.
//
//   the lanes that are fixed, and their checks
//   for (each stretch of trips) {
//     for (its trips) failed |= each check, part += each term;      no branches, no stores
//     if (failed) try a shorter stretch, or stop;
//     for (the same trips) the stores;                              no checks
//     total += part;
//   }
//
// A stretch is no longer than the distance from a store to the next use of its element, so its
// trips are independent. The C compiler does not reassociate floating-point arithmetic, and
// `flonum_add` and `flonum_subtract` keep it from fusing any, so the results are those of the plain
// loop, bit for bit.
#include "emit/kernel.h"

#include "emit/lanes.h"

// A variable into which the lanes put their failures. It has one if any of these bits is set.
typedef struct {
  unsigned bits;
  uint64_t mask;
} Alarm;

typedef struct {
  Writer *writer;
  const Kernel *kernel;
  ARRAY(Alarm) alarms;
  const Cell *first_stored; // NULL if it stores nothing
} Printer;

static void print_decline(Writer *writer, const char *condition) {
  LINE(writer, "if (HARDLY_EVER(%s)) goto decline;", condition);
}

// Checks in the lanes.

static int64_t scaled(const Lane *lane, int64_t number) {
  return lane->width.is_tagged ? (int64_t)bits_of(make_fixnum(number)) : number;
}

// Its mask is empty if the lane checks nothing. The range of an assumption is of whole bits, so a
// subtraction and a mask test it and the tag together.
static Alarm alarm_of(const Lane *lane) {
  Alarm alarm = {.bits = lane->width.bits};
  if (lane->pace != PACE_VARYING || lane->is_carried) return alarm;
  if (lane->op == LANE_REJECT && lane->high) alarm.mask = 1;
  if (lane->op != LANE_ASSUME) return alarm;
  uint64_t span = (uint64_t)(lane->high - lane->low) << (lane->width.is_tagged ? TAG_BITS : 0);
  if (lane->operands[0]->kinds == KINDS(FIXNUM) && lane->width.is_tagged) span |= TAG_MASK;
  alarm.mask = ~span & UINT64_MAX >> (64 - alarm.bits);
  return alarm;
}

static size_t number_of_alarm(Printer *printer, Alarm alarm) {
  FOR_EACH (known, printer->alarms)
    if (known.bits == alarm.bits && known.mask == alarm.mask) return known_index;
  PUSH(printer->writer->emitter->arena, printer->alarms, alarm);
  return printer->alarms.count - 1;
}

static void print_check(Printer *printer, const Lane *lane) {
  Writer *writer = printer->writer;
  const char *type = unsigned_type(writer, lane->width);
  const char *failure = lane_text(writer, lane->op == LANE_REJECT ? lane->operands[0] : lane);
  if (lane->op == LANE_ASSUME && scaled(lane, lane->low) != INT64_MIN)
    failure = TEXT(writer, "((%s)%s - (%s)%s)", type, failure, type,
                   literal_text(writer, scaled(lane, lane->low)));
  if (lane->op == LANE_ASSUME && !is_constant_lane(lane->operands[1]))
    failure =
        TEXT(writer, "BLEND(%s, %s, %s, 0)", type, lane_text(writer, lane->operands[1]), failure);
  LINE(writer, "    failed%zu |= (%s)%s;", number_of_alarm(printer, alarm_of(lane)), type, failure);
}

// Reductions.

static bool is_of_reals(const Reduction *reduction) {
  return reduction->carried->form == FORM_REAL;
}

static const char *combination(Writer *writer, PrimitiveId id, const char *left,
                               const char *right) {
  if (id == PRIMITIVE_fixnum_min) return TEXT(writer, "LEAST(%s, %s)", left, right);
  if (id == PRIMITIVE_fixnum_max) return TEXT(writer, "GREATEST(%s, %s)", left, right);
  return TEXT(writer, "%s %s %s", left,
              id == PRIMITIVE_fixnum_add   ? "+"
              : id == PRIMITIVE_fixnum_and ? "&"
              : id == PRIMITIVE_fixnum_or  ? "|"
                                           : "^",
              right);
}

static const char *part_type(Writer *writer, const Reduction *reduction) {
  return reduction->id == PRIMITIVE_fixnum_add ? unsigned_type(writer, reduction->width)
                                               : integer_type(writer, reduction->width);
}

static const char *first_part(Writer *writer, const Reduction *reduction) {
  Width width = reduction->width;
  if (reduction->id == PRIMITIVE_fixnum_min)
    return TEXT(writer, "%sINT%u_MAX", width.is_signed ? "" : "U", width.bits);
  if (reduction->id == PRIMITIVE_fixnum_max && width.is_signed)
    return TEXT(writer, "INT%u_MIN", width.bits);
  return reduction->id == PRIMITIVE_fixnum_and ? "-1" : "0";
}

// What the stretch has found, as an `int64_t` or a `double`.
static const char *part_text(Writer *writer, const Reduction *reduction, size_t number) {
  const char *part = TEXT(writer, "(%s)part%zu", integer_type(writer, reduction->width), number);
  if (is_of_reals(reduction))
    return TEXT(writer, "(double)%s_of_rank(%s)", real_type(reduction->term->operands[0]->width),
                part);
  return TEXT(writer, "((int64_t)%s >> %d)", part, reduction->width.is_tagged ? TAG_BITS : 0);
}

static const char *real_without_terms(const Reduction *reduction) {
  return reduction->id == PRIMITIVE_fixnum_min ? "__builtin_inf()" : "-__builtin_inf()";
}

static void print_totals(Printer *printer) {
  Writer *writer = printer->writer;
  FOR_EACH (reduction, printer->kernel->reductions) {
    const char *start = lane_text(writer, reduction.carried->operands[0]);
    if (is_of_reals(&reduction)) print_decline(writer, TEXT(writer, "!has_rank(%s)", start));
    LINE(writer, "%s total%zu = %s;", is_of_reals(&reduction) ? "double" : "int64_t",
         reduction_index, is_of_reals(&reduction) ? real_without_terms(&reduction) : start);
  }
}

// The loops.

static void mark_needed(const Lane *lane, bool *is_needed) {
  if (is_needed[lane->number]) return;
  is_needed[lane->number] = true;
  if (lane->pace != PACE_VARYING) return;
  FOR_EACH_OPERAND (used, lane) mark_needed(used, is_needed);
}

typedef enum { CHECKS = 1, TERMS = 2, STORES = 4 } Work;

static bool *needed_lanes(const Printer *printer, unsigned work) {
  const Kernel *kernel = printer->kernel;
  bool *is_needed = NEW_ARRAY(printer->writer->emitter->arena, bool, kernel->lanes.count);
  FOR_EACH (lane, kernel->lanes)
    if (work & CHECKS && alarm_of(lane).mask) mark_needed(lane, is_needed);
  FOR_EACH (reduction, kernel->reductions)
    if (work & TERMS) mark_needed(reduction.term, is_needed);
  FOR_EACH (cell, kernel->cells)
    if (work & STORES && cell->after) mark_needed(cell->after, is_needed);
  return is_needed;
}

static void print_loop(Printer *printer, unsigned work, const char *mark) {
  Writer *writer = printer->writer;
  const Kernel *kernel = printer->kernel;
  const bool *is_needed = needed_lanes(printer, work);
  LINE(writer, "  " KERNEL_LOOP "int64_t lane = trip; lane < stop; lane++) {%s", mark);
  FOR_EACH (lane, kernel->lanes) {
    if (!is_needed[lane_index] || lane->pace != PACE_VARYING) continue;
    const char *definition = definition_text(writer, lane);
    if (definition) LINE(writer, "    %s", definition);
    if (work & CHECKS && alarm_of(lane).mask) print_check(printer, lane);
  }
  FOR_EACH (reduction, kernel->reductions) {
    if (!(work & TERMS)) break;
    const char *part = TEXT(writer, "part%zu", reduction_index);
    const char *term = TEXT(writer, "(%s)%s", part_type(writer, &reduction),
                            integer_text(writer, reduction.term, reduction.width));
    LINE(writer, "    %s = %s;", part, combination(writer, reduction.id, part, term));
  }
  FOR_EACH (cell, kernel->cells)
    if (work & STORES && cell->after) LINE(writer, "    %s", store_text(writer, cell));
  LINE(writer, "  }");
}

static void print_checking(Printer *printer) {
  Writer *writer = printer->writer;
  const char *has_failed = "";
  FOR_EACH (alarm, printer->alarms) {
    LINE(writer, "  uint%u_t failed%zu = 0;", alarm.bits, alarm_index);
    has_failed = TEXT(writer, "%s%sfailed%zu & %#lx", has_failed, alarm_index ? " || " : "",
                      alarm_index, (unsigned long)alarm.mask);
  }
  FOR_EACH (reduction, printer->kernel->reductions)
    if (is_of_reals(&reduction))
      has_failed = TEXT(writer, "%s || !is_immediate_flonum(immediate_flonum(%s))", has_failed,
                        part_text(writer, &reduction, reduction_index));
  print_loop(printer, CHECKS | TERMS, printer->first_stored ? KERNEL_CHECK_MARK : KERNEL_MARK);
  LINE(writer, "  if (%s) {", has_failed);
  LINE(writer, "    if (stop - trip <= KERNEL_STRETCH_MIN) break;");
  LINE(writer, "    stretch = longest = shorter_stretch(stop - trip);");
  LINE(writer, "    continue;");
  LINE(writer, "  }");
}

static void print_stretches(Printer *printer) {
  Writer *writer = printer->writer;
  const Kernel *kernel = printer->kernel;
  const Cell *stored = printer->first_stored;
  const Cell *leading = stored || !kernel->cells.count ? stored : kernel->cells.items[0];
  const char *first = "longest";
  if (kernel->is_search)
    first = "fewer(longest, KERNEL_STRETCH_MIN)";
  else if (leading && is_known_integer(leading->step) && known_integer(leading->step) == 1)
    first = TEXT(writer, "trips_to_align(&%s, %u, longest)", element_text(writer, leading, "0"),
                 leading->width.bits / 8);
  LINE(writer, "int64_t trip = 0;");
  LINE(writer, "for (int64_t stretch = %s; trip < trips;) {", first);
  LINE(writer, "  int64_t stop = trip + fewer(stretch, trips - trip);");
  FOR_EACH (reduction, kernel->reductions) {
    if (reduction.id == PRIMITIVE_fixnum_add)
      LINE(writer, "  if (__builtin_labs(total%zu) >> KERNEL_SUM_BITS) break;", reduction_index);
    LINE(writer, "  %s part%zu = %s;", part_type(writer, &reduction), reduction_index,
         first_part(writer, &reduction));
  }
  if (printer->alarms.count) print_checking(printer);
  if (!printer->alarms.count || stored)
    print_loop(printer, printer->alarms.count ? STORES : STORES | TERMS, KERNEL_MARK);
  FOR_EACH (reduction, kernel->reductions) {
    const char *total = TEXT(writer, "total%zu", reduction_index);
    LINE(writer, "  %s = %s;", total,
         combination(writer, reduction.id, total, part_text(writer, &reduction, reduction_index)));
    if (reduction.mask != -1)
      LINE(writer, "  %s &= %s;", total, literal_text(writer, reduction.mask));
  }
  LINE(writer, "  trip = stop;");
  LINE(writer, "  stretch = %s;", kernel->is_search ? "fewer(2 * stretch, longest)" : "longest");
  LINE(writer, "}");
}

// What comes before the loops, and after them.

static void print_confinement(Writer *writer, const Lane *lane, const char *low, const char *high) {
  bool is_linear = lane->pace == PACE_LINEAR;
  print_decline(writer, TEXT(writer, "!(trips = trips_within(trips, %s, %s, %s, %s))",
                             lane_text(writer, is_linear ? lane->operands[0] : lane),
                             is_linear ? lane_text(writer, lane->operands[1]) : "0", low, high));
}

static void print_fixed_lane(Writer *writer, const Lane *lane) {
  if (lane->op == LANE_LOAD) {
    if (array_type(lane->cell) == TYPE_STRING)
      print_decline(writer, TEXT(writer, "!string_is_narrow(FROM_BITS(%s))",
                                 lane_text(writer, lane->cell->array)));
    LINE(writer, "%s", array_definition_text(writer, lane->cell));
  }
  if (lane->pace != PACE_FIXED) return;
  const char *definition = definition_text(writer, lane);
  if (definition) LINE(writer, "%s", definition);
  if (lane->op == LANE_REJECT && lane->high)
    print_decline(writer, lane_text(writer, lane->operands[0]));
  if (lane->op == LANE_CONFINE)
    print_confinement(writer, lane->operands[0], lane_text(writer, lane->operands[1]),
                      lane_text(writer, lane->operands[2]));
}

static const char *walk_text(Writer *writer, const Cell *cell) {
  return TEXT(writer, "(Walk){%s, %s}", lane_text(writer, cell->base),
              lane_text(writer, cell->step));
}

static void print_longest_stretch(Printer *printer) {
  Writer *writer = printer->writer;
  const Kernel *kernel = printer->kernel;
  LINE(writer, "int64_t longest = fewer(trips, %s);",
       printer->alarms.count && printer->first_stored      ? "KERNEL_STORING_STRETCH"
       : printer->alarms.count || kernel->reductions.count ? "KERNEL_STRETCH"
                                                           : "trips");
  FOR_EACH (stored, kernel->cells)
    FOR_EACH (other, kernel->cells) {
      if (!may_collide(stored, other)) continue;
      LINE(writer, "if (%s == %s) longest = fewer(longest, trips_apart(trips, %s, %s, %s));",
           lane_text(writer, stored->array), lane_text(writer, other->array),
           walk_text(writer, stored), walk_text(writer, other),
           is_read_first(other) ? "true" : "false");
    }
  print_decline(writer, "longest < KERNEL_TRIPS_MIN");
}

static void print_preparation(Printer *printer) {
  Writer *writer = printer->writer;
  const Kernel *kernel = printer->kernel;
  LINE(writer, "int64_t trips = FIXNUM_MAX;");
  FOR_EACH (lane, kernel->lanes)
    if (!lane->is_carried) print_fixed_lane(writer, lane);
  const bool *is_used = needed_lanes(printer, CHECKS | TERMS | STORES);
  FOR_EACH (lane, kernel->lanes) {
    if (!is_integral(lane) || lane->pace == PACE_VARYING || is_constant_lane(lane)) continue;
    if (lane->low > FIXNUM_MIN || lane->high < FIXNUM_MAX ||
        (lane->pace == PACE_LINEAR && is_used[lane_index]))
      print_confinement(writer, lane, literal_text(writer, lane->low),
                        literal_text(writer, lane->high));
  }
  const Lane *counter = kernel->stepped.items[0];
  LINE(writer, "trips = fewer(trips, (%s - %s) * %s + %d);", lane_text(writer, kernel->bound),
       lane_text(writer, counter->operands[0]), lane_text(writer, counter->operands[1]),
       kernel->reaches_bound);
  print_longest_stretch(printer);
  print_totals(printer);
}

// The argument that an integer variable started as.
static const char *argument_text(Writer *writer, const Lane *lane) {
  while (lane->op != LANE_GIVEN) lane = lane->operands[0];
  return operand_text(writer, lane->given, AS_VALUE);
}

static void print_results(Printer *printer, bool has_run) {
  Writer *writer = printer->writer;
  Arena *arena = writer->emitter->arena;
  ARRAY(const char *) results = {0};
  FOR_EACH (lane, printer->kernel->stepped)
    PUSH(arena, results,
         has_run ? TEXT(writer, "make_fixnum(%s + %s * trip)", lane_text(writer, lane->operands[0]),
                        lane_text(writer, lane->operands[1]))
                 : argument_text(writer, lane));
  FOR_EACH (reduction, printer->kernel->reductions) {
    const char *total = TEXT(writer, "total%zu", reduction_index);
    if (is_of_reals(&reduction))
      PUSH(arena, results,
           TEXT(writer, "immediate_flonum(%s)", has_run ? total : real_without_terms(&reduction)));
    else
      PUSH(arena, results,
           has_run ? TEXT(writer, "make_fixnum(%s)", total)
                   : argument_text(writer, reduction.carried));
  }
  FOR_EACH (result, results)
    if (result_index) LINE(writer, "smelt.more_results[%zu] = %s;", result_index - 1, result);
  LINE(writer, "return %s;", results.items[0]);
}

void print_kernel_body(Writer *writer) {
  Printer printer = {writer, .kernel = writer->function->kernel};
  FOR_EACH (lane, printer.kernel->lanes)
    if (alarm_of(lane).mask) number_of_alarm(&printer, alarm_of(lane));
  FOR_EACH (cell, printer.kernel->cells)
    if (cell->after && !printer.first_stored) printer.first_stored = cell;
  print_preparation(&printer);
  print_stretches(&printer);
  print_results(&printer, true);
  LINE(writer, "decline:");
  print_results(&printer, false);
}
