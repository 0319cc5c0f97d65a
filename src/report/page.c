// The page has no script, and its policy forbids it to load anything. The boxes that hide a kind of
// finding work by the style sheet alone.
#include "report/page.h"

#include <string.h>

#include "report/escape.h"

static const char style[] =
    ":root{color-scheme:light dark;--paper:#fff;--ink:#1f2328;--faint:#656d76;--rule:#d8dee4;"
    "--band:#f4f6f8;--good:#17692f;--cost:#845500;--bad:#bb1e2d;--hot:255,110,30}\n"
    "@media(prefers-color-scheme:dark){:root{--paper:#14171c;--ink:#e3e8ee;--faint:#97a1ad;"
    "--rule:#343b45;--band:#1e232a;--good:#62d17c;--cost:#e6b655;--bad:#ff8a84;--hot:215,75,10}}\n"
    "body{margin:0 auto;padding:1rem;max-width:110rem;background:var(--paper);color:var(--ink);"
    "font:14px/1.45 system-ui,sans-serif;overflow-wrap:anywhere}\n"
    "h1{font-size:1.35rem;margin:0 0 .5rem}\n"
    "h2{font-size:1rem;margin:1.5rem 0 0;padding:.3rem 0;border-bottom:1px solid var(--rule)}\n"
    "a{color:inherit}code{font:13px/1.55 ui-monospace,monospace}\n"
    "nav{display:flex;flex-wrap:wrap;gap:.3rem 1.1rem;margin:.5rem 0}\n"
    ".noted{display:grid;grid-template-columns:minmax(0,3fr) minmax(0,2fr);column-gap:1rem;"
    "background:var(--band);box-shadow:0 -1px var(--paper)}\n"
    ".line:target{outline:2px solid var(--cost);scroll-margin:40vh}\n"
    ".text{display:flex;background:rgba(var(--hot),calc(var(--heat,0)*.0055))}\n"
    ".text>code{white-space:pre-wrap;tab-size:8;min-width:0}\n"
    ".number,.figure{flex:none;text-align:right;padding-right:.8rem;"
    "font:12px/20px ui-monospace,monospace}\n"
    ".number{width:5ch;color:var(--faint);text-decoration:none;user-select:none}\n"
    ".figure{width:11ch}.headings .figure{font-weight:bold}\n"
    ".line p{margin:0;padding:0 .3rem 0 .6rem;border-left:3px solid var(--kind)}\n"
    "small{color:var(--faint)}b{color:var(--kind)}label,.line p{--kind:var(--good)}\n"
    "body .allocates,body .generic{--kind:var(--cost)!important}body "
    ".missed{--kind:var(--bad)!important}\n"
    "@media(max-width:60rem){body{padding:.5rem}.noted{display:block}"
    ".line p{margin-left:3rem}.figure{width:9ch;padding-right:.4rem}}\n";

typedef struct {
  FILE *output;
  const Page *page;
  Arena arena;
  Dependencies files; // those that are shown
  size_t column_count;
} Printer;

static void print_text(const Printer *printer, const char *text) {
  print_html_text(printer->output, text, strlen(text));
}

// The number of files if it is not among them.
static size_t file_number(const Printer *printer, const char *path) {
  FOR_EACH (file, printer->files)
    if (path && strcmp(file.path, path) == 0) return file_index;
  return printer->files.count;
}

static void print_message(const Printer *printer, const char *message) {
  for (const char *open = NULL, *close = NULL;
       (open = strchr(message, '`')) && (close = strchr(open + 1, '`')); message = close + 1) {
    print_html_text(printer->output, message, (size_t)(open - message));
    fputs("<code>", printer->output);
    print_html_text(printer->output, open + 1, (size_t)(close - open - 1));
    fputs("</code>", printer->output);
  }
  print_text(printer, message);
}

static void print_finding(const Printer *printer, const Finding *finding) {
  const char *kind = finding_names[finding->kind];
  fprintf(printer->output, "<p class=\"%s\"><small>%u:%u</small> <b>%s</b> ", kind,
          finding->place.line, finding->place.column, kind);
  print_message(printer, finding->message);
  size_t file = file_number(printer, finding->cause.file);
  if (file < printer->files.count)
    fprintf(printer->output, " <a href=\"#f%zu-%u\">(go&nbsp;there)</a>", file,
            finding->cause.line);
  fputs("</p>", printer->output);
}

static void print_figures(const Printer *printer, const char *const *figures) {
  for (size_t column = 0; column < printer->column_count; column++) {
    fputs("<span class=\"figure\">", printer->output);
    if (figures && figures[column]) print_text(printer, figures[column]);
    fputs("</span>", printer->output);
  }
}

static void print_headings(const Printer *printer) {
  fputs("<div class=\"text headings\"><span class=\"number\"></span>", printer->output);
  print_figures(printer, printer->page->columns);
  fputs("</div>\n", printer->output);
}

typedef struct {
  const char *start;
  size_t length;
  const LineFigures *figures;
  Findings findings;
} Line;
typedef ARRAY(Line) Lines;

// Lines end as they do for positions: at LF, CR or both.
static Lines split_lines(Arena *arena, Dependency file) {
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  const char *end = file.text + file.length;
  const char *start = file.text;
  size_t mark_length = strlen(byte_order_mark);
  if (file.length >= mark_length && memcmp(start, byte_order_mark, mark_length) == 0)
    start += mark_length;
  Lines lines = {0};
  while (start < end) {
    const char *after = start;
    while (after < end && *after != '\n' && *after != '\r') after++;
    PUSH(arena, lines, (Line){.start = start, .length = (size_t)(after - start)});
    start = end - after < 2 ? end : after + 1 + (after[0] == '\r' && after[1] == '\n');
  }
  return lines;
}

static void print_line(const Printer *printer, size_t file, size_t number, const Line *line) {
  FILE *output = printer->output;
  fprintf(output, "<div class=\"line%s\" id=\"f%zu-%zu\"><div class=\"text\"",
          line->findings.count ? " noted" : "", file, number);
  if (line->figures) fprintf(output, " style=\"--heat:%d\"", (int)(line->figures->heat * 100));
  fprintf(output, "><a class=\"number\" href=\"#f%zu-%zu\">%zu</a>", file, number, number);
  print_figures(printer, line->figures ? line->figures->figures : NULL);
  fputs("<code>", output);
  print_html_text(output, line->start, line->length);
  fputs("</code></div><div>", output);
  FOR_EACH (finding, line->findings) print_finding(printer, &finding);
  fputs("</div></div>\n", output);
}

static void print_file(Printer *printer, size_t number) {
  FILE *output = printer->output;
  Dependency file = printer->files.items[number];
  Lines lines = split_lines(&printer->arena, file);
  FOR_EACH (finding, printer->page->findings)
    if (strcmp(finding.place.file, file.path) == 0 && finding.place.line - 1 < lines.count)
      PUSH(&printer->arena, lines.items[finding.place.line - 1].findings, finding);
  FOR_EACH (measured, printer->page->lines)
    if (strcmp(measured.file, file.path) == 0 && measured.line - 1 < lines.count)
      lines.items[measured.line - 1].figures = &printer->page->lines.items[measured_index];

  fprintf(output, "<section><h2 id=\"f%zu\">", number);
  print_text(printer, file.path);
  fputs("</h2>\n", output);
  if (printer->column_count) print_headings(printer);
  FOR_EACH (line, lines) print_line(printer, number, line_index + 1, &line);
  fputs("</section>\n", output);
}

static void print_hot_line(Printer *printer, const LineFigures *figures, Lines lines, size_t file) {
  FILE *output = printer->output;
  fprintf(output, "<div class=\"text\" style=\"--heat:%d\"><span class=\"number\"></span>",
          (int)(figures->heat * 100));
  print_figures(printer, figures->figures);
  fprintf(output, "<code><a href=\"#f%zu-%u\">", file, figures->line);
  print_text(printer, figures->file);
  fprintf(output, ":%u</a>  ", figures->line);
  Line line = lines.items[figures->line - 1];
  for (; line.length && (*line.start == ' ' || *line.start == '\t'); line.length--) line.start++;
  print_html_text(output, line.start, line.length);
  fputs("</code></div>\n", output);
}

static void print_hottest(Printer *printer) {
  Lines *lines_by_file = NEW_ARRAY(&printer->arena, Lines, printer->files.count);
  bool has_heading = false;
  FOR_EACH (figures, printer->page->lines) {
    size_t file = file_number(printer, figures.file);
    if (!figures.is_among_hottest || file == printer->files.count) continue;
    Lines *lines = &lines_by_file[file];
    if (!lines->count) *lines = split_lines(&printer->arena, printer->files.items[file]);
    if (figures.line - 1 >= lines->count) continue;
    if (!has_heading) {
      fputs("<div id=\"hottest\"><h2>The hottest lines</h2>\n", printer->output);
      print_headings(printer);
    }
    has_heading = true;
    print_hot_line(printer, &figures, *lines, file);
  }
  if (has_heading) fputs("</div>\n", printer->output);
}

static void print_head(const Printer *printer) {
  FILE *output = printer->output;
  fputs("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" "
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>",
        output);
  print_text(printer, printer->page->title);
  fprintf(output, "</title>\n<style>\n%s", style);
  for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
    fprintf(output, "body:has(#show-%s:not(:checked)) p.%s{display:none}\n", finding_names[kind],
            finding_names[kind]);
  fputs("</style></head>\n", output);
}

static void print_navigation(const Printer *printer) {
  FILE *output = printer->output;
  size_t counts[FINDING_KIND_COUNT] = {0};
  FOR_EACH (finding, printer->page->findings) counts[finding.kind]++;
  fputs("<nav aria-label=\"Kinds of finding\">", output);
  for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
    const char *name = finding_names[kind];
    if (!counts[kind]) continue;
    fprintf(output,
            "<label class=\"%s\"><input type=\"checkbox\" id=\"show-%s\" checked> <b>%s</b> %zu"
            "</label>\n",
            name, name, name, counts[kind]);
  }
  if (!printer->page->findings.count) fputs("The optimizer has nothing to report.", output);
  fputs("</nav>\n", output);
  if (printer->files.count < 2) return;
  fputs("<nav aria-label=\"Files\">", output);
  FOR_EACH (file, printer->files) {
    fprintf(output, "<a href=\"#f%zu\">", file_index);
    print_text(printer, file.path);
    fputs("</a>\n", output);
  }
  fputs("</nav>\n", output);
}

void print_page(FILE *output, const Page *page) {
  Printer printer = {.output = output, .page = page};
  while (printer.column_count < PAGE_COLUMNS_MAX && page->columns[printer.column_count])
    printer.column_count++;
  FOR_EACH (file, page->files)
    if (file.text && file_number(&printer, file.path) == printer.files.count)
      PUSH(&printer.arena, printer.files, file);

  print_head(&printer);
  fputs("<body><header><h1>", output);
  print_text(&printer, page->title);
  fputs("</h1>\n<div>", output);
  if (page->summary) print_text(&printer, page->summary);
  fputs("</div>\n", output);
  print_hottest(&printer);
  print_navigation(&printer);
  fputs("</header><main>\n", output);
  for (size_t number = 0; number < printer.files.count; number++) print_file(&printer, number);
  fputs("</main></body></html>\n", output);
  arena_free(&printer.arena);
}
