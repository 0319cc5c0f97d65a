// Sets of the objects that can be reached from one object. A path to one is known only by how many
// elements it enters, up to three, and by whether it ends with a cdr. That is enough to tell the
// pairs of an association list, its entries and their values apart.
#ifndef SMELT_OPTIMIZE_PARTIAL_PATHS_H
#define SMELT_OPTIMIZE_PARTIAL_PATHS_H

#include <stdint.h>

// The bit of a path is twice its depth, plus one if it ends with a cdr.
typedef uint8_t Paths;
enum {
  PATHS_ITSELF = 1 << 0,
  PATHS_TAIL = 1 << 1,
  PATHS_ELEMENT = 1 << 2, // a car, an element of a vector, or the contents of a box
  PATHS_SPINE = PATHS_ITSELF | PATHS_TAIL,
  PATHS_ALL = 0xFF,
  PATHS_BEYOND_SPINE = PATHS_ALL & ~PATHS_SPINE,
};

// Those that go on with a cdr.
static inline Paths to_tails(Paths paths) { return (paths & 0xAA) | (paths & 0x55) << 1; }

// Those that go on to an element.
static inline Paths to_elements(Paths paths) {
  Paths depths = (paths | paths >> 1) & 0x55;
  return (Paths)(depths << 2 | (depths & 0x40));
}

// A path of `first` followed by one of `second`.
static inline Paths follow_paths(Paths first, Paths second) {
  Paths joined = 0;
  for (; first && second; second >>= 2, first = to_elements(first))
    joined |= (second & PATHS_ITSELF ? first : 0) | (second & PATHS_TAIL ? to_tails(first) : 0);
  return joined;
}

// The same objects as `paths`, as seen from the part that `step` leads to.
static inline Paths paths_within(Paths paths, Paths step) {
  Paths within = 0;
  for (unsigned path = 1; paths && path <= PATHS_ALL; path <<= 1)
    if (follow_paths(step, (Paths)path) & paths) within |= path;
  return within;
}

#endif
