// Simplifying one operation from what is known of its operands.
#ifndef SMELT_OPTIMIZE_FOLD_H
#define SMELT_OPTIMIZE_FOLD_H

#include "ir/ir.h"

// An existing node that can take the operation's place, or NULL. It may also make the operation a
// cheaper one, or mark its checks as proven. `types` are those of its operands where it stands.
Node *fold_operation(Program *program, Node *node, const Type *types);

// Whether operand `index` of a primitive passes its check.
Answer passes_check(const Node *node, const Type *types, size_t index);

// Whether the operation is certain to fail.
bool never_finishes(const Node *node, const Type *types);

// The operation that made the value: the node, or for a global that is never assigned, the one in
// its definition. In the second case only its static operands may be used here.
Node *maker_of(Node *node);
// Whether it loads a global that has one value for the rest of the program's run.
bool is_lasting_load(const Node *node);
// Operand `index` of `maker_of(node)` if it may be used here, or else NULL.
Node *part_of(Node *node, size_t index);

// The length of a vector that was made in sight, or NULL.
Node *known_length(Program *program, Node *vector);

// Turns generic arithmetic that is known to stay within the fixnums into its fixnum form.
void make_fixnum_operation(Node *node);

// Gives the elements, if the node is a list that was made for its one use.
bool known_elements(Program *program, Node *list, Nodes *elements);

// Which operand of its constructor the operation reads or writes, or -1 if it is no access to
// something that `maker` made.
int accessed_part(const Node *access, const Node *maker);

// Whether the operation, a primitive or an OP_FREE, reads a kind of part that nothing assigns.
bool reads_immutable_part(const Program *program, Node *node);

enum { TYPED_OPERANDS_MAX = PRIMITIVE_ARGUMENTS_MAX };

#endif
