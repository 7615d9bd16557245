/* The events of one step. They are output, not state: no snapshot holds them. */
#ifndef GW_BASE_EVENTS_H
#define GW_BASE_EVENTS_H

#include <groundwork/events.h>
#include <stdbool.h>

typedef void gw_event_listener(void *context, const gw_event *event);

typedef struct gw_event_list {
    gw_event *events;
    uint32_t count;
    uint32_t capacity;
    uint32_t tick;               /* Stamped on what is pushed. */
    gw_event_listener *listener; /* Hears every event, even those that do not fit. May be NULL. */
    void *context;
} gw_event_list;

bool gw_events_init(gw_event_list *list, const gw_allocator *allocator, uint32_t capacity);
void gw_events_free(gw_event_list *list, const gw_allocator *allocator);

/* Empties the list for the step `tick`. */
void gw_events_begin(gw_event_list *list, uint32_t tick);

/* Past the capacity, one last GW_EVENT_FULL counts what was left out. */
void gw_events_push(gw_event_list *list, const gw_event *event);

/* The body of every `*_events` entry point. `list` and `count` may be NULL. */
const gw_event *gw_events_view(const gw_event_list *list, uint32_t *count);

#endif
