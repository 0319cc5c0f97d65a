// Guesses for arithmetic under masks, and on the 64-bit words that it gives.
#ifndef SMELT_OPTIMIZE_NUMBERS_WORDS_H
#define SMELT_OPTIMIZE_NUMBERS_WORDS_H

#include "optimize/numbers/guess.h"

// Overrules the guesses that were made for fixnums. It needs the function's loops.
void guess_words(Arena *arena, Function *function, Nodes numbered, Guess *guesses);

#endif
