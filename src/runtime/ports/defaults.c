#include "runtime/ports/defaults.h"

#include "runtime/memory/heap.h"

#define STANDARD(which) [which] = (value)((char *)&smelt_standard_ports[which] + TAG_OBJECT)
value smelt_default_ports[STANDARD_PORT_COUNT] = {
    STANDARD(STANDARD_INPUT), STANDARD(STANDARD_OUTPUT), STANDARD(STANDARD_ERROR)};

value smelt_set_default_port(value which, value port) {
  // The standard ports are static, so the collector has nothing to do here until one is replaced.
  static bool are_roots;
  if (!are_roots) smelt_add_roots(smelt_default_ports, STANDARD_PORT_COUNT);
  are_roots = true;
  smelt_default_ports[index_value(which)] = port;
  return UNSPECIFIED;
}
