// One self-contained HTML page: the user's source, with findings and figures beside it.
#ifndef SMELT_REPORT_PAGE_H
#define SMELT_REPORT_PAGE_H

#include "expand/expand.h"
#include "report/finding.h"

enum { PAGE_COLUMNS_MAX = 4 };

// What was measured of one line.
typedef struct {
  const char *file; // as in a Place
  unsigned line;
  bool is_among_hottest;                 // it is listed at the top of the page too
  double heat;                           // from 0 to 1: how strongly the line is shaded
  const char *figures[PAGE_COLUMNS_MAX]; // by column, as they are shown: "12.5%"; or NULL
} LineFigures;

typedef struct {
  const char *title;
  const char *summary;                   // a sentence under the title, or NULL
  Dependencies files;                    // those that have a text are shown, in this order
  Findings findings;                     // sorted
  const char *columns[PAGE_COLUMNS_MAX]; // the headings of the figures, up to any NULL
  ARRAY(LineFigures) lines;              // the heaviest first, at most one for a line
} Page;

void print_page(FILE *output, const Page *page);

#endif
