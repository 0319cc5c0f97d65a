#define _GNU_SOURCE // for getdents64
#include "runtime/posix/posix.h"

#include "runtime/data/vector.h"
#include "runtime/observer.h"
#include "runtime/ports/buffer.h"
#include "runtime/text/symbol.h"
#include "runtime/text/system_name.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

value smelt_open_descriptor(value name, value uses, value flags, value permissions) {
  observe_input(NULL);
  static const int meanings[] = {O_APPEND, O_CREAT, O_EXCL, O_NOFOLLOW, O_TRUNC, O_DIRECTORY};
  bool reads = index_value(uses) & USES_INPUT, writes = index_value(uses) & USES_OUTPUT;
  int mode = reads && writes ? O_RDWR : reads ? O_RDONLY : O_WRONLY;
  for (size_t bit = 0; bit < sizeof meanings / sizeof *meanings; bit++)
    if (index_value(flags) >> bit & 1) mode |= meanings[bit];
  int descriptor = smelt_open_name(object_data(name), mode, (unsigned)index_value(permissions));
  if (smelt_asks_for_collection(descriptor < 0)) return TRUE;
  return descriptor < 0 ? report_error_number(errno) : make_fixnum(descriptor);
}

value smelt_descriptor_to_port(value descriptor, value uses, value buffering, value name) {
  if (fcntl((int)fixnum_value(descriptor), F_GETFD) < 0) return report_error_number(errno);
  value object = smelt_make_port(READ_BYTES, object_data(name));
  Port *port = port_state(object);
  unsigned inputs = index_value(uses) & USES_INPUT, outputs = index_value(uses) & USES_OUTPUT;
  FlushPolicy policy = (FlushPolicy)index_value(buffering);
  port->uses = inputs ? inputs : outputs;
  port->other_way.uses = inputs ? outputs : 0;
  *(inputs ? &port->other_way.flush_policy : &port->flush_policy) = policy;
  port->reads_singly = policy == FLUSH_ALWAYS;
  port->survives_closed_pipe = true;
  smelt_attach_descriptor(port, (int)fixnum_value(descriptor));
  return object;
}

value smelt_port_descriptor(value port) {
  const Port *state = port_state(port);
  if (state->is_closed) return make_fixnum(NO_DESCRIPTOR);
  if (state->uses & USES_OUTPUT && smelt_flush_output_port(port) == FAILED) return FAILED;
  return make_fixnum(state->descriptor);
}

value smelt_unread_port(value port, value operation) {
  Port *state = begin_port_use(port, READ_TEXT, smelt_symbol_name(operation).bytes, 2);
  if (!state) return FAILED;
  smelt_give_back_input(state);
  return end_port_use(state, UNSPECIFIED);
}

value smelt_file_status(value file, value follows_links) {
  observe_input(NULL);
  struct stat status;
  if (is_fixnum(file) ? fstat((int)fixnum_value(file), &status)
                      : (follows_links != FALSE ? stat : lstat)(object_data(file), &status))
    return report_error_number(errno);
  value fields[] = {smelt_make_unsigned(status.st_dev),
                    smelt_make_unsigned(status.st_ino),
                    make_index(status.st_mode),
                    make_index(status.st_nlink),
                    make_index(status.st_uid),
                    make_index(status.st_gid),
                    smelt_make_unsigned(status.st_rdev),
                    smelt_make_integer(status.st_size),
                    smelt_make_integer(status.st_blksize),
                    smelt_make_integer(status.st_blocks),
                    smelt_make_integer(status.st_atim.tv_sec),
                    make_fixnum(status.st_atim.tv_nsec),
                    smelt_make_integer(status.st_mtim.tv_sec),
                    make_fixnum(status.st_mtim.tv_nsec),
                    smelt_make_integer(status.st_ctim.tv_sec),
                    make_fixnum(status.st_ctim.tv_nsec)};
  return smelt_vector(sizeof fields / sizeof(value), fields);
}

value smelt_file_space(value file) {
  observe_input(NULL);
  struct statvfs volume;
  if (is_fixnum(file) ? fstatvfs((int)fixnum_value(file), &volume)
                      : statvfs(object_data(file), &volume))
    return report_error_number(errno);
  return smelt_make_unsigned(volume.f_bavail * volume.f_frsize);
}

value smelt_next_directory_name(value directory) {
  enum { ENTRIES_BYTES = 1 << 15 };
  Port *port = port_state(directory);
  if (!port->buffer && !smelt_grow_buffer(port, ENTRIES_BYTES)) return FAILED;
  if (port_available(port) == 0) {
    ssize_t count = getdents64(port->descriptor, port->buffer, port->capacity);
    // A directory that has been deleted has no more names.
    if (count < 0 && errno != ENOENT) return report_error_number(errno);
    if (count <= 0) return EOF_OBJECT;
    port->next = port->buffer;
    smelt_set_port_end(port, port->buffer + count);
  }
  const struct dirent64 *entry = (const struct dirent64 *)port->next;
  value name = smelt_string_from_name(entry->d_name, strlen(entry->d_name));
  if (name != FAILED) port->next += entry->d_reclen;
  return name;
}

value smelt_bytes_to_name(value bytes, value length) {
  return smelt_string_from_name(object_data(bytes), index_value(length));
}
