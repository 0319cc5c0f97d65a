// The state of the translation of one function to bytecode, and the means to write instructions.
#ifndef SMELT_VM_ASSEMBLER_H
#define SMELT_VM_ASSEMBLER_H

#include "vm/bytecode.h"
#include "vm/registers.h"
#include "vm/vm.h"

// What an operand's number stands for, if it is known only once all the code has been made.
typedef enum {
  LINK_NONE,
  LINK_BLOCK,   // the distance to the block with this index
  LINK_PAUSE,   // the distance to the pause that lies so far after the first
  LINK_LITERAL, // the address of this literal's slot
  LINK_GLOBAL,  // the address of the slot of this `Global *`
  LINK_CODE,    // the address of the code of the function with this index
  LINK_ROUTINE, // its routine
  LINK_CLOSED,  // its procedure, for a function with no free variables
} Link;

typedef struct {
  uint64_t number;
  Link link;
} Operand;
typedef ARRAY(Operand) Operands;

typedef struct {
  size_t offset;
  Operand operand;
} Fixup;

// See guards.c.
typedef struct {
  uint64_t bits; // of its names, or 0 if there is no guard
  const Block *otherwise;
} Guard;

typedef struct {
  size_t offset;
  Opcode opcode;
  const Superinstruction *fused; // the one that starts here, or NULL
  Guard guard;                   // the one that comes just before it
} Instruction;

typedef ARRAY(uint8_t) ByteArray;

// A register's part in the moves that a jump has yet to make. Between jumps it has none.
typedef struct {
  bool is_pending; // it is to be set
  unsigned from;
  unsigned readers;
} Transfer;

typedef struct {
  Arena *arena;
  Program *program;
  BytecodeOptions options;
  Map globals;
  bool has_failed; // for want of memory
} Unit;

typedef struct {
  Unit *unit;
  Arena *arena;
  Function *function;
  Registers registers;
  // Constants are loaded into registers past the frame, which last for one instruction.
  unsigned next_scratch;
  Transfer *transfers;        // by register
  const Block **destinations; // by block: where control really goes, past blocks that only jump

  ByteArray code, pauses; // a pause's offsets are as yet into these
  size_t *block_offsets;
  ARRAY(Instruction) instructions;
  ARRAY(Fixup) fixups;
  Operands literals; // the values that the routine refers to
  Map literal_indices;
  Operands operands; // of the instruction to come
  Guard next_guard;  // likewise

  Routine *routine;
  value procedure; // for LINK_CLOSED, once it is needed
} Assembler;

// An instruction is made by adding its operands in order, and then calling `emit`. Adding a node as
// a register loads it first, if it is a constant.
void add_number(Assembler *assembler, uint64_t number);
void add_link(Assembler *assembler, Link link, uint64_t number);
void add_register(Assembler *assembler, const Node *node);
void add_immediate(Assembler *assembler, value immediate);
// The operand `*`, which must not be longer than LIST_MAX if it has constants.
void add_list(Assembler *assembler, Nodes nodes);
void add_steps(Assembler *assembler, const Step *steps);
// The operand S, which must be the last. `result` is NULL if the pause takes none.
void add_pause(Assembler *assembler, const Origin *origin, const Block *target, const Node *result);
void emit(Assembler *assembler, Opcode opcode);

enum { LIST_MAX = 128 };

static inline unsigned register_of(const Assembler *assembler, const Node *node) {
  return assembler->registers.of_node[node->index];
}

static inline bool is_immediate(const Node *node) {
  return node->op == OP_CONSTANT && !is_pointer(node->constant);
}

// These may be used while another instruction's operands are being added.
void emit_from(Assembler *assembler, Opcode opcode,
               size_t first); // takes the operands from `first`
void emit_move(Assembler *assembler, unsigned to, unsigned from);
void emit_constant(Assembler *assembler, unsigned to, const Node *node);

// Makes the routine keep a value alive, and returns the index of its slot.
size_t add_literal(Assembler *assembler, Link link, uint64_t number);
// Returns zeroed room at the end.
uint8_t *extend(Arena *arena, ByteArray *array, size_t bytes);
// Returns its place among the pauses. It resumes at `resumes` in the code.
size_t make_pause(Assembler *assembler, const Origin *origin, const Block *target,
                  const Node *result, size_t resumes);

// Sets the `fused` of every instruction.
void fuse_instructions(Assembler *assembler);

// operations.c
void emit_operations(Assembler *assembler, Nodes body);
void emit_gather(Assembler *assembler, Nodes arguments);
// Whether an instruction can both run this operation and branch on it.
bool can_branch_on(const Node *node);
// With `is_fused` the test is run here; otherwise its result is in its register.
void emit_branch(Assembler *assembler, const Node *test, bool is_fused, bool sense,
                 const Block *target);

// exits.c
void emit_function(Assembler *assembler);
// Whether the block's test is its last operation, and needs no register.
bool has_fused_test(const Block *block);

// guards.c
// The bits of the guard that ends the block, or 0 if there is none that can be left out.
uint64_t guarded_bits(const Block *block);
// Puts a guard before the next instruction, which takes it.
void add_guard(Assembler *assembler, uint64_t bits, const Block *otherwise);
Guard take_guard(Assembler *assembler, Opcode opcode);
// The bits of the guards between the parts of a superinstruction.
uint64_t guards_passed_by(const Instruction *first, const Superinstruction *fused);
// Has a linked routine patched when its guards stop holding. False for want of memory.
bool register_guards(const Assembler *assembler);

// compile.c: finds the global a slot, and keeps that alive.
void use_global(Assembler *assembler, const Global *global);

// disassemble.c
void disassemble(const Assembler *assemblers, size_t index, FILE *output);

#endif
