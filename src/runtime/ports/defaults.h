// What the three current ports are where no `parameterize` binds them. They start as the standard
// ports, and are numbered like those.
#ifndef SMELT_RUNTIME_PORTS_DEFAULTS_H
#define SMELT_RUNTIME_PORTS_DEFAULTS_H

#include "runtime/ports/port.h"

extern value smelt_default_ports[STANDARD_PORT_COUNT];

INLINE value default_port(value which) { return smelt_default_ports[index_value(which)]; }
INLINE value initial_port(value which) { return standard_port((int)index_value(which)); }

value smelt_set_default_port(value which, value port);

#endif
