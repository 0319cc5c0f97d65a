# make          builds build/smelt
# make demo     installs what is missing, then compiles and runs an example
# make test     installs what is missing, then runs the tests (ONLY="words" picks some by name)
# make install  installs under PREFIX (/usr/local), within DESTDIR; make uninstall undoes that
# make deb      installs what is missing, then builds a Debian package
# make bench    compares with Chez Scheme, C, Guile and Hugs (ONLY="words", BENCH_FOLDER=folder,
#               RUNS=count, ENGINE=compiler or interpreter)
# make lint     checks formatting and runs the static analyzers
# make format   formats the C code
# VERBOSE=1 shows the commands, and CI=true makes warnings errors.

BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)
NM ?= $(shell $(CC) -print-prog-name=nm)
BENCH_FOLDER ?= bench
RUNS ?= 3
ENGINE ?= both

ifeq ($(MAKELEVEL),0)
MAKEFLAGS += --jobs=$(shell nproc)
endif
MAKEFLAGS += --no-builtin-rules --no-print-directory $(if $(VERBOSE),,--silent)

# What the runtime needs, in `smelt` and in the programs that it builds.
# libffi and PCRE2 are linked statically, so that loading them does not slow the start of every
# script.
STATIC_LIBRARIES := -l:libffi.a -l:libpcre2-8.a -l:libpcre2-32.a
LIBRARIES := $(strip -lgmp -lunistring $(STATIC_LIBRARIES) -lm $(LDLIBS))

LANGUAGE_FLAGS := -std=gnu11 -Isrc -Wall -Wextra $(if $(CI),-Werror) $(CPPFLAGS)
LANGUAGE_FLAGS += -DSMELT_LIBRARIES='"$(LIBRARIES)"'
# Arithmetic must round as it is written, and the runtime reads objects as several types.
LANGUAGE_FLAGS += -ffp-contract=off -fno-math-errno -fno-strict-aliasing
# A program links only the functions that it uses, and starts without relocations.
COMPILE := $(CC) $(LANGUAGE_FLAGS) -ffunction-sections -fdata-sections -fno-pie $(CFLAGS)
LINK := $(CC) -no-pie -Wl,--gc-sections -Wl,--as-needed $(CFLAGS) $(LDFLAGS)
# Every file must leave the heap pointer's register alone, even if only its callees allocate.
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
# src/runtime/mutator.h gives the reason for -fno-ipa-ra.
PIN_FLAGS := -DSMELT_PIN_HEAP -fno-ipa-ra $(if $(filter x86_64%,$(MACHINE)),-ffixed-r15)
PIN_FLAGS += $(if $(filter aarch64%,$(MACHINE)),-ffixed-x28)
IS_GCC := $(if $(shell $(CC) -dM -E -x c /dev/null 2>/dev/null | grep __clang__),,yes)

files_under = $(sort $(if $(wildcard $1),$(shell find $(wildcard $1) -type f -name '$2')))
objects_of = $(patsubst %.c,$(BUILD)/objects/$1/%.o,$2)

SOURCES := $(call files_under,src,*.c)
HEADERS := $(call files_under,src,*.h) $(call files_under,src,*.def)
BUILT_IN_FILES := $(call files_under,lib,*)
UNIT_TEST_SOURCES := $(call files_under,tests/unit,*_test.c)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(UNIT_TEST_SOURCES))

# A program that calls `eval` links the expander and the interpreter, so the runtime archive holds
# all but the driver and the emitter. The interpreter runs the cheap passes of the optimizer.
MAIN_SOURCE := src/driver/main.c
COMPILER_SOURCES := $(filter src/driver/% src/emit/% src/profile/%,$(SOURCES))
RUNTIME_SOURCES := $(filter-out $(COMPILER_SOURCES),$(SOURCES))
RUNTIME_SOURCES += $(if $(BUILT_IN_FILES),$(BUILD)/built_in_files.c)
COMPILER_ARCHIVES := $(BUILD)/objects/libcompiler.a $(BUILD)/objects/libsmelt.a

# What `smelt` looks for beside itself (src/driver/toolchain.c).
# The interpreter links the whole command again, to call into a static library.
HOME_ARCHIVES := libsmelt.a libsmelt-command.a $(if $(IS_GCC),libsmelt-pinned.a)
HOME_FILES := $(addprefix $(BUILD)/,$(HOME_ARCHIVES))
HOME_FILES += $(patsubst src/%,$(BUILD)/include/%,$(HEADERS))

FORMATTED := $(call files_under,src tests,*.[ch])
TIDY_STAMPS := $(patsubst %.c,$(BUILD)/tidy/%.passed,$(filter %.c,$(FORMATTED)))

.PHONY: all unit-tests install uninstall deb demo test bench lint lint-format lint-scripts format clean always
.DELETE_ON_ERROR:

all: $(BUILD)/smelt $(BUILD)/NOTICES
unit-tests: $(UNIT_TESTS)

# Linking again after any of the home files has changed is what makes `smelt run` miss its cache.
$(BUILD)/smelt: $(call objects_of,plain,$(MAIN_SOURCE)) $(COMPILER_ARCHIVES) $(HOME_FILES)
	$(LINK) -o $@ $< $(COMPILER_ARCHIVES) $(LIBRARIES)

$(UNIT_TESTS): $(BUILD)/tests/%: $(BUILD)/objects/plain/tests/%.o $(COMPILER_ARCHIVES)
	mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LIBRARIES)

$(BUILD)/objects/libsmelt.a: $(call objects_of,plain,$(RUNTIME_SOURCES))
$(BUILD)/objects/libsmelt-pinned.a: $(call objects_of,pinned,$(RUNTIME_SOURCES))
$(BUILD)/objects/libcompiler.a: \
    $(call objects_of,plain,$(filter-out $(MAIN_SOURCE),$(COMPILER_SOURCES)))
$(BUILD)/objects/libsmelt-command.a: $(call objects_of,plain,$(COMPILER_SOURCES) $(RUNTIME_SOURCES))
$(addprefix $(BUILD)/objects/,libcompiler.a $(HOME_ARCHIVES)): $(BUILD)/notes/sources
	mkdir -p $(@D)
	rm -f $@
	$(AR) qcsD $@ $(filter %.o,$^)

# A program keeps the line numbers of its own source. Those of the runtime would dwarf it.
# The compiler's own names get a prefix, lest they stand in for those of a user's C library.
$(addprefix $(BUILD)/,$(HOME_ARCHIVES)): $(BUILD)/%: $(BUILD)/objects/%
	$(NM) --extern-only --defined-only $< >$<.symbols
	awk 'NF == 3 && $$3 !~ /^(smelt|main$$)/ { print $$3, "smelt." $$3 }' $<.symbols | sort -u >$<.renames
	$(OBJCOPY) --enable-deterministic-archives --strip-debug --redefine-syms=$<.renames $< $@

$(BUILD)/objects/plain/%.o: %.c $(BUILD)/notes/commands
	mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/objects/pinned/%.o: %.c $(BUILD)/notes/commands
	mkdir -p $(@D)
	$(COMPILE) $(PIN_FLAGS) -MMD -MP -c -o $@ $<

# Left to itself, GCC merges the ends of the interpreter's handlers, and with them their jumps.
# Vectors of two words would slow the loads that follow a store.
DISPATCH_FLAGS := -fno-tree-slp-vectorize $(if $(IS_GCC),-fno-gcse -fno-crossjumping)
$(BUILD)/objects/%/src/vm/execute.o: private COMPILE += $(DISPATCH_FLAGS)

$(BUILD)/include/%: src/%
	mkdir -p $(@D)
	cp $< $@

$(BUILD)/built_in_files.c: scripts/embed-files $(BUILT_IN_FILES) $(BUILD)/notes/built-in-files
	scripts/embed-files lib $(BUILT_IN_FILES) >$@

$(BUILD)/NOTICES: scripts/print-notices $(BUILD)/smelt
	scripts/print-notices $(CC) $(CPPFLAGS) >$@

# A note is rewritten only when its text changes, so that new flags, or the removal of a file,
# rebuild what depends on them.
$(BUILD)/notes/commands: export NOTE = $(COMPILE) $(PIN_FLAGS) $(LINK) $(LIBRARIES)
$(BUILD)/notes/sources: export NOTE = $(SOURCES)
$(BUILD)/notes/built-in-files: export NOTE = $(BUILT_IN_FILES)
$(addprefix $(BUILD)/notes/,commands sources built-in-files): always
	mkdir -p $(@D)
	printf '%s\n' "$$NOTE" | cmp -s - $@ || printf '%s\n' "$$NOTE" >$@

-include $(call files_under,$(BUILD)/objects,*.d)

# Through the environment, a path may hold spaces and quotes.
install uninstall: export INSTALL_ROOT = $(DESTDIR)$(PREFIX)

install: all
	scripts/install install $(BUILD) "$$INSTALL_ROOT"

uninstall:
	scripts/install uninstall "$$INSTALL_ROOT"

# These build in a second make, which starts once the packages are there.
demo:
	scripts/install-packages build
	$(MAKE) all
	echo '$$ $(BUILD)/smelt build examples/primes.scm -o $(BUILD)/primes && $(BUILD)/primes'
	$(BUILD)/smelt build examples/primes.scm -o $(BUILD)/primes
	$(BUILD)/primes

deb:
	scripts/install-packages build deb
	$(MAKE) all
	scripts/make-deb $(BUILD)

test:
	scripts/install-packages build test
	$(MAKE) all unit-tests
	BUILD=$(BUILD) tests/run.py $(ONLY)

bench:
	scripts/install-packages build bench
	$(MAKE) all
	CHEZ=$$(scripts/find-chez $(BUILD)/chez) bench/run.py --smelt $(BUILD)/smelt \
	    --folder "$(BENCH_FOLDER)" --runs $(RUNS) --flags="$(FLAGS)" --engine $(ENGINE) $(ONLY)

lint:
	scripts/install-packages build lint
	$(MAKE) --keep-going lint-format lint-scripts $(TIDY_STAMPS)

lint-format:
	clang-format --dry-run --Werror $(FORMATTED)

lint-scripts:
	scripts/check-folder-order
	shellcheck scripts/* .ci/run packaging/smelt.bash
	flake8 --max-line-length=100 tests bench
	mypy --strict --no-error-summary --cache-dir=$(BUILD)/mypy tests/run.py tests/driver
	mypy --strict --no-error-summary --cache-dir=$(BUILD)/mypy bench
	mypy --strict --no-error-summary --cache-dir=$(BUILD)/mypy tests/random/*.py
	mypy --strict --no-error-summary --cache-dir=$(BUILD)/mypy tests/fuzz/run.py

$(BUILD)/tidy/%.passed: %.c $(HEADERS) .clang-tidy
	mkdir -p $(@D)
	clang-tidy --quiet $< -- $(LANGUAGE_FLAGS) >$@ 2>&1 || { cat $@; false; }

format:
	clang-format -i $(FORMATTED)

clean:
	rm -rf $(BUILD) smelt_*.deb
