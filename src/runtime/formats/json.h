// JSON text, for SRFI 180. The reader gives one item at a time and leaves the nesting to its
// caller, so the collector can run while a large text is read, and the text need not fit in memory.
#ifndef SMELT_RUNTIME_FORMATS_JSON_H
#define SMELT_RUNTIME_FORMATS_JSON_H

#include "runtime/value.h"

// Programs that walk the data usually recur, and so do other parsers.
enum { JSON_DEPTH_MAX = 10000 };

// What the reader is to expect. (smelt private json-input) has the same numbers.
typedef enum {
  JSON_TOP_VALUE,     // a value, or the end of the input
  JSON_FIRST_ELEMENT, // a value or ]
  JSON_NEXT_ELEMENT,  // a comma and a value, or ]
  JSON_FIRST_KEY,     // a key or }
  JSON_NEXT_KEY,      // a comma and a key, or }
  JSON_MEMBER_VALUE,  // a colon and a value
  JSON_RECORD_START,  // what comes before a record's value, or the end of the input
  JSON_RECORD_END,    // the rest of the line after a record's value
  JSON_BROKEN_RECORD, // anything up to the next record
} JsonExpectation;

// How the input is divided into records: not at all, into lines, or as in RFC 7464.
typedef enum { JSON_UNFRAMED, JSON_LINES, JSON_SEQUENCE } JsonFraming;

// The contents of the s64vector that lasts while one value is read. Only the library makes it.
typedef struct {
  int64_t depth_limit;
  int64_t characters_left; // negative if there is no limit
  int64_t framing;
  int64_t makes_symbols; // of keys
} JsonSettings;

// `depth` is how many arrays and objects are open. The result is a key, a value that has no parts,
// the character [ or { for the start of one that has, or the end-of-file object for the end of
// that or of the input. The expectations about records give #t or the end-of-file object.
value smelt_read_json_item(value port, value expectation, value depth, value settings_vector);

// It writes nothing unless all of the object can be written.
value smelt_write_json(value object, value port);

value smelt_reject_json(value message, value irritants);

#endif
