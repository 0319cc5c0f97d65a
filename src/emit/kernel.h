// How `smelt explain` finds a kernel's loop in the C, to match it with the C compiler's report.
#ifndef SMELT_EMIT_KERNEL_H
#define SMELT_EMIT_KERNEL_H

// Each of its loops starts so.
#define KERNEL_LOOP "INDEPENDENT_TRIPS for ("
// These end the first lines of its last loop, and of the one before that if it has two.
#define KERNEL_CHECK_MARK " // the checks of the kernel"
#define KERNEL_MARK " // the loop of the kernel"

#endif
