// What SRFI 170 and (smelt process) cannot do by a plain foreign call, because it needs a structure
// or a constant of the system's headers, or a port. A name is a bytevector that ends in NUL.
//
// Like a foreign call, those that can fail leave the reason in `smelt_foreign_errno`. Their result
// is then #f. Those that make descriptors may give #t, to be called again after a poll.
#ifndef SMELT_RUNTIME_POSIX_POSIX_H
#define SMELT_RUNTIME_POSIX_POSIX_H

#include "runtime/foreign/foreign.h"

INLINE value report_error_number(int number) {
  smelt_foreign_errno = number;
  return FALSE;
}

// files.c. A file is a name or a descriptor.

// The flags are a sum of those that (srfi 170) defines. The uses are a set of PortUse.
value smelt_open_descriptor(value name, value uses, value flags, value permissions);
// The buffering is a FlushPolicy.
value smelt_descriptor_to_port(value descriptor, value uses, value buffering, value name);
// It flushes output first. The result is -1 if the port is closed or has no descriptor.
value smelt_port_descriptor(value port);
// Leaves what an input port has buffered to the next reader of its descriptor.
value smelt_unread_port(value port, value operation);
// A vector of the fields of `struct stat`, in the order of the record in (srfi 170).
value smelt_file_status(value file, value follows_links);
value smelt_file_space(value file);
// The next name, or the end-of-file object. A directory is an input port on its descriptor, so that
// the collector closes it if it is dropped.
value smelt_next_directory_name(value directory);
// The string for the first `length` bytes of a bytevector.
value smelt_bytes_to_name(value bytes, value length);

// accounts.c

// These take a number or a name. The error is 0 if there is no such entry.
value smelt_user_entry(value key);
value smelt_group_entry(value key);

// processes.c

// A pair of descriptors, for reading and for writing.
value smelt_make_pipe(void);
// The words and the environment are lists of names; the environment and the folder may be #f. The
// descriptors are a list of three. The result is a handle: a pair whose car is the process's id.
value smelt_spawn(value words, value environment, value folder, value descriptors);

// children.c

value smelt_make_child(int id);
// Takes the status of each child that has ended, and keeps it for its handle.
void smelt_reap_children(void);
// The exit status, or the negated number of a signal; #t if it is running and is not waited for.
value smelt_await_process(value handle, value waits);

#endif
