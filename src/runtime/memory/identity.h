// A number for an object's identity that stays the same when the object moves, so that no hash
// table ever has to be rehashed.
//
// Objects have no room for one. Instead the heap is divided into cards, and a card on which some
// object has been asked for its number gets an array with a 32-bit code for each of its words. The
// collector moves the codes of those few objects along with them.
#ifndef SMELT_RUNTIME_MEMORY_IDENTITY_H
#define SMELT_RUNTIME_MEMORY_IDENTITY_H

#include "runtime/memory/spaces.h"

// `object` is a pointer. Different objects usually have different numbers.
uint64_t smelt_identity(value object);

INLINE IdentityCard **identity_card_of(value object) {
  return &smelt_heap.identity_cards[reservation_offset(bits_of(object)) / CARD_BYTES];
}
INLINE size_t place_on_card(value object) { return bits_of(object) % CARD_BYTES / sizeof(value); }

// The same without a call, for an object that has been given a code; otherwise 0.
INLINE uint32_t given_identity(value object) {
  if (!smelt_heap.identity_cards || !is_in_reservation(object)) return 0;
  const IdentityCard *card = *identity_card_of(object);
  return card ? card->codes[place_on_card(object)] : 0;
}

// For the collector.
void smelt_move_identity_codes(Survival survival);

#endif
