// The system's names, such as those of files, arguments and variables, are any bytes but NUL. Most
// are UTF-8. In the others, each byte that is no part of a character becomes a private-use
// character that stands for it. Being ordinary characters, these survive whatever is done with a
// string.
//
// A name that spells such a character in UTF-8 gets one for each of those four bytes. So every name
// has a string of its own, which converts back to the same bytes.
#ifndef SMELT_RUNTIME_TEXT_SYSTEM_NAME_H
#define SMELT_RUNTIME_TEXT_SYSTEM_NAME_H

#include "runtime/value.h"

// The result is FAILED if there is no room.
value smelt_string_from_name(const char *bytes, size_t length);

// Stores the bytes and a NUL. There must be room for the string in UTF-8, and for one byte more.
// Returns false if the string contains a NUL, which the system would take for the end of the name.
bool smelt_encode_name(value string, char *bytes);

// The same in memory that the caller frees. NULL if the string contains a NUL.
char *smelt_system_name(value string);

#endif
