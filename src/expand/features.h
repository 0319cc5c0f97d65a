// What this Smelt is and has: the features of `cond-expand`, and the properties of SRFI 176.
#ifndef SMELT_EXPAND_FEATURES_H
#define SMELT_EXPAND_FEATURES_H

#include "expand/expand.h"

#define SMELT_VERSION "0.1.0"

// Those that `-D` has added, for every expander of this process.
extern Paths added_features;

bool has_feature(value symbol);

// A list of lists, each a name and its values.
value version_properties(Paths library_paths);

#endif
