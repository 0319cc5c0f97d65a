#include "driver/line_editor.h"

#include "driver/report.h"
#include "driver/termination.h"
#include "runtime/control/interrupt.h"
#include "runtime/system.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <histedit.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HISTORY_ENTRIES = 1000, LISTED_WORDS_MAX = 200, USUAL_COLUMNS = 80 };

#define FOR_EACH_FUNCTION(DO)                                                                      \
  DO(el_init)                                                                                      \
  DO(el_set) DO(el_source) DO(el_gets) DO(el_line) DO(el_insertstr) DO(history_init) DO(history)

static struct {
#define DECLARE(name) __typeof__(name) *(name);
  FOR_EACH_FUNCTION(DECLARE)
} libedit;

static EditLine *editor;
static FILE *screen; // where the prompt and the line are shown
static History *inputs, *latest_input;
static const char *history_path; // NULL if there is no home folder
static const char *current_prompt;
static Words (*find_words)(Arena *arena, const char *prefix);

static bool load_libedit(void) {
  void *library = dlopen("libedit.so.2", RTLD_NOW); // as Debian numbers it
  if (!library) library = dlopen("libedit.so.0", RTLD_NOW);
  bool is_whole = library;
#define FIND(name) is_whole = is_whole && (libedit.name = dlsym(library, #name));
  FOR_EACH_FUNCTION(FIND)
  return is_whole || report("the REPL needs libedit (on Debian, libedit2): %s", dlerror());
}

// 0 if the terminal does not say.
static int terminal_columns(void) {
  struct winsize size;
  return ioctl(fileno(screen), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

static int compare_words(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void list_words(Words words) {
  size_t columns = terminal_columns() ? (size_t)terminal_columns() : USUAL_COLUMNS;
  size_t used = columns;
  for (size_t index = 0; index < words.count && index < LISTED_WORDS_MAX; index++) {
    size_t width = strlen(words.items[index]) + 2;
    if (used + width > columns) {
      fputc('\n', screen);
      used = 0;
    }
    fprintf(screen, "%s  ", words.items[index]);
    used += width;
  }
  fputs(words.count > LISTED_WORDS_MAX ? "...\n" : "\n", screen);
}

// In bytes, of whole characters. The words are in order.
static size_t common_length(Words words) {
  const char *first = words.items[0];
  size_t length = 0;
  while (first[length] && first[length] == LAST(words)[length]) length++;
  while ((first[length] & 0xC0) == 0x80) length--;
  return length;
}

// Extends the word as far as is certain, or else lists the choices.
static unsigned char complete_word(Arena *arena, const char *prefix) {
  Words words = find_words(arena, prefix);
  if (!words.count) return CC_ERROR;
  qsort(words.items, words.count, sizeof *words.items, compare_words);
  size_t typed = strlen(prefix);
  size_t certain = common_length(words);
  if (certain > typed) {
    libedit.el_insertstr(
        editor, arena_format(arena, "%.*s", (int)(certain - typed), words.items[0] + typed));
    return CC_REFRESH;
  }
  if (words.count == 1) return CC_NORM;
  list_words(words);
  return CC_REDISPLAY;
}

static bool has_waiting_keys(void) {
  int count = 0;
  return ioctl(STDIN_FILENO, FIONREAD, &count) == 0 && count > 0;
}

static unsigned char handle_tab(EditLine *caller, int key __attribute__((unused))) {
  // A tab with more right behind it has been pasted, and is part of the text.
  if (has_waiting_keys()) {
    libedit.el_insertstr(caller, "\t");
    return CC_REFRESH;
  }
  const LineInfo *line = libedit.el_line(caller);
  const char *start = line->cursor;
  while (start > line->buffer && !strchr(" \t\n()[]'`,\";", start[-1])) start--;
  if (start == line->cursor) {
    libedit.el_insertstr(caller, "  ");
    return CC_REFRESH;
  }
  Arena arena = {0};
  unsigned char outcome =
      complete_word(&arena, arena_format(&arena, "%.*s", (int)(line->cursor - start), start));
  arena_free(&arena);
  return outcome;
}

static unsigned char handle_control_c(EditLine *caller __attribute__((unused)),
                                      int key __attribute__((unused))) {
  smelt_interrupt(); // libedit would pass a real signal on to the whole process group
  return CC_EOF;
}

static const char *give_prompt(EditLine *caller __attribute__((unused))) { return current_prompt; }

static void start_history(void) {
  static Arena arena;
  HistEvent event;
  libedit.history(inputs, &event, H_SETSIZE, HISTORY_ENTRIES);
  libedit.history(inputs, &event, H_SETUNIQUE, 1);
  libedit.history(latest_input, &event, H_SETSIZE, 1);
  const char *home = getenv("HOME");
  if (home && *home) history_path = arena_format(&arena, "%s/.smelt_history", home);
  // The file only grows while REPLs run, so here it is sometimes cut down.
  if (history_path && libedit.history(inputs, &event, H_LOAD, history_path) > 2 * HISTORY_ENTRIES)
    libedit.history(inputs, &event, H_SAVE, history_path);
  libedit.el_set(editor, EL_HIST, libedit.history, inputs);
}

bool start_line_editor(Words (*complete)(Arena *arena, const char *prefix)) {
  if (!load_libedit()) return false;
  // Source text is UTF-8, whatever the user's locale.
  if (!setlocale(LC_CTYPE, "C.UTF-8")) setlocale(LC_CTYPE, "");
  find_words = complete;
  screen = isatty(STDOUT_FILENO) ? stdout : stderr;
  editor = libedit.el_init("smelt", stdin, screen, stderr);
  inputs = libedit.history_init();
  latest_input = libedit.history_init();
  if (!editor || !inputs || !latest_input) return report("out of memory");
  start_history();
  watch_for_termination();
  libedit.el_set(editor, EL_EDITOR, "emacs");
  libedit.el_set(editor, EL_SIGNAL, 1); // it gives the terminal back, then passes the signal on
  libedit.el_set(editor, EL_PROMPT, give_prompt);
  libedit.el_set(editor, EL_ADDFN, "smelt-complete", "Complete a name", handle_tab);
  // The user's ~/.editrc comes before our keys, since its `bind -v` or `bind -e` would unbind them.
  libedit.el_source(editor, NULL);
  libedit.el_set(editor, EL_BIND, "^I", "smelt-complete", NULL);
  // While a line is edited Ctrl-C is a key, since libedit overlooks a signal between two reads.
  libedit.el_set(editor, EL_SETTY, "-d", "-intr", NULL);
  libedit.el_set(editor, EL_ADDFN, "smelt-interrupt", "Drop the input", handle_control_c);
  libedit.el_set(editor, EL_BIND, "^C", "smelt-interrupt", NULL);
  libedit.el_set(editor, EL_BIND, "-a", "^C", "smelt-interrupt", NULL); // in vi's command mode
  return true;
}

const char *edit_line(const char *prompt) {
  fflush(stdout);
  divert_termination(true);
  // With no screen libedit reads plain lines, and would never give the terminal back.
  if (isatty(fileno(screen))) {
    // Left to itself, libedit shows the prompt first. Until it took over, the terminal would make a
    // signal of Ctrl-C, which no read is there to notice, and swallow Ctrl-D.
    libedit.el_set(editor, EL_PREP_TERM, 1);
    // A line's worth of spaces reaches the next line only if output has left this one unfinished.
    fprintf(screen, "%*s\r", terminal_columns(), "");
  }
  current_prompt = prompt;
  errno = 0;
  int count = 0;
  const char *line = libedit.el_gets(editor, &count);
  divert_termination(false);
  if (count < 0 && errno && errno != EINTR) {
    report_errno("read", "the terminal");
    smelt_exit(EXIT_FAILURE);
  }
  return line;
}

// Appending keeps what other REPLs have saved meanwhile, and all the rest if the disk is full.
static bool append_to_history_file(const char *text) {
  int descriptor = open(history_path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0) return false;
  FILE *file = fdopen(descriptor, "a");
  if (!file) {
    close(descriptor);
    return false;
  }
  fseek(file, 0, SEEK_END); // at position 0, libedit writes the file's heading
  HistEvent event;
  bool is_written = libedit.history(latest_input, &event, H_ENTER, text) >= 0 &&
                    libedit.history(latest_input, &event, H_SAVE_FP, file) >= 0 && !ferror(file);
  return fclose(file) == 0 && is_written;
}

void remember_input(const char *text) {
  HistEvent event;
  bool is_new = libedit.history(inputs, &event, H_ENTER, text) > 0;
  if (is_new && history_path && !append_to_history_file(text)) {
    report_errno("save the history in", history_path);
    history_path = NULL; // once is enough
  }
}
