// Ports over file descriptors: the system calls, the standard ports, and the flush at exit.
#include "runtime/ports/buffer.h"

#include "runtime/control/failure.h"
#include "runtime/control/interrupt.h"
#include "runtime/memory/heap.h"
#include "runtime/observer.h"
#include "runtime/ports/termination.h"
#include "runtime/system.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sysexits.h>
#include <unistd.h>

static Port standard_states[STANDARD_PORT_COUNT] = {
    [STANDARD_INPUT] = {.descriptor = STDIN_FILENO, .uses = USES_INPUT, .name = "standard input"},
    [STANDARD_OUTPUT] = {.descriptor = STDOUT_FILENO,
                         .uses = USES_OUTPUT,
                         .name = "standard output"},
    [STANDARD_ERROR] = {.descriptor = STDERR_FILENO,
                        .uses = USES_OUTPUT,
                        .flush_policy = FLUSH_ALWAYS,
                        .name = "standard error"},
};

PortObject smelt_standard_ports[STANDARD_PORT_COUNT] = {
    {MIXED_HEADER(KIND_PORT, 0, 1, 0), &standard_states[STANDARD_INPUT]},
    {MIXED_HEADER(KIND_PORT, 0, 1, 0), &standard_states[STANDARD_OUTPUT]},
    {MIXED_HEADER(KIND_PORT, 0, 1, 0), &standard_states[STANDARD_ERROR]},
};

// Standard error never holds output back, so it need not be on the list.
Port *smelt_newest_output = &standard_states[STANDARD_OUTPUT];

// Whether output was lost where no error could be raised.
static bool has_lost_output;
// Whether a write found a pipe closed, at a time when the program could not be ended for that.
static bool has_met_closed_pipe;

static bool is_standard(const Port *port) {
  return port->descriptor < STANDARD_PORT_COUNT && port == &standard_states[port->descriptor];
}

// Descriptors are scarcer than memory, so those of dropped ports must be won back sooner than the
// collector would run by itself: whenever half of those that were free have been used.
static void count_descriptors(long change) {
  enum { RESERVED = 8 }; // for the standard ports and the C library
  static long limit, open_count, fewest_open;
  if (limit == 0) limit = sysconf(_SC_OPEN_MAX);
  open_count += change;
  if (open_count < fewest_open) fewest_open = open_count;
  if (change > 0 && limit > 0 && 2 * (open_count - fewest_open) >= limit - RESERVED - fewest_open) {
    smelt_request_full_collection();
    fewest_open = open_count;
  }
}

static void list_output(Port *port) {
  hold_termination();
  port->older = smelt_newest_output;
  port->newer = NULL;
  smelt_newest_output->newer = port;
  smelt_newest_output = port;
  release_termination();
}

static void unlist_output(const Port *port) {
  hold_termination();
  port->older->newer = port->newer;
  *(port->newer ? &port->newer->older : &smelt_newest_output) = port->older;
  release_termination();
}

void smelt_attach_descriptor(Port *port, int descriptor) {
  port->descriptor = descriptor;
  count_descriptors(1);
  if (port->uses & USES_OUTPUT) list_output(port);
}

static bool poll_descriptor(const Port *port, short event, int timeout) {
  struct pollfd request = {.fd = port->descriptor, .events = event};
  int ready;
  do ready = poll(&request, 1, timeout);
  while (ready < 0 && errno == EINTR);
  return ready != 0;
}

// After a read or write has failed. A descriptor may have been inherited in non-blocking mode.
static bool should_retry(const Port *port, short event) {
  if (errno == EINTR) return event != POLLIN || !smelt_is_interrupted();
  return errno == EAGAIN && poll_descriptor(port, event, -1);
}

// Returns an error number, or 0.
static int write_bytes(const Port *port, const uint8_t *bytes, const uint8_t *end) {
  while (bytes != end) {
    ssize_t written = write(port->descriptor, bytes, (size_t)(end - bytes));
    if (written >= 0)
      bytes += written;
    else if (!should_retry(port, POLLOUT))
      return errno;
  }
  return 0;
}

// The same. The buffer is emptied either way, so a failure is reported once.
static int write_buffer(Port *port) {
  hold_termination();
  port->is_being_written = true;
  int error = write_bytes(port, port->buffer, port->next);
  port->discarded += port_used(port);
  port->next = port->buffer;
  port->is_being_written = false;
  release_termination();
  return error;
}

// Nobody is reading any more. End as other programs in a pipeline do, but save the other files.
static _Noreturn void end_for_closed_pipe(void) {
  smelt_flush_all_ports();
  (void)fflush(NULL);
  // Ctrl-C ends the reader too, and is then the true cause.
  smelt_die_by_signal(smelt_ending_signal ? smelt_ending_signal : SIGPIPE);
}

static void fail_operation(Port *port, const char *action, const char *name, int error) {
  if (error == 0 || port->has_failed) return;
  smelt_fail_as(ERROR_FILE, NIL, "%s: cannot %s %s: %s", port->operation, action, name,
                strerror(error));
  smelt_note_error_number(error);
  port->has_failed = true;
}

static void raise_error(Port *port, const char *action, int error) {
  if (error == EPIPE && !port->has_failed && !port->survives_closed_pipe) end_for_closed_pipe();
  fail_operation(port, action, port->name, error);
}

static void report_lost_output(const Port *port, int error) {
  if (error == 0) return;
  if (error == EPIPE && !port->survives_closed_pipe) {
    has_met_closed_pipe = true;
    return;
  }
  (void)fprintf(stderr, "error: cannot write to %s: %s\n", port->name, strerror(error));
  has_lost_output = true;
}

void smelt_flush_descriptor(Port *port) { raise_error(port, "write to", write_buffer(port)); }

void smelt_flush_unasked(Port *port) { report_lost_output(port, write_buffer(port)); }

void smelt_give_back_input(Port *port) {
  if (port->converter) {
    raise_error(port, "give back the decoded input of", EINVAL);
    return;
  }
  if (port_available(port) == 0) return;
  if (lseek(port->descriptor, -(off_t)port_available(port), SEEK_CUR) < 0) {
    raise_error(port, "give back the unread input of", errno);
    return;
  }
  port->is_at_end = false;
  smelt_set_port_end(port, port->next);
}

void smelt_turn_around(Port *port) {
  bool was_output = port->uses & USES_OUTPUT;
  if (was_output)
    smelt_flush_descriptor(port);
  else
    smelt_give_back_input(port);
  if (port->has_failed) return;
  smelt_free_buffer(port);
  if (was_output)
    unlist_output(port);
  else
    list_output(port);
  Port before = *port;
  port->uses = before.other_way.uses;
  port->flush_policy = before.other_way.flush_policy;
  port->other_way.uses = before.uses;
  port->other_way.flush_policy = before.flush_policy;
  port->is_at_end = false;
  port->discarded = 0;
  port->last_error = port->buffer_start = (TextPlace){0};
}

bool smelt_flush_all_ports(void) {
  for (Port *port = smelt_newest_output; port; port = port->older)
    if (!port->is_closed) smelt_flush_unasked(port);
  return !has_lost_output;
}

int smelt_flush_for_exit(int status) {
  for (Port *port = smelt_newest_output; port; port = port->older)
    if (!port->is_closed) smelt_finish_encoding(port);
  if (!smelt_flush_all_ports() && status == 0) status = EX_SOFTWARE;
  smelt_delete_provisional_files();
  // An error that has been reported says more than a closed pipe does.
  if (has_met_closed_pipe && status != EX_SOFTWARE) end_for_closed_pipe();
  return status;
}

// Returns an error number if output was lost, or else 0.
static int release_descriptor(Port *port) {
  bool is_output = port->uses & USES_OUTPUT;
  int error = is_output ? write_buffer(port) : 0;
  // A standard descriptor stays open, or the next file would take its number and its messages.
  if (is_standard(port)) return error;
  // The descriptor is gone even if this is interrupted, so it must not be tried again.
  if (close(port->descriptor) != 0 && errno != EINTR && is_output && error == 0) error = errno;
  count_descriptors(-1);
  if (is_output) unlist_output(port);
  return error;
}

void smelt_close_descriptor(Port *port) { raise_error(port, "write to", release_descriptor(port)); }

void smelt_abandon_descriptor(Port *port) {
  if (port->is_provisional) unlink(port->name);
  smelt_finish_encoding(port);
  report_lost_output(port, release_descriptor(port));
}

// Whoever is to answer must first see the question: on a terminal, or across a pair of pipes.
// A write that fails makes the read fail, since it may be the only flush that a filter makes.
static void flush_prompts(Port *input) {
  for (Port *port = smelt_newest_output; port; port = port->older) {
    if (port->flush_policy != FLUSH_EACH_LINE && !(is_standard(port) && is_standard(input)))
      continue;
    int error = write_buffer(port);
    if (error == EPIPE && !port->survives_closed_pipe) end_for_closed_pipe();
    fail_operation(input, "write to", port->name, error);
  }
}

size_t smelt_read_descriptor(Port *port, uint8_t *bytes, size_t length) {
  if (is_standard(port)) observe_input(NULL);
  flush_prompts(port);
  if (port->has_failed) return 0;
  if (!smelt_await_input(port->descriptor)) {
    raise_error(port, "read from", EINTR);
    return 0;
  }
  ssize_t count;
  do count = read(port->descriptor, bytes, port->reads_singly ? 1 : length);
  while (count < 0 && should_retry(port, POLLIN));
  if (count >= 0) return (size_t)count;
  raise_error(port, "read from", errno);
  return 0;
}

bool smelt_descriptor_has_input(const Port *port) { return poll_descriptor(port, POLLIN, 0); }
