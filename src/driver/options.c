#include "driver/options.h"

#include "driver/report.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char help[] =
    "Smelt is an optimizing compiler and an interpreter for R7RS Scheme.\n"
    "\n"
    "Usage:\n"
    "  smelt                        start the REPL, or interpret standard input if it is no "
    "terminal\n"
    "  smelt FILE [ARGS...]         interpret FILE; with `-`, standard input\n"
    "  smelt -e EXPR [ARGS...]      interpret the text EXPR\n"
    "  smelt build FILE [-o OUT]    compile FILE and all it imports to a native executable\n"
    "  smelt run FILE [ARGS...]     compile through a cache, then run\n"
    "  smelt check FILE             report errors and warnings, and build nothing\n"
    "  smelt explain FILE           say what the optimizer did to each part, and what stopped it\n"
    "  smelt profile FILE [ARGS...] run, then show where time and allocation went\n"
    "  smelt -V                     print the version, features and library path, for programs\n"
    "  smelt --help, --version\n"
    "\n"
    "Options, which come before FILE if ARGS may follow it:\n"
    "  -I DIR              look for the library (foo bar) in DIR/foo/bar.sld; may be repeated\n"
    "  -A DIR              the same, but after all the other places\n"
    "  -D FEATURE          add a feature for cond-expand; may be repeated\n"
    "  -l NAME, -L DIR     link or load a C library, and look in DIR for it; may be repeated\n"
    "  --disable=PASS      skip an optional pass, or `all` of them; may be repeated\n"
    "\n"
    "Options for the interpreter alone:\n"
    "  --disassemble       print the bytecode instead of running it\n"
    "\n"
    "Options for `build` and `run`:\n"
    "  --native            use all of this machine's instructions; it may not run on others\n"
    "  --static            link an executable that needs no shared libraries\n"
    "  --verify            check the intermediate representation after every pass\n"
    "\n"
    "Options for `build` alone:\n"
    "  -o OUT              the file to write; the default is FILE without its suffix\n"
    "  --emit-c            write the program's C to OUT instead of an executable\n"
    "  --dump-ir[=PASS]    print the intermediate representation, final or after PASS;\n"
    "                      without -o, build nothing\n"
    "\n"
    "Options for `explain` and `profile`:\n"
    "  --html OUT          write a page of the source with the results beside it\n"
    "  --json              (explain) print the findings as JSON\n"
    "  --counts            (profile) count exactly how often each line runs\n"
    "  --folded            (profile) print stacks for flame-graph tools\n"
    "\n"
    "Environment:\n"
    "  SMELT_PATH          more folders of libraries, with colons between them\n"
    "  CC                  the C compiler, GCC or Clang; the default is cc\n"
    "  SMELT_CFLAGS        more flags for it\n"
    "  SMELT_CACHE_DIR     where compiled code is cached; the default is ~/.cache/smelt\n"
    "  SMELT_HEAP_MAX      a bound on a program's memory, such as 256M\n"
    "  SMELT_STATS=1       makes a program print allocation statistics at exit\n";

void print_help(void) { fputs(help, stdout); }

// OPTION_OPERAND is how getopt_long returns a word that is not an option.
enum {
  OPTION_OPERAND = 1,
  OPTION_COUNTS,
  OPTION_DISABLE,
  OPTION_DISASSEMBLE,
  OPTION_DUMP,
  OPTION_EMIT,
  OPTION_FOLDED,
  OPTION_HTML,
  OPTION_JSON,
  OPTION_NATIVE,
  OPTION_STATIC,
  OPTION_VERIFY
};

#define LETTERS ":A:D:e:hI:l:L:o:V"

static const struct option long_options[] = {
    {"counts", no_argument, NULL, OPTION_COUNTS},
    {"disable", required_argument, NULL, OPTION_DISABLE},
    {"disassemble", no_argument, NULL, OPTION_DISASSEMBLE},
    {"dump-ir", optional_argument, NULL, OPTION_DUMP},
    {"emit-c", no_argument, NULL, OPTION_EMIT},
    {"folded", no_argument, NULL, OPTION_FOLDED},
    {"help", no_argument, NULL, 'h'},
    {"html", required_argument, NULL, OPTION_HTML},
    {"json", no_argument, NULL, OPTION_JSON},
    {"native", no_argument, NULL, OPTION_NATIVE},
    {"static", no_argument, NULL, OPTION_STATIC},
    {"verify", no_argument, NULL, OPTION_VERIFY},
    {NULL, 0, NULL, 0},
};

// The first row of the pipeline that has this name, among those that are optional if asked.
static const Pass *find_pass(const char *name, bool must_be_optional) {
  for (const Pass *pass = passes; pass < passes + pass_count; pass++)
    if (strcmp(pass->name, name) == 0 && (pass->is_optional || !must_be_optional)) return pass;
  return NULL;
}

// `other_name` is the one name that the option takes besides those of passes.
static bool check_pass(Arena *arena, const char *option, const char *name, const char *other_name,
                       bool must_be_optional) {
  if (strcmp(name, other_name) == 0 || find_pass(name, must_be_optional)) return true;
  const char *choices = other_name;
  for (const Pass *pass = passes; pass < passes + pass_count; pass++)
    if (find_pass(pass->name, must_be_optional) == pass)
      choices = arena_format(arena, "%s, %s", choices, pass->name);
  const char *fault = find_pass(name, false) ? "is not optional" : "does not exist";
  return report("%s: the pass '%s' %s; choose from: %s", option, name, fault, choices);
}

static bool take_source(Options *options, const char *word) {
  if (options->source)
    return report("expected one FILE, but got '%s' and '%s'", options->source, word);
  options->source = word;
  return true;
}

static bool check_use(Command command, int option, const char *word) {
  bool compiles = command != COMMAND_INTERPRET && command != COMMAND_CHECK;
  const char *only_for = NULL;
  switch (option) {
  case 'o':
  case OPTION_EMIT:
  case OPTION_DUMP: only_for = command == COMMAND_BUILD ? NULL : "`smelt build`"; break;
  case OPTION_NATIVE:
  case OPTION_STATIC:
  case OPTION_VERIFY: only_for = compiles ? NULL : "`smelt build` and `smelt run`"; break;
  case 'e':
  case OPTION_DISASSEMBLE:
    only_for = command == COMMAND_INTERPRET ? NULL : "the interpreter";
    break;
  case OPTION_JSON: only_for = command == COMMAND_EXPLAIN ? NULL : "`smelt explain`"; break;
  case OPTION_COUNTS:
  case OPTION_FOLDED: only_for = command == COMMAND_PROFILE ? NULL : "`smelt profile`"; break;
  case OPTION_HTML:
    if (command != COMMAND_EXPLAIN && command != COMMAND_PROFILE)
      only_for = "`smelt explain` and `smelt profile`";
    break;
  default: break;
  }
  return !only_for || report("the option '%s' is only for %s", word, only_for);
}

// `word` is the word of the command line in which getopt_long found the option.
static bool take_option(Arena *arena, Options *options, int option, const char *word) {
  if (!check_use(options->command, option, word)) return false;
  switch (option) {
  case 'e':
    if (options->expression) return report("the option '-e' may be given only once");
    options->expression = optarg;
    return true;
  case OPTION_DISASSEMBLE: options->disassembles = true; return true;
  case OPTION_OPERAND: return take_source(options, optarg);
  case 'h': options->command = COMMAND_HELP; return true;
  case 'I': PUSH(arena, options->library_paths, optarg); return true;
  case 'A': PUSH(arena, options->appended_paths, optarg); return true;
  case 'D':
    PUSH(arena, options->features, optarg);
    return *optarg || report("the name of a feature cannot be empty");
  case 'L': PUSH(arena, options->c_folders, optarg); return true;
  case 'l':
    PUSH(arena, options->c_libraries, optarg);
    return *optarg || report("the name of a library cannot be empty");
  case 'V': options->command = COMMAND_PROPERTIES; return true;
  case 'o': options->output = optarg; return true;
  case OPTION_EMIT: options->emit_c = true; return true;
  case OPTION_COUNTS: options->prints_counts = true; return true;
  case OPTION_FOLDED: options->prints_folded = true; return true;
  case OPTION_JSON: options->prints_json = true; return true;
  case OPTION_HTML:
    options->html = optarg;
    return *optarg || report("the name of a file cannot be empty");
  case OPTION_NATIVE: options->is_native = true; return true;
  case OPTION_STATIC: options->link_statically = true; return true;
  case OPTION_VERIFY: options->pipeline.verify = true; return true;
  case OPTION_DISABLE:
    PUSH(arena, options->pipeline.disabled, optarg);
    return check_pass(arena, "--disable", optarg, "all", true);
  case OPTION_DUMP:
    options->pipeline.dump_after = optarg ? optarg : "";
    return !optarg || check_pass(arena, "--dump-ir", optarg, "lower", false);
  case ':': return report("the option '%s' needs an argument", word);
  default: return report("unknown option '%s'; see `smelt --help`", word);
  }
}

static const char *without_suffix(Arena *arena, const char *path) {
  const char *slash = strrchr(path, '/');
  const char *name = slash ? slash + 1 : path;
  const char *dot = strrchr(name, '.');
  return dot && dot != name ? arena_format(arena, "%.*s", (int)(dot - path), path) : path;
}

// `words` are those after the options. The word before them makes room for a name, if none is
// given.
static bool take_script(char **words, Options *options) {
  if (!options->expression && !*words && isatty(STDIN_FILENO)) options->command = COMMAND_REPL;
  if (options->expression || !*words) *--words = options->expression ? "-e" : "-";
  options->arguments = words;
  options->source = *words;
  return **words || report("the name of a file cannot be empty");
}

// `words[0]` is the name of the command.
static bool parse_command(Arena *arena, int count, char **words, Options *options) {
  // With "-" operands come back in order among the options, and with "+" the first ends them.
  bool takes_arguments = options->command == COMMAND_INTERPRET || options->command == COMMAND_RUN ||
                         options->command == COMMAND_PROFILE;
  const char *letters = takes_arguments ? "+" LETTERS : "-" LETTERS;
  for (;;) {
    const char *word = words[optind];
    int option = getopt_long(count, words, letters, long_options, NULL);
    if (option == -1) break;
    if (!take_option(arena, options, option, word)) return false;
    if (options->command == COMMAND_HELP) return true;
  }
  if (options->command == COMMAND_PROPERTIES) return true;
  if (options->command == COMMAND_INTERPRET) return take_script(words + optind, options);
  if (takes_arguments) {
    options->arguments = words + optind;
    options->source = words[optind];
  } else {
    for (int index = optind; index < count; index++)
      if (!take_source(options, words[index])) return false;
  }
  if (options->prints_counts && options->prints_folded)
    return report("--folded prints samples, but --counts takes none; choose one");
  if (!options->source) return report("%s needs a FILE; see `smelt --help`", words[0]);
  if (!options->output && options->pipeline.dump_after && !options->emit_c) return true;
  if (!options->output) options->output = without_suffix(arena, options->source);
  return *options->output || report("the name of a file cannot be empty");
}

// The paths hold those of -I so far.
static void complete_library_paths(Arena *arena, Options *options) {
  Paths *paths = &options->library_paths;
  PUSH(arena, *paths, options->source ? folder_part(arena, options->source) : "");
  const char *setting = getenv("SMELT_PATH");
  char *rest = arena_format(arena, "%s", setting ? setting : "");
  for (char *folder = NULL; (folder = strsep(&rest, ":"));)
    if (*folder) PUSH(arena, *paths, folder);
  PUSH(arena, *paths, BUILT_IN_FOLDER);
  PUSH(arena, *paths, "/usr/local/lib/snow");
  FOR_EACH (folder, options->appended_paths) PUSH(arena, *paths, folder);
}

static bool parse_words(Arena *arena, int count, char **words, Options *options) {
  static const struct {
    const char *word;
    Command command;
  } commands[] = {{"build", COMMAND_BUILD},     {"run", COMMAND_RUN},
                  {"check", COMMAND_CHECK},     {"explain", COMMAND_EXPLAIN},
                  {"profile", COMMAND_PROFILE}, {"--help", COMMAND_HELP},
                  {"-h", COMMAND_HELP},         {"--version", COMMAND_VERSION}};

  for (size_t index = 0; count > 1 && index < sizeof commands / sizeof *commands; index++) {
    if (strcmp(words[1], commands[index].word) != 0) continue;
    *options = (Options){.command = commands[index].command};
    return words[1][0] == '-' || parse_command(arena, count - 1, words + 1, options);
  }
  *options = (Options){.command = COMMAND_INTERPRET};
  return parse_command(arena, count, words, options);
}

bool parse_options(Arena *arena, int count, char **words, Options *options) {
  // Parsing overwrites a word.
  char **intact =
      memcpy(NEW_ARRAY(arena, char *, (size_t)count + 1), words, (size_t)count * sizeof *words);
  if (!parse_words(arena, count, words, options)) return false;
  options->words = intact;
  complete_library_paths(arena, options);
  return true;
}
