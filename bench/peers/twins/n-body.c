/* n-body.scm by hand: a list of bodies, each with its vectors inside it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "arena.h"
#include "vec.h"

typedef struct Body {
  Vec position, velocity;
  double mass;
  struct Body *next;
} Body;

static const double solar_mass = 4 * (M_PI * M_PI);
static Arena arena;

static double norm(Vec a) { return sqrt(dot(a, a)); }

static Body *planet(Vec position, Vec daily_velocity, double share_of_sun, Body *next) {
  return NEW(&arena, Body, position, scale(365.24, daily_velocity), share_of_sun * solar_mass,
             next);
}

static Body *solar_system(void) {
  Body *planets = planet((Vec){15.37970, -25.91931, 0.179259}, (Vec){0.002681, 0.001628, -0.000095},
                         5.151e-5, NULL);
  planets = planet((Vec){12.89437, -15.11115, -0.223308}, (Vec){0.002965, 0.002378, -0.000030},
                   4.366e-5, planets);
  planets = planet((Vec){8.343367, 4.124799, -0.403523}, (Vec){-0.002767, 0.004999, 0.000023},
                   2.859e-4, planets);
  planets = planet((Vec){4.841431, -1.160320, -0.103622}, (Vec){0.001660, 0.007699, -0.000069},
                   9.548e-4, planets);
  Vec momentum = {0, 0, 0};
  for (Body *body = planets; body; body = body->next)
    momentum = add(momentum, scale(body->mass, body->velocity));
  return NEW(&arena, Body, {0, 0, 0}, scale(-1 / solar_mass, momentum), solar_mass, planets);
}

static void advance(Body *bodies, double time) {
  for (Body *a = bodies; a; a = a->next)
    for (Body *b = a->next; b; b = b->next) {
      Vec offset = subtract(a->position, b->position);
      double distance = norm(offset), pull = time / (distance * distance * distance);
      a->velocity = subtract(a->velocity, scale(pull * b->mass, offset));
      b->velocity = add(b->velocity, scale(pull * a->mass, offset));
    }
  for (Body *body = bodies; body; body = body->next)
    body->position = add(body->position, scale(time, body->velocity));
}

static void report(Body *bodies) {
  double energy = 0;
  for (Body *body = bodies; body; body = body->next)
    energy += 0.5 * body->mass * dot(body->velocity, body->velocity);
  for (Body *a = bodies; a; a = a->next)
    for (Body *b = a->next; b; b = b->next)
      energy -= a->mass * b->mass / norm(subtract(a->position, b->position));
  printf("%ld\n", lrint(1e12 * energy));
}

int main(int argc, char **argv) {
  arena = make_arena();
  Body *bodies = solar_system();
  report(bodies);
  for (long steps = atol(argv[1]); steps > 0; steps--) advance(bodies, 0.01);
  report(bodies);
}
