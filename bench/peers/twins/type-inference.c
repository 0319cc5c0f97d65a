/* type-inference.scm by hand: terms are lists, a type has a list of arguments, and an error is a
   long jump. */
#include <setjmp.h>
#include <stdio.h>

#include "buffer.h"
#include "datum.h"

enum { GENERIC = 1000000 };

typedef struct Types Types;

/* A variable is a type without a constructor. */
typedef struct Type {
  Datum *constructor;
  union {
    Types *arguments;
    struct Type *link;
  };
  long level;
} Type;

struct Types {
  Type *type;
  Types *next;
};

/* An association list, from names or from variables to types. */
typedef struct Scope {
  void *key;
  Type *type;
  struct Scope *next;
} Scope;

static Arena arena;
static Datum *arrow_name, *fn_name, *if_name, *let_name, *true_name;
static Type int_type, bool_type;
static jmp_buf on_error;
static const char *error_message;

static _Noreturn void fail(const char *message) {
  error_message = message;
  longjmp(on_error, 1);
}

static Type *find(Scope *scope, void *key) {
  for (; scope; scope = scope->next)
    if (scope->key == key) return scope->type;
  return NULL;
}

static Type *fresh(long level) { return NEW(&arena, Type, NULL, .link = NULL, .level = level); }

static Type *arrow(Type *from, Type *to) {
  Types *second = NEW(&arena, Types, to, NULL), *first = NEW(&arena, Types, from, second);
  return NEW(&arena, Type, arrow_name, .arguments = first);
}

static Type *resolve(Type *type) {
  return !type->constructor && type->link ? type->link = resolve(type->link) : type;
}

static void lower_levels(Type *variable, Type *type) {
  type = resolve(type);
  if (type->constructor) {
    for (Types *each = type->arguments; each; each = each->next) lower_levels(variable, each->type);
    return;
  }
  if (type == variable) fail("infinite type");
  if (variable->level < type->level) type->level = variable->level;
}

static void bind(Type *variable, Type *type) {
  lower_levels(variable, type);
  variable->link = type;
}

static void unify(Type *a, Type *b) {
  a = resolve(a), b = resolve(b);
  if (a == b) return;
  if (!a->constructor) return bind(a, b);
  if (!b->constructor) return bind(b, a);
  if (a->constructor != b->constructor) fail("type mismatch");
  for (Types *x = a->arguments, *y = b->arguments; x; x = x->next, y = y->next)
    unify(x->type, y->type);
}

static void generalize(Type *type, long depth) {
  type = resolve(type);
  if (!type->constructor) {
    if (type->level > depth) type->level = GENERIC;
    return;
  }
  for (Types *each = type->arguments; each; each = each->next) generalize(each->type, depth);
}

static Type *instantiate(Type *type, long depth, Scope **copies) {
  type = resolve(type);
  if (type->constructor) {
    Types *arguments = NULL, **end = &arguments;
    for (Types *each = type->arguments; each; each = each->next, end = &(*end)->next)
      *end = NEW(&arena, Types, instantiate(each->type, depth, copies), NULL);
    return NEW(&arena, Type, type->constructor, .arguments = arguments);
  }
  if (type->level < GENERIC) return type;
  Type *copy = find(*copies, type);
  if (!copy) *copies = NEW(&arena, Scope, type, copy = fresh(depth), *copies);
  return copy;
}

static Type *infer(Datum *term, Scope *scope, long depth);

static Type *infer_function(Datum *names, Datum *body, Scope *scope, long depth) {
  if (names == &empty) return infer(body, scope, depth);
  Type *type = fresh(depth);
  return arrow(
      type, infer_function(names->cdr, body, NEW(&arena, Scope, names->car, type, scope), depth));
}

static Type *infer(Datum *term, Scope *scope, long depth) {
  if (term->kind == INTEGER) return &int_type;
  if (term == true_name) return &bool_type;
  if (term->kind == SYMBOL) {
    Type *type = find(scope, term);
    if (!type) fail("unbound variable");
    return instantiate(type, depth, &(Scope *){NULL});
  }
  Datum *parts = term->cdr;
  if (term->car == fn_name) return infer_function(parts->car, parts->cdr->car, scope, depth);
  if (term->car == if_name) {
    unify(infer(parts->car, scope, depth), &bool_type);
    Type *type = infer(parts->cdr->car, scope, depth);
    unify(type, infer(parts->cdr->cdr->car, scope, depth));
    return type;
  }
  if (term->car == let_name) {
    Type *type = fresh(depth + 1);
    scope = NEW(&arena, Scope, parts->car, type, scope);
    unify(type, infer(parts->cdr->car, scope, depth + 1));
    generalize(type, depth);
    return infer(parts->cdr->cdr->car, scope, depth);
  }
  Type *type = infer(term->car, scope, depth);
  for (; parts != &empty; parts = parts->cdr) {
    Type *result = fresh(depth);
    unify(type, arrow(infer(parts->car, scope, depth), result));
    type = result;
  }
  return type;
}

static char letter_of(Type *variable, Types **named) {
  char letter = 'a';
  for (; *named && (*named)->type != variable; named = &(*named)->next) letter++;
  if (!*named) *named = NEW(&arena, Types, variable, NULL);
  return letter;
}

static void describe(Buffer *out, Type *type, Types **named) {
  type = resolve(type);
  if (!type->constructor) return put_char(out, letter_of(type, named));
  if (!type->arguments) return put_text(out, type->constructor->name);
  put_char(out, '(');
  put_text(out, type->constructor->name);
  for (Types *each = type->arguments; each; each = each->next)
    put_char(out, ' '), describe(out, each->type, named);
  put_char(out, ')');
}

static void check(Buffer *out, Datum *program, Scope *prelude) {
  char *mark = arena.next;
  if (setjmp(on_error))
    put_text(out, error_message);
  else
    describe(out, infer(program, prelude, 0), &(Types *){NULL});
  put_char(out, '\n');
  arena.next = mark;
}

/* In the prelude's types, a symbol is a generic variable. */
static Type *type_of(Datum *form, Scope **variables) {
  if (form->kind == SYMBOL) {
    if (!find(*variables, form)) *variables = NEW(&arena, Scope, form, fresh(GENERIC), *variables);
    return find(*variables, form);
  }
  Types *arguments = NULL, **end = &arguments;
  for (Datum *rest = form->cdr; rest != &empty; rest = rest->cdr, end = &(*end)->next)
    *end = NEW(&arena, Types, type_of(rest->car, variables), NULL);
  return NEW(&arena, Type, form->car, .arguments = arguments);
}

static Scope *scope_of(Datum *entries) {
  if (entries == &empty) return NULL;
  Type *type = type_of(entries->car->cdr, &(Scope *){NULL});
  return NEW(&arena, Scope, entries->car->car, type, scope_of(entries->cdr));
}

static const char prelude_text[] =
    "((nil list a) (cons -> a (-> (list a) (list a))) (head -> (list a) a)"
    " (tail -> (list a) (list a)) (empty? -> (list a) (bool)) (pair -> a (-> b (* a b)))"
    " (first -> (* a b) a) (second -> (* a b) b) (+ -> (int) (-> (int) (int)))"
    " (< -> (int) (-> (int) (bool))))";

static const char programs_text[] =
    "((let fold (fn (f z xs) (if (empty? xs) z (f (head xs) (fold f z (tail xs))))) (let "
    "compose (fn (f g x) (f (g x))) (let map (fn (f) (fold (compose cons f) nil)) (let append "
    "(fn (xs ys) (fold cons ys xs)) (let bind (fn (xs f) (fold append nil (map f xs))) (fn "
    "(xs ys) (bind xs (fn (x) (map (pair x) ys))))))))) (let insert (fn (less x xs) (if "
    "(empty? xs) (cons x nil) (if (less x (head xs)) (cons x xs) (cons (head xs) (insert less "
    "x (tail xs)))))) (let sort (fn (less xs) (if (empty? xs) nil (insert less (head xs) "
    "(sort less (tail xs))))) (pair (sort <) (sort (fn (p q) (< (first p) (first q))))))) "
    "(let return (fn (x s) (pair x s)) (let then (fn (m f s) (let r (m s) (f (first r) "
    "(second r)))) (let tick (fn (s) (pair s (+ s 1))) (then tick (fn (a) (then tick (fn (b) "
    "(return (pair (< a b) nil))))))))) (let double (fn (x) (pair x x)) (let quadruple (fn "
    "(x) (double (double x))) (fn (y) (first (second (quadruple (quadruple y))))))) (fn (x) "
    "(x x)) (fn (f) (pair (f 1) (f #t)))) ";

int main(int argc, char **argv) {
  arena = make_arena();
  arrow_name = symbol(&arena, "->"), fn_name = symbol(&arena, "fn"), if_name = symbol(&arena, "if");
  let_name = symbol(&arena, "let"), true_name = symbol(&arena, "#t");
  int_type.constructor = symbol(&arena, "int"), bool_type.constructor = symbol(&arena, "bool");
  Scope *prelude = scope_of(parse(&arena, prelude_text));
  Datum *programs = parse(&arena, programs_text);
  Buffer results = {0};
  for (long rounds = atol(argv[1]); rounds > 0; rounds--) {
    results.length = 0;
    for (Datum *rest = programs; rest != &empty; rest = rest->cdr)
      check(&results, rest->car, prelude);
  }
  fputs(finish(&results), stdout);
}
