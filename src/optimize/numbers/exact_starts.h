// Sums of flonums that start as an exact number.
#ifndef SMELT_OPTIMIZE_NUMBERS_EXACT_STARTS_H
#define SMELT_OPTIMIZE_NUMBERS_EXACT_STARTS_H

#include "optimize/numbers/guess.h"

// If it changes the function, it numbers the nodes again and gives the guesses their new places.
void split_exact_starts(Arena *arena, Function *function, Nodes *numbered, Guess **guesses);

#endif
