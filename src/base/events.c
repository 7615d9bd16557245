#include "base/events.h"

#include "base/memory.h"

bool gw_events_init(gw_event_list *list, const gw_allocator *allocator, uint32_t capacity)
{
    gw_event *events = gw_allocate(allocator, (size_t)capacity + 1, sizeof(gw_event));
    *list = (gw_event_list){.events = events, .capacity = capacity};
    return events != NULL;
}

void gw_events_free(gw_event_list *list, const gw_allocator *allocator)
{
    gw_release(allocator, list->events);
    *list = (gw_event_list){0};
}

void gw_events_begin(gw_event_list *list, uint32_t tick)
{
    list->count = 0;
    list->tick = tick;
}

void gw_events_push(gw_event_list *list, const gw_event *event)
{
    gw_event stamped = *event;
    stamped.tick = list->tick;
    if (list->listener) {
        list->listener(list->context, &stamped);
    }
    if (list->count < list->capacity) {
        list->events[list->count++] = stamped;
        return;
    }
    gw_event *overflow = &list->events[list->capacity];
    if (list->count == list->capacity) {
        *overflow =
            (gw_event){.type = GW_EVENT_FULL, .tick = list->tick, .index = GW_CAPACITY_EVENTS};
        list->count++;
    }
    overflow->subject++;
}

const gw_event *gw_events_view(const gw_event_list *list, uint32_t *count)
{
    if (count) {
        *count = list ? list->count : 0;
    }
    return list ? list->events : NULL;
}
