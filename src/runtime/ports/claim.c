// Only one port at a time holds back output for a file, under whatever name it was opened. That
// port has the file's claim. Whatever else is about to write or empty the file takes the claim
// away, which writes the output first. So a port that an error has abandoned cannot later overwrite
// newer text.
#include "runtime/ports/buffer.h"

#include <sys/stat.h>

enum { BUCKET_COUNT = 1024 };
static Port *claimants[BUCKET_COUNT];

// The link that holds the file's claimant, or else the null one at the end of its bucket.
static Port **link_for(uint64_t device, uint64_t inode) {
  Port **link = &claimants[inode % BUCKET_COUNT];
  while (*link && ((*link)->claim.device != device || (*link)->claim.inode != inode))
    link = &(*link)->claim.next;
  return link;
}

void smelt_drop_claim(Port *port) {
  if (!port->claim.is_held) return;
  *link_for(port->claim.device, port->claim.inode) = port->claim.next;
  port->claim.is_held = false;
}

// With no buffer, the port has to claim the file again before it takes more output.
static void take_claim_from(Port *port) {
  smelt_flush_unasked(port);
  smelt_free_buffer(port);
}

static void settle(const struct stat *file) {
  Port *claimant = *link_for(file->st_dev, file->st_ino);
  if (claimant) take_claim_from(claimant);
}

void smelt_claim_file(Port *port) {
  struct stat file;
  if (fstat(port->descriptor, &file) != 0 || !S_ISREG(file.st_mode)) return;
  settle(&file);
  port->claim = (FileClaim){.is_held = true, .device = file.st_dev, .inode = file.st_ino};
  *link_for(file.st_dev, file.st_ino) = port;
}

void smelt_settle_file(const char *name) {
  struct stat file;
  if (stat(name, &file) == 0) settle(&file);
}

value smelt_settle_files(void) {
  for (size_t index = 0; index < BUCKET_COUNT; index++)
    while (claimants[index]) take_claim_from(claimants[index]);
  return UNSPECIFIED;
}
