// The reports of `smelt profile`.
#ifndef SMELT_PROFILE_PRINT_H
#define SMELT_PROFILE_PRINT_H

#include "profile/profile.h"

const char *describe_run(Arena *arena, const Profile *profile, const Table *table);
const char *percentage(Arena *arena, size_t part, size_t whole);
const char *byte_size(Arena *arena, size_t bytes);

// Whether the row is one of the first `count`, or has more than one part in `count` of the bytes.
bool is_among_heaviest(const Table *table, size_t index, size_t count);

void print_profile(Arena *arena, FILE *output, const Profile *profile);
void print_counts(FILE *output, const Table *table);
// Lines of frames with semicolons between them, then a space and a number of ticks.
void print_folded(Arena *arena, FILE *output, const Profile *profile);

#endif
