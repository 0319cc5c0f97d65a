/* prolog.scm by hand: terms are lists, and continuations live on the stack. Memory is released
   after each query, since a frame keeps variables that a failed attempt made. */
#include <stdio.h>

#include "datum.h"

/* A variable keeps its binding, or null, in `car`. A place keeps its index in `number`. */
enum { VARIABLE = FIRST_OTHER_KIND, PLACE };

typedef struct Clause {
  long size;
  Datum *head, *body;
  struct Clause *next;
} Clause;

typedef struct Predicate {
  Datum *name;
  Clause *clauses;
  struct Predicate *next;
} Predicate;

typedef struct Trail {
  Datum *variable;
  struct Trail *next;
} Trail;

/* The goals that remain after the current ones. Null stands for the end of the query. */
typedef struct Continuation {
  Datum *goals, **frame;
  struct Continuation *next;
} Continuation;

static Arena arena;
static Trail *trail;
static Predicate *database;
static Datum *test_name, *is_name, *plus_name, *minus_name, *less_name, *equal_name;
static Datum *answer, *last_answer;
static long solutions;

static Datum *dereference(Datum *term) {
  while (term->kind == VARIABLE && term->car) term = term->car;
  return term;
}

static bool bind(Datum *variable, Datum *term) {
  variable->car = term;
  trail = NEW(&arena, Trail, variable, trail);
  return true;
}

static void undo(Trail *mark) {
  for (; trail != mark; trail = trail->next) trail->variable->car = NULL;
}

static bool unify(Datum *a, Datum *b) {
  a = dereference(a), b = dereference(b);
  if (a == b) return true;
  if (a->kind == VARIABLE) return bind(a, b);
  if (b->kind == VARIABLE) return bind(b, a);
  if (a->kind == PAIR) return b->kind == PAIR && unify(a->car, b->car) && unify(a->cdr, b->cdr);
  return a->kind == INTEGER && b->kind == INTEGER && a->number == b->number;
}

static Datum *instantiate(Datum *term, Datum **frame) {
  if (term->kind == PAIR)
    return cons(&arena, instantiate(term->car, frame), instantiate(term->cdr, frame));
  if (term->kind != PLACE) return term;
  if (!frame[term->number]) frame[term->number] = NEW(&arena, Datum, VARIABLE);
  return frame[term->number];
}

static Datum **make_frame(long size) {
  return memset(allocate(&arena, size * sizeof(Datum *)), 0, size * sizeof(Datum *));
}

static Datum *convert(Datum *term, Datum **places, long *size) {
  if (term->kind == PAIR) {
    Datum *first = convert(term->car, places, size);
    return cons(&arena, first, convert(term->cdr, places, size));
  }
  if (term->kind != SYMBOL || term->name[0] != '?') return term;
  for (Datum *rest = *places; term->name[1] && rest != &empty; rest = rest->cdr)
    if (rest->car->car == term) return rest->car->cdr;
  Datum *place = NEW(&arena, Datum, PLACE, .number = (*size)++);
  *places = cons(&arena, cons(&arena, term, place), *places);
  return place;
}

static Clause *compile_clause(Datum *form) {
  long size = 0;
  Datum *places = &empty, *converted = convert(form, &places, &size);
  return NEW(&arena, Clause, size, converted->car->cdr, converted->cdr, NULL);
}

static Predicate *predicate_named(Datum *name) {
  Predicate *each = database;
  while (each && each->name != name) each = each->next;
  return each;
}

static void add_clause(Datum *form) {
  Predicate *predicate = predicate_named(form->car->car);
  if (!predicate) predicate = database = NEW(&arena, Predicate, form->car->car, NULL, database);
  Clause **end = &predicate->clauses;
  while (*end) end = &(*end)->next;
  *end = compile_clause(form);
}

static long calculate(Datum *term) {
  term = dereference(term);
  if (term->kind != PAIR) return term->number;
  long left = calculate(term->cdr->car);
  if (term->car == plus_name) return left + calculate(term->cdr->cdr->car);
  if (term->car == minus_name) return left - calculate(term->cdr->cdr->car);
  if (term->car == less_name) return left < calculate(term->cdr->cdr->car);
  if (term->car == equal_name) return left == calculate(term->cdr->cdr->car);
  return !left;
}

static Datum *resolve(Datum *term) {
  term = dereference(term);
  return term->kind == PAIR ? cons(&arena, resolve(term->car), resolve(term->cdr)) : term;
}

static void prove(Datum *goals, Datum **frame, Continuation *next) {
  for (; goals == &empty; goals = next->goals, frame = next->frame, next = next->next)
    if (!next) {
      solutions++;
      last_answer = resolve(answer);
      return;
    }
  Datum *name = goals->car->car, *arguments = instantiate(goals->car->cdr, frame);
  Trail *mark = trail;
  if (name == test_name) {
    if (calculate(arguments->car)) prove(goals->cdr, frame, next);
  } else if (name == is_name) {
    if (unify(arguments->car, integer(&arena, calculate(arguments->cdr->car))))
      prove(goals->cdr, frame, next);
    undo(mark);
  } else {
    Continuation rest = {goals->cdr, frame, next};
    for (Clause *clause = predicate_named(name)->clauses; clause; clause = clause->next) {
      Datum **inner = make_frame(clause->size);
      if (unify(arguments, instantiate(clause->head, inner))) prove(clause->body, inner, &rest);
      undo(mark);
    }
  }
}

static void print(Datum *term) {
  if (term->kind == INTEGER) printf("%ld", term->number);
  if (term->kind == SYMBOL) printf("%s", term->name);
  if (term->kind != PAIR) return;
  for (putchar('('); term != &empty; term = term->cdr)
    print(term->car), putchar(term->cdr == &empty ? ')' : ' ');
}

static void query(Datum *goal, bool prints) {
  char *mark = arena.next;
  Clause *clause = compile_clause(cons(&arena, goal, cons(&arena, goal, &empty)));
  Datum **frame = make_frame(clause->size), *last = clause->head;
  while (last->cdr != &empty) last = last->cdr;
  answer = instantiate(last->car, frame);
  solutions = 0;
  prove(clause->body, frame, NULL);
  if (prints) printf("(%ld ", solutions), print(last_answer), puts(")");
  arena.next = mark;
}

static const char clauses_text[] =
    "(((append () ?ys ?ys)) ((append (?x . ?xs) ?ys (?x . ?zs)) (append ?xs ?ys ?zs)) "
    "((reverse () ())) ((reverse (?x . ?xs) ?zs) (reverse ?xs ?ys) (append ?ys (?x) ?zs)) "
    "((select ?x (?x . ?xs) ?xs)) ((select ?x (?y . ?xs) (?y . ?ys)) (select ?x ?xs ?ys)) "
    "((member ?x (?x . ?))) ((member ?x (? . ?xs)) (member ?x ?xs)) ((countdown 0 ())) "
    "((countdown ?n (?n . ?rest)) (test (< 0 ?n)) (is ?m (- ?n 1)) (countdown ?m ?rest)) "
    "((ends ?n (?first ?last)) (countdown ?n ?xs) (reverse ?xs ?ys) (append (?first . ?) "
    "(?last) ?ys)) ((safe ? ? ())) ((safe ?q ?d (?r . ?rs)) (test (not (= ?q (+ ?r ?d)))) "
    "(test (not (= ?q (- ?r ?d)))) (is ?e (+ ?d 1)) (safe ?q ?e ?rs)) ((arrange () ?qs ?qs)) "
    "((arrange ?free ?placed ?qs) (select ?q ?free ?rest) (safe ?q 1 ?placed) (arrange ?rest "
    "(?q . ?placed) ?qs)) ((queens ?n ?qs) (countdown ?n ?rows) (arrange ?rows () ?qs)) "
    "((same ?x ?x)) ((left-of ?a ?b (?a ?b . ?))) ((left-of ?a ?b (? . ?rest)) (left-of ?a ?b "
    "?rest)) ((beside ?a ?b ?row) (left-of ?a ?b ?row)) ((beside ?a ?b ?row) (left-of ?b ?a "
    "?row)) ((zebra ?owner) (same ?row ((norwegian ? ? ? ?) ? (? ? ? milk ?) ? ?)) (member "
    "(english ? ? ? red) ?row) (member (spanish dog ? ? ?) ?row) (member (? ? ? coffee green) "
    "?row) (member (ukrainian ? ? tea ?) ?row) (left-of (? ? ? ? ivory) (? ? ? ? green) ?row) "
    "(member (? snails chess ? ?) ?row) (member (? ? tennis ? yellow) ?row) (beside (? ? golf "
    "? ?) (? fox ? ? ?) ?row) (beside (? ? tennis ? ?) (? horse ? ? ?) ?row) (member (? ? "
    "rugby juice ?) ?row) (member (japanese ? judo ? ?) ?row) (beside (norwegian ? ? ? ?) (? "
    "? ? ? blue) ?row) (member (?owner zebra ? ? ?) ?row))) ";

int main(int argc, char **argv) {
  arena = make_arena();
  test_name = symbol(&arena, "test"), is_name = symbol(&arena, "is");
  plus_name = symbol(&arena, "+"), minus_name = symbol(&arena, "-");
  less_name = symbol(&arena, "<"), equal_name = symbol(&arena, "=");
  for (Datum *rest = parse(&arena, clauses_text); rest != &empty; rest = rest->cdr)
    add_clause(rest->car);
  Datum *goals = parse(&arena, "((ends 150 ?answer) (queens 7 ?answer) (zebra ?answer))");
  for (long rounds = atol(argv[1]); rounds > 0; rounds--)
    for (Datum *rest = goals; rest != &empty; rest = rest->cdr) query(rest->car, rounds == 1);
}
