/* ray-tracer.scm by hand: vectors, rays and hits are passed by value, and the scene is a list. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "arena.h"
#include "vec.h"

typedef struct {
  Vec origin, direction;
} Ray;

typedef struct Shape {
  enum { SPHERE, GROUND } kind;
  Vec centre, colour;
  double radius, shine, height;
  struct Shape *next;
} Shape;

typedef struct Light {
  Vec position, colour;
  struct Light *next;
} Light;

typedef struct {
  Shape *shape;
  double distance;
} Hit;

typedef struct {
  Vec normal, colour;
  double shine;
} Surface;

static const double epsilon = 1e-6;
static Shape *scene;
static Light *lights;

static Vec unit(Vec a) { return scale(1 / sqrt(dot(a, a)), a); }

/* The distance is negative if the ray misses. */
static double distance_to(Shape *shape, Ray ray) {
  if (shape->kind == GROUND)
    return ray.direction.y < 0 ? (shape->height - ray.origin.y) / ray.direction.y : -1;
  Vec offset = subtract(shape->centre, ray.origin);
  double along = dot(offset, ray.direction);
  double discriminant = shape->radius * shape->radius - (dot(offset, offset) - along * along);
  return discriminant > 0 ? along - sqrt(discriminant) : -1;
}

static Hit nearest_hit(Ray ray) {
  Hit best = {NULL, 0};
  for (Shape *shape = scene; shape; shape = shape->next) {
    double distance = distance_to(shape, ray);
    if (distance > epsilon && (!best.shape || distance < best.distance))
      best = (Hit){shape, distance};
  }
  return best;
}

static Surface surface_at(Shape *shape, Vec point) {
  if (shape->kind == SPHERE)
    return (Surface){unit(subtract(point, shape->centre)), shape->colour, shape->shine};
  if ((long)(floor(point.x) + floor(point.z)) % 2 == 0)
    return (Surface){{0, 1, 0}, {0.9, 0.9, 0.9}, 0.2};
  return (Surface){{0, 1, 0}, {0.1, 0.1, 0.2}, 0.4};
}

static Vec illumination(Vec point, Vec normal) {
  Vec sum = {0.1, 0.1, 0.1};
  for (Light *light = lights; light; light = light->next) {
    Vec toward = unit(subtract(light->position, point));
    double strength = dot(toward, normal);
    if (strength > 0 && !nearest_hit((Ray){point, toward}).shape)
      sum = add(sum, scale(strength, light->colour));
  }
  return sum;
}

static Vec trace(Ray ray, int bounces) {
  Hit hit = nearest_hit(ray);
  if (!hit.shape) return scale(1 - fabs(ray.direction.y), (Vec){0.5, 0.7, 1.0});
  Vec point = add(ray.origin, scale(hit.distance, ray.direction));
  Surface surface = surface_at(hit.shape, point);
  Vec matte = multiply(surface.colour, illumination(point, surface.normal));
  if (bounces == 0) return matte;
  Vec mirrored =
      subtract(ray.direction, scale(2 * dot(ray.direction, surface.normal), surface.normal));
  return add(scale(1 - surface.shine, matte),
             scale(surface.shine, trace((Ray){point, mirrored}, bounces - 1)));
}

static void make_scene(Arena *arena) {
  for (int i = 6; i >= 0; i--)
    scene = NEW(arena, Shape, SPHERE, .centre = {1.3 * (i - 3), 0.25 * (i % 3), 5.0 + i * 5 % 4},
                .colour = {i / 7.0, 0.5, 1 - i / 7.0}, .radius = 0.5 + 0.06 * i,
                .shine = 0.1 * (i + 1), .next = scene);
  scene = NEW(arena, Shape, GROUND, .height = -1, .next = scene);
  lights = NEW(arena, Light, {5, 5, 2}, {0.3, 0.4, 0.5}, NULL);
  lights = NEW(arena, Light, {-6, 8, 0}, {0.7, 0.6, 0.5}, lights);
}

static unsigned char byte_of(double level) { return lrint(255 * (level < 1 ? level : 1)); }

int main(int argc, char **argv) {
  Arena arena = make_arena();
  make_scene(&arena);
  long size = atol(argv[1]), checksum = 0;
  unsigned char *image = allocate(&arena, 3 * size * size);
  for (long row = 0; row < size; row++)
    for (long column = 0; column < size; column++) {
      Vec direction = {(column + 0.5) / size - 0.5, 0.5 - (row + 0.25) / size, 0.8};
      Vec colour = trace((Ray){{0, 0.5, 0}, unit(direction)}, 4);
      unsigned char *pixel = image + 3 * (column + row * size);
      pixel[0] = byte_of(colour.x), pixel[1] = byte_of(colour.y), pixel[2] = byte_of(colour.z);
    }
  for (long i = 0; i < 3 * size * size; i++) checksum = (checksum * 257 + image[i]) % 1000000007;
  printf("%ld\n", checksum);
}
