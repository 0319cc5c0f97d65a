// How `smelt explain` finds a kernel's loop in the C, to match it with the C compiler's report.
#ifndef SMELT_EMIT_KERNEL_H
#define SMELT_EMIT_KERNEL_H

// This ends the first line of the loop that does its work.
#define KERNEL_MARK " // the loop of the kernel"

#endif
