#include "optimize/loops/affine.h"

#include <stdlib.h>

#include "optimize/simplify/fold.h"

enum { TERMS_MAX = 24, COEFFICIENT_MAX = 1 << 28 };

static bool are_like(const Term *left, const Term *right) {
  if (left->counter != right->counter || left->degree != right->degree) return false;
  for (unsigned index = 0; index < left->degree; index++)
    if (left->factors[index] != right->factors[index]) return false;
  return true;
}

static bool add_term(Nest *nest, Polynomial *sum, Term term) {
  for (size_t index = 0; index < sum->terms.count; index++) {
    if (!are_like(&sum->terms.items[index], &term)) continue;
    term.coefficient += sum->terms.items[index].coefficient;
    sum->terms.items[index] = POP(sum->terms);
    break;
  }
  if (term.coefficient) PUSH(&nest->arena, sum->terms, term);
  return labs(term.coefficient) <= COEFFICIENT_MAX && sum->terms.count <= TERMS_MAX;
}

static Polynomial *monomial(Nest *nest, Term term) {
  Polynomial *polynomial = NEW(&nest->arena, Polynomial);
  return add_term(nest, polynomial, term) ? polynomial : NULL;
}

Polynomial *add_polynomials(Nest *nest, const Polynomial *left, const Polynomial *right,
                            int64_t right_sign) {
  if (!left || !right) return NULL;
  Polynomial *sum = NEW(&nest->arena, Polynomial);
  FOR_EACH (term, left->terms) PUSH(&nest->arena, sum->terms, term);
  FOR_EACH (term, right->terms) {
    term.coefficient *= right_sign;
    if (!add_term(nest, sum, term)) return NULL;
  }
  return sum;
}

static bool multiply_term(Term *product, const Term *factor) {
  if ((product->counter != NO_COUNTER && factor->counter != NO_COUNTER) ||
      product->degree + factor->degree > DEGREE_MAX)
    return false;
  product->coefficient *= factor->coefficient;
  if (factor->counter != NO_COUNTER) product->counter = factor->counter;
  for (unsigned index = 0; index < factor->degree; index++) {
    unsigned place = product->degree++;
    for (; place && product->factors[place - 1]->id > factor->factors[index]->id; place--)
      product->factors[place] = product->factors[place - 1];
    product->factors[place] = factor->factors[index];
  }
  return true;
}

Polynomial *multiply_polynomials(Nest *nest, const Polynomial *left, const Polynomial *right) {
  if (!left || !right) return NULL;
  Polynomial *product = NEW(&nest->arena, Polynomial);
  FOR_EACH (first, left->terms)
    FOR_EACH (second, right->terms) {
      Term term = first;
      if (!multiply_term(&term, &second) || !add_term(nest, product, term)) return NULL;
    }
  return product;
}

Polynomial *coefficient_of(Nest *nest, const Polynomial *polynomial, int counter) {
  Polynomial *coefficient = NEW(&nest->arena, Polynomial);
  FOR_EACH (term, polynomial->terms) {
    if (term.counter != counter) continue;
    term.counter = NO_COUNTER;
    PUSH(&nest->arena, coefficient->terms, term);
  }
  return coefficient;
}

bool has_counters(const Polynomial *polynomial) {
  FOR_EACH (term, polynomial->terms)
    if (term.counter != NO_COUNTER) return true;
  return false;
}

static Polynomial *induction_polynomial(Nest *nest, Node *parameter) {
  FOR_EACH (level, nest->levels) {
    if (level.loop->head != parameter->block) continue;
    Induction induction = find_induction(&nest->arena, level.loop, parameter);
    if (!induction.parameter) return NULL;
    const Block *preheader = level.loop->head->dominator;
    Polynomial *counter = monomial(nest, (Term){.coefficient = 1, .counter = (int)level_index});
    Polynomial *sum = add_polynomials(
        nest, polynomial_of(nest, induction.start, preheader),
        multiply_polynomials(nest, polynomial_of(nest, induction.step, preheader), counter),
        induction.subtracts ? -1 : 1);
    if (!sum) return NULL;
    map_put(&nest->arena, &nest->polynomials, parameter, sum);
    FOR_EACH (increment, induction.increments) polynomial_of(nest, increment, increment->block);
    return sum;
  }
  return NULL;
}

static Polynomial *derive(Nest *nest, Node *node) {
  if (node->op == OP_PARAMETER) return induction_polynomial(nest, node);
  PrimitiveId id = fixnum_form(node);
  if (id != PRIMITIVE_fixnum_add && id != PRIMITIVE_fixnum_subtract &&
      id != PRIMITIVE_fixnum_multiply && id != PRIMITIVE_fixnum_negate)
    return NULL;
  const Polynomial *first = polynomial_of(nest, node->operands.items[0], node->block);
  if (id == PRIMITIVE_fixnum_negate) return add_polynomials(nest, &(Polynomial){0}, first, -1);
  const Polynomial *second =
      first ? polynomial_of(nest, node->operands.items[1], node->block) : NULL;
  return id == PRIMITIVE_fixnum_multiply
             ? multiply_polynomials(nest, first, second)
             : add_polynomials(nest, first, second, id == PRIMITIVE_fixnum_add ? 1 : -1);
}

Polynomial *polynomial_of(Nest *nest, Node *node, const Block *user) {
  if (is_fixnum_constant(node) && labs(fixnum_value(node->constant)) <= COEFFICIENT_MAX)
    return monomial(nest,
                    (Term){.coefficient = fixnum_value(node->constant), .counter = NO_COUNTER});
  if (!loop_contains(nest->levels.items[0].loop, node->block))
    return node->type.kinds & KINDS(FIXNUM) && node->type.hints != HINT_FLONUM
               ? monomial(nest, (Term){1, NO_COUNTER, 1, {node}})
               : NULL;
  Polynomial *polynomial = map_get(&nest->polynomials, node);
  if (!polynomial) {
    polynomial = map_get(&nest->rejected, node) ? NULL : derive(nest, node);
    if (!polynomial) {
      map_put(&nest->arena, &nest->rejected, node, node);
      return NULL;
    }
    map_put(&nest->arena, &nest->polynomials, node, polynomial);
    PUSH(&nest->arena, nest->affine, node);
  }
  // A counter means nothing once its loop has ended.
  FOR_EACH (term, polynomial->terms)
    if (term.counter != NO_COUNTER && !loop_contains(nest->levels.items[term.counter].loop, user))
      return NULL;
  return polynomial;
}

Node *compute(Program *program, Block *block, const Origin *origin, PrimitiveId id, Node *left,
              Node *right) {
  Node *zero = constant_node(program, make_fixnum(0));
  Node *neutral = id == PRIMITIVE_fixnum_multiply ? constant_node(program, make_fixnum(1)) : zero;
  bool commutes = id == PRIMITIVE_fixnum_multiply || id == PRIMITIVE_fixnum_add;
  if (id == PRIMITIVE_fixnum_multiply && (left == zero || right == zero)) return zero;
  if (right == neutral && (commutes || id == PRIMITIVE_fixnum_subtract)) return left;
  if (left == neutral && commutes) return right;
  Node *node = append_primitive(program, block, id, origin, NODES(left, right));
  node->proven = PROVEN_OPERANDS;
  return node;
}

Node *compute_polynomial(Program *program, Block *block, const Origin *origin,
                         const Polynomial *polynomial) {
  Node *sum = constant_node(program, make_fixnum(0));
  FOR_EACH (term, polynomial->terms) {
    Node *product = constant_node(program, make_fixnum(term.coefficient));
    for (unsigned index = 0; index < term.degree; index++)
      product =
          compute(program, block, origin, PRIMITIVE_fixnum_multiply, product, term.factors[index]);
    sum = compute(program, block, origin, PRIMITIVE_fixnum_add, sum, product);
  }
  return sum;
}
