// Files by name. Names do not depend on the locale (text/system_name.h).
#include "runtime/ports/buffer.h"

#include "runtime/control/failure.h"
#include "runtime/control/interrupt.h"
#include "runtime/data/pair.h"
#include "runtime/memory/heap.h"
#include "runtime/observer.h"
#include "runtime/system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static value fail_on_file(const char *operation, value path, int error) {
  return smelt_fail_in_system(operation, error, cons(path, NIL));
}

int smelt_avoid_standard_numbers(int descriptor) {
  if (descriptor < 0 || descriptor > STDERR_FILENO) return descriptor;
  int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), error = errno;
  close(descriptor);
  errno = error;
  return copy;
}

int smelt_open_name(const char *name, int flags, unsigned permissions) {
  if (flags & O_TRUNC) smelt_settle_file(name);
  int descriptor;
  do descriptor = open(name, flags | O_CLOEXEC | O_NOCTTY, permissions);
  while (descriptor < 0 && errno == EINTR && !smelt_is_interrupted());
  return smelt_avoid_standard_numbers(descriptor);
}

// Returns -1 and sets `errno` on failure.
static int open_descriptor(const char *name, bool is_input) {
  observe_input(is_input ? name : NULL);
  int descriptor = smelt_open_name(name, is_input ? O_RDONLY : O_WRONLY | O_CREAT | O_TRUNC, 0666);
  // The system lets a directory be opened for input, and would refuse only the first read.
  struct stat status;
  if (descriptor < 0 || !is_input || fstat(descriptor, &status) != 0 || !S_ISDIR(status.st_mode))
    return descriptor;
  close(descriptor);
  errno = EISDIR;
  return -1;
}

bool smelt_asks_for_collection(bool has_failed) {
  static bool has_asked;
  has_asked = !has_asked && has_failed && (errno == EMFILE || errno == ENFILE);
  if (has_asked) smelt_request_full_collection();
  return has_asked;
}

static value open_file(const char *operation, value path, PortUse use) {
  char *name = smelt_system_name(path);
  if (!name) return fail_on_file(operation, path, EINVAL);
  int descriptor = open_descriptor(name, 1U << use & USES_INPUT);
  value port = TRUE;
  if (!smelt_asks_for_collection(descriptor < 0))
    port = descriptor < 0 ? fail_on_file(operation, path, errno) : smelt_make_port(use, name);
  if (descriptor >= 0) smelt_attach_descriptor(port_state(port), descriptor);
  free(name);
  return port;
}

value smelt_open_input_file(value path) { return open_file("open-input-file", path, READ_TEXT); }
value smelt_open_output_file(value path) { return open_file("open-output-file", path, WRITE_TEXT); }

value smelt_open_binary_input_file(value path) {
  return open_file("open-binary-input-file", path, READ_BYTES);
}

value smelt_open_binary_output_file(value path) {
  return open_file("open-binary-output-file", path, WRITE_BYTES);
}

value smelt_make_provisional(value port) {
  port_state(port)->is_provisional = true;
  smelt_guard_output();
  return UNSPECIFIED;
}

void smelt_delete_provisional_files(void) {
  for (const Port *port = smelt_newest_output; port; port = port->older)
    if (port->is_provisional) unlink(port->name);
}

bool smelt_file_exists(value path) {
  char *name = smelt_system_name(path);
  observe_input(name);
  bool exists = name && access(name, F_OK) == 0;
  free(name);
  return exists;
}

value smelt_delete_file(value path) {
  char *name = smelt_system_name(path);
  if (!name) return fail_on_file("delete-file", path, EINVAL);
  value result = unlink(name) == 0 ? UNSPECIFIED : fail_on_file("delete-file", path, errno);
  free(name);
  return result;
}
