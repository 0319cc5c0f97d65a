/* graph-search.scm by hand: lists of edges, a queue of two lists, and a heap of pointers to pairs.
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "arena.h"

enum { SIDE = 300, SIZE = SIDE * SIDE, UNSEEN = -1 };

typedef struct Edge {
  long target, cost;
  struct Edge *next;
} Edge;

typedef struct Nodes {
  long node;
  struct Nodes *next;
} Nodes;

typedef struct {
  long distance, node;
} Item;

typedef struct {
  Item **items;
  long size, capacity;
  bool (*before)(Item *, Item *);
} Queue;

/* What a search allocates is in `scratch`, which is released after it. */
static Arena arena, scratch;

static Edge **make_road_map(void) {
  static const long steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  Edge **graph = calloc(SIZE, sizeof *graph);
  for (long node = 0, seed = 20011; node < SIZE; node++)
    for (int way = 0; way < 4; way++) {
      long x = node % SIDE + steps[way][0], y = node / SIDE + steps[way][1];
      seed = seed * 48271 % 2147483647;
      if (0 <= x && x < SIDE && 0 <= y && y < SIDE && seed % 5 > 0)
        graph[node] = NEW(&arena, Edge, x + y * SIDE, 1 + seed % 97, graph[node]);
    }
  return graph;
}

static long *all_unseen(void) {
  long *marks = allocate(&scratch, SIZE * sizeof *marks);
  for (long node = 0; node < SIZE; node++) marks[node] = UNSEEN;
  return marks;
}

static Nodes *reverse(Nodes *nodes) {
  Nodes *reversed = NULL;
  for (; nodes; nodes = nodes->next) reversed = NEW(&scratch, Nodes, nodes->node, reversed);
  return reversed;
}

static long *breadth_first(Edge **graph, long start) {
  long *hops = all_unseen();
  hops[start] = 0;
  for (Nodes *front = NEW(&scratch, Nodes, start, NULL); front;) {
    Nodes *back = NULL;
    for (; front; front = front->next)
      for (Edge *edge = graph[front->node]; edge; edge = edge->next) {
        if (hops[edge->target] != UNSEEN) continue;
        hops[edge->target] = hops[front->node] + 1;
        back = NEW(&scratch, Nodes, edge->target, back);
      }
    front = reverse(back);
  }
  return hops;
}

static void enqueue(Queue *queue, Item *item) {
  if (queue->size == queue->capacity) {
    queue->capacity *= 2;
    queue->items = realloc(queue->items, queue->capacity * sizeof(Item *));
  }
  long i = queue->size++;
  for (; i > 0 && queue->before(item, queue->items[(i - 1) / 2]); i = (i - 1) / 2)
    queue->items[i] = queue->items[(i - 1) / 2];
  queue->items[i] = item;
}

static Item *dequeue(Queue *queue) {
  long size = --queue->size, i = 0;
  Item **items = queue->items, *best = items[0], *item = items[size];
  for (;;) {
    long left = 2 * i + 1, right = left + 1;
    long child = right < size && queue->before(items[right], items[left]) ? right : left;
    if (child >= size || !queue->before(items[child], item)) break;
    items[i] = items[child];
    i = child;
  }
  items[i] = item;
  return best;
}

static bool is_nearer(Item *a, Item *b) { return a->distance < b->distance; }

static long *shortest_paths(Edge **graph, long start) {
  long *distances = all_unseen();
  Queue queue = {malloc(4 * sizeof(Item *)), 0, 4, is_nearer};
  enqueue(&queue, NEW(&scratch, Item, 0, start));
  while (queue.size > 0) {
    Item *nearest = dequeue(&queue);
    if (distances[nearest->node] != UNSEEN) continue;
    distances[nearest->node] = nearest->distance;
    for (Edge *edge = graph[nearest->node]; edge; edge = edge->next)
      if (distances[edge->target] == UNSEEN)
        enqueue(&queue, NEW(&scratch, Item, nearest->distance + edge->cost, edge->target));
  }
  free(queue.items);
  return distances;
}

typedef struct {
  Edge **graph;
  long *order, visited, components;
  Nodes *stack;
} Search;

static long visit(Search *search, long node) {
  long number = search->visited++, low = number;
  search->order[node] = number;
  search->stack = NEW(&scratch, Nodes, node, search->stack);
  for (Edge *edge = search->graph[node]; edge; edge = edge->next) {
    long reached = search->order[edge->target];
    if (reached == UNSEEN) reached = visit(search, edge->target);
    if (reached < low) low = reached;
  }
  if (low == number) {
    search->components++;
    for (long top = UNSEEN; top != node; search->stack = search->stack->next) {
      top = search->stack->node;
      search->order[top] = SIZE;
    }
  }
  return low;
}

static long count_components(Edge **graph) {
  Search search = {graph, all_unseen(), 0, 0, NULL};
  for (long node = 0; node < SIZE; node++)
    if (search.order[node] == UNSEEN) visit(&search, node);
  release_all(&scratch);
  return search.components;
}

static long total(long *distances) {
  long sum = 0;
  for (long node = 0; node < SIZE; node++)
    if (distances[node] != UNSEEN) sum += distances[node];
  release_all(&scratch);
  return sum;
}

int main(int argc, char **argv) {
  arena = make_arena(), scratch = make_arena();
  Edge **roads = make_road_map();
  for (long trip = atol(argv[1]); trip > 0; trip--) {
    long start = trip * 7477 % SIZE;
    long hops = total(breadth_first(roads, start));
    long distance = total(shortest_paths(roads, start));
    printf("(%ld %ld %ld %ld)\n", start, hops, distance, count_components(roads));
  }
}
