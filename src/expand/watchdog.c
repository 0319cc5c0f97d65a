// A timer counts the ticks that fall inside transformers. The first tick that falls outside stops
// it, so that a macro's use takes no system call, and the program is left alone once it runs.
#include "expand/watchdog.h"

#include "runtime/control/interrupt.h"
#include "runtime/control/unwind.h"
#include "runtime/observer.h"

#include <time.h>

enum { TICKS_PER_SECOND = 20, NANOSECONDS_PER_TICK = 1000000000 / TICKS_PER_SECOND };

static timer_t timer;
static volatile sig_atomic_t ticks, is_ticking;

bool has_time_run_out(void) { return ticks > TRANSFORMER_SECONDS_MAX * TICKS_PER_SECOND; }

void renew_time(void) {
  if (!smelt_running_transformers) ticks = 0;
}

static void set_ticking(bool ticks_from_now) {
  struct timespec period = {.tv_nsec = ticks_from_now ? NANOSECONDS_PER_TICK : 0};
  is_ticking = ticks_from_now;
  timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL);
}

static void tick(int number __attribute__((unused))) {
  if (!smelt_running_transformers) {
    set_ticking(false);
    return;
  }
  ticks++;
  if (has_time_run_out()) smelt_interrupt();
}

static bool has_timer(void) {
  static bool is_made;
  if (is_made) return true;
  sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
  struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGVTALRM};
  is_made = timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) == 0;
  return is_made;
}

value run_under_watchdog(value procedure, size_t count, const value *arguments) {
  smelt_running_transformers++;
  if (!is_ticking && has_timer()) set_ticking(true);
  value result = smelt_run(procedure, count, arguments);
  smelt_running_transformers--;
  if (has_time_run_out() && !smelt_running_transformers) smelt_take_interrupt();
  return result;
}
