/* queens.scm by hand: it builds the same lists, the intermediate ones too. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "arena.h"

typedef struct Rows {
  long row;
  struct Rows *next;
} Rows;

typedef struct Boards {
  Rows *board;
  struct Boards *next;
} Boards;

/* The lists of candidate rows are in `scratch`, which is released after each board. */
static Arena arena, scratch;

static Rows *upto(long from, long to) {
  return from > to ? NULL : NEW(&scratch, Rows, from, upto(from + 1, to));
}

static bool is_safe(long row, Rows *board) {
  for (long distance = 1; board; board = board->next, distance++)
    if (row == board->row || distance == labs(row - board->row)) return false;
  return true;
}

static Rows *keep_safe(Rows *rows, Rows *board) {
  if (!rows) return NULL;
  if (!is_safe(rows->row, board)) return keep_safe(rows->next, board);
  return NEW(&scratch, Rows, rows->row, keep_safe(rows->next, board));
}

static Boards *place(long n, long columns) {
  if (columns == 0) return NEW(&arena, Boards, NULL, NULL);
  Boards *boards = NULL, **end = &boards;
  for (Boards *smaller = place(n, columns - 1); smaller; smaller = smaller->next) {
    for (Rows *rows = keep_safe(upto(1, n), smaller->board); rows; rows = rows->next) {
      Rows *board = NEW(&arena, Rows, rows->row, smaller->board);
      *end = NEW(&arena, Boards, board, NULL);
      end = &(*end)->next;
    }
    release_all(&scratch);
  }
  return boards;
}

int main(int argc, char **argv) {
  arena = make_arena(), scratch = make_arena();
  for (long n = 4; n <= atol(argv[1]); n++) {
    Boards *boards = place(n, n);
    long count = 0;
    for (Boards *each = boards; each; each = each->next) count++;
    printf("(%ld %ld (", n, count);
    for (Rows *rows = boards->board; rows; rows = rows->next)
      printf("%ld%s", rows->row, rows->next ? " " : "))\n");
    release_all(&arena);
  }
}
