#include "runtime/observer.h"

volatile sig_atomic_t smelt_running_transformers;
void (*smelt_input_observer)(const char *path);
