#include "runtime/memory/identity.h"

#include <stdlib.h>

#include "runtime/data/scratch.h"
#include "runtime/memory/addresses.h"

static void set_code(Identified identified) {
  IdentityCard **card = identity_card_of(identified.object);
  if (!*card) {
    *card = smelt_zeroed_array(1, sizeof **card);
    smelt_heap.identity_card_count++;
  }
  (*card)->codes[place_on_card(identified.object)] = identified.code;
}

uint64_t smelt_identity(value object) {
  static uint32_t latest;
  // Static and fixed objects never move.
  if (!is_in_reservation(object)) return bits_of(object);
  uint32_t code = given_identity(object);
  if (code) return code;
  if (UNLIKELY(!smelt_heap.identity_cards))
    smelt_heap.identity_cards =
        smelt_map_table(3 * smelt_heap.part_bytes / CARD_BYTES * sizeof(IdentityCard *));
  latest = latest % UINT32_MAX + 1;
  APPEND(smelt_heap.identified, (Identified){object, latest});
  set_code(LAST_OF(smelt_heap.identified));
  return latest;
}

// A card is all young or all old, so those of the collected objects can be dropped whole. An old
// object that has only just been given its code is among the young ones, but keeps its card.
void smelt_move_identity_codes(Survival survival) {
  __auto_type table = &smelt_heap.identified;
  size_t kept = survival.is_full ? 0 : smelt_heap.old_identified_count;
  for (size_t index = kept; index < table->count; index++) {
    value object = table->items[index].object;
    IdentityCard **card = identity_card_of(object);
    if (!*card || !(survival.is_full || is_young_address(bits_of(object)))) continue;
    free(*card);
    *card = NULL;
    smelt_heap.identity_card_count--;
  }
  for (size_t index = kept; index < table->count; index++) {
    Identified identified = table->items[index];
    if (!survival.follow(survival.context, &identified.object)) continue;
    set_code(identified);
    table->items[kept++] = identified;
  }
  table->count = smelt_heap.old_identified_count = kept;
  SHRINK(*table);
}
