/* Islands are what one can walk across, and links join them. Reach is a search of that graph. */
#include "reach/reach.h"

#include "level/levels.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ARC_LINES = 12,
    MARK_LINES = 3,
    LISTED_ISLANDS = 8
};

static const struct {
    const char *name, *color_name;
    uint32_t color;
} grades[REACH_GRADES + 1] = {{"on foot", "green", 0x2FB868},
                              {"with single jumps", "blue", 0x3C8CF0},
                              {"with double jumps", "yellow", 0xF5C431},
                              {"not at all", "grey", 0x77777F},
                              {"in but not out", "red", 0xE8402E}};

struct jump {
    gw_link link;
    uint32_t from, to; /* Islands. */
    uint32_t grade;
};

struct survey {
    gw_navmesh *navmesh;
    gw_space *space;
    gw_jump_system *system;
    gw_character_params body;
    gw_stage_params stages[2];
    struct jump *jumps;
    uint32_t jump_count;
    gw_nav_triangle *triangles;
    uint32_t *entered_by; /* By island: the jump that first reaches it, plus one. */
};

static const struct scene_thing *first_character(const struct scene *scene)
{
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        if (scene->things[i].kind == SCENE_CHARACTER) {
            return &scene->things[i];
        }
    }
    return NULL;
}

/* The library knows the usual rows, so they are read from a character that is made for that. */
static gw_result read_body(const struct scene_thing *given, struct survey *survey, gw_error *error)
{
    survey->body = (gw_character_params)GW_CHARACTER_PARAMS_DEFAULT;
    survey->body.own_controller = 1;
    gw_character_id id;
    gw_result result = gw_character_add(survey->system, &survey->body, (gw_vec3){0, 0, 0},
                                        (gw_vec3){0, 0, 1}, &id, error);
    for (uint32_t i = 0; i < 2 && result == GW_OK; i++) {
        survey->stages[i].size = sizeof survey->stages[i];
        result = gw_character_get_stage(survey->system, id, i + 1, &survey->stages[i], error);
        if (given && i < given->stage_count) {
            scene_params_apply(&given->stages[i], gw_stage_params_table(), &survey->stages[i]);
        }
    }
    if (given) {
        survey->body.stage_count = given->stages ? given->stage_count : survey->body.stage_count;
        scene_params_apply(&given->params, gw_character_params_table(), &survey->body);
    }
    return result;
}

static uint32_t island_at(const struct survey *survey, gw_vec3 point, float reach, gw_vec3 *nearest)
{
    gw_nav_point found = {.island = GW_NO_INDEX};
    gw_navmesh_nearest(survey->navmesh, point, reach, GW_ALL_AREAS, &found, NULL);
    *nearest = found.position;
    return found.island;
}

/* Adds the links of a body that has no more than so many stages. */
static bool find_jumps(struct survey *survey, uint32_t stage_count, struct problem *problem)
{
    gw_character_params body = survey->body;
    if (body.stage_count < stage_count) {
        return true;
    }
    body.stage_count = stage_count;
    const gw_stage_params *rows = survey->stages;
    uint32_t count;
    gw_error error;
    if (gw_jump_find_links(survey->system, &body, rows, rows + 1, NULL, NULL, 0, &count, &error) !=
        GW_OK) {
        return problem_set(problem, "%s", error.message);
    }
    struct jump *jumps = realloc(survey->jumps, (survey->jump_count + count + 1) * sizeof *jumps);
    survey->jumps = jumps ? jumps : survey->jumps;
    gw_link *links = calloc(count + 1, sizeof *links);
    bool found = jumps && links &&
                 gw_jump_find_links(survey->system, &body, rows, rows + 1, NULL, links, count,
                                    &count, NULL) == GW_OK;
    for (uint32_t i = 0; found && i < count; i++) {
        gw_vec3 nearest;
        jumps[survey->jump_count++] =
            (struct jump){links[i], island_at(survey, links[i].from, INFINITY, &nearest),
                          island_at(survey, links[i].to, INFINITY, &nearest), links[i].stage_count};
    }
    free(links);
    return found || problem_set(problem, "out of memory");
}

static bool list_islands(struct survey *survey, struct reach *reach)
{
    gw_navmesh_info info;
    gw_navmesh_get_info(survey->navmesh, &info, NULL);
    reach->island_count = info.island_count;
    reach->islands = calloc(info.island_count + 1, sizeof *reach->islands);
    reach->triangles = calloc(info.triangle_count + 1, sizeof *reach->triangles);
    reach->lines =
        calloc((size_t)info.island_count * 2 * ARC_LINES + MARK_LINES, sizeof *reach->lines);
    survey->triangles = calloc(info.triangle_count + 1, sizeof *survey->triangles);
    survey->entered_by = calloc(info.island_count + 1, sizeof *survey->entered_by);
    if (!reach->islands || !reach->triangles || !reach->lines || !survey->triangles ||
        !survey->entered_by) {
        return false;
    }
    uint32_t count;
    gw_navmesh_get_triangles(survey->navmesh, survey->triangles, info.triangle_count, &count, NULL);
    for (const gw_nav_triangle *t = survey->triangles; t < survey->triangles + count; t++) {
        if (t->island != GW_NO_INDEX) {
            struct reach_island *island = &reach->islands[t->island];
            *island = (struct reach_island){REACH_NEVER,
                                            true,
                                            0,
                                            {(t->a.x + t->b.x + t->c.x) / 3,
                                             (t->a.y + t->b.y + t->c.y) / 3,
                                             (t->a.z + t->b.z + t->c.z) / 3}};
            gw_navmesh_get_island_area(survey->navmesh, t->island, &island->area, NULL);
            survey->triangles[reach->triangle_count++] = *t;
        }
    }
    return true;
}

static void classify(struct survey *survey, struct reach *reach, uint32_t home)
{
    struct reach_island *islands = reach->islands;
    islands[home].grade = REACH_ON_FOOT;
    islands[home].is_trap = false;
    for (uint32_t grade = REACH_SINGLE_JUMPS; grade <= REACH_DOUBLE_JUMPS;) {
        bool has_grown = false;
        for (uint32_t i = 0; i < survey->jump_count; i++) {
            const struct jump *jump = &survey->jumps[i];
            if (jump->grade <= grade && islands[jump->from].grade <= grade &&
                islands[jump->to].grade > grade) {
                islands[jump->to].grade = grade;
                survey->entered_by[jump->to] = i + 1;
                has_grown = true;
            }
            if (islands[jump->from].is_trap && !islands[jump->to].is_trap) {
                islands[jump->from].is_trap = false;
                has_grown = true;
            }
        }
        grade += !has_grown;
    }
    for (uint32_t i = 0; i < reach->island_count; i++) {
        islands[i].is_trap &= islands[i].grade != REACH_NEVER;
    }
}

static uint32_t color_of(const struct reach_island *island)
{
    return grades[island->is_trap ? REACH_GRADES : island->grade].color;
}

static void draw_arc(struct reach *reach, const gw_arc *arc, uint32_t color)
{
    gw_vec3 from = arc->from;
    for (uint32_t i = 1; arc->duration > 0 && i <= ARC_LINES; i++) {
        gw_vec3 to = from;
        gw_arc_get_position(arc, arc->duration * (float)i / ARC_LINES, &to, NULL);
        reach->lines[reach->line_count++] = (gw_debug_line){from, to, color};
        from = to;
    }
}

static void draw(const struct survey *survey, struct reach *reach)
{
    for (uint32_t i = 0; i < reach->triangle_count; i++) {
        const gw_nav_triangle *t = &survey->triangles[i];
        reach->triangles[i] =
            (struct reach_triangle){{t->a, t->b, t->c}, color_of(&reach->islands[t->island])};
    }
    for (uint32_t i = 0; i < reach->island_count; i++) {
        if (survey->entered_by[i]) {
            const gw_link *link = &survey->jumps[survey->entered_by[i] - 1].link;
            draw_arc(reach, &link->first, color_of(&reach->islands[i]));
            draw_arc(reach, &link->second, color_of(&reach->islands[i]));
        }
    }
    gw_vec3 at = reach->start;
    float size = survey->body.height;
    const gw_vec3 ends[MARK_LINES] = {{at.x, at.y + 2 * size, at.z},
                                      {at.x - size / 3, at.y + size / 2, at.z},
                                      {at.x + size / 3, at.y + size / 2, at.z}};
    for (uint32_t i = 0; i < MARK_LINES; i++) {
        reach->lines[reach->line_count++] = (gw_debug_line){at, ends[i], 0xFFFFFF};
    }
}

static bool find_home(const struct survey *survey, const gw_vec3 *from, struct reach *reach,
                      uint32_t *home, struct problem *problem)
{
    *home = 0;
    for (uint32_t i = 0; i < reach->island_count; i++) {
        *home = reach->islands[i].area > reach->islands[*home].area ? i : *home;
    }
    reach->start = reach->islands[*home].point;
    if (!from) {
        return reach->island_count ||
               problem_set(problem, "the level has no floor with room for a character");
    }
    *home = island_at(survey, *from, survey->body.snap_distance, &reach->start);
    return *home != GW_NO_INDEX ||
           problem_set(problem, "the start (%g, %g, %g) has no walkable ground within %g m",
                       from->x, from->y, from->z, survey->body.snap_distance);
}

static bool run_survey(const struct scene *scene, const gw_level *level, const gw_vec3 *from,
                       struct survey *survey, struct reach *reach, struct problem *problem)
{
    const struct scene_thing *character = first_character(scene);
    gw_error error;
    if (gw_space_create(level, NULL, NULL, &survey->space, &error) ||
        gw_jump_system_create(survey->space, survey->navmesh, &survey->system, &error) ||
        read_body(character, survey, &error)) {
        return problem_set(problem, "%s", error.message);
    }
    if (!list_islands(survey, reach)) {
        return problem_set(problem, "out of memory");
    }
    uint32_t home;
    if (!find_home(survey, from || !character ? from : &character->position, reach, &home,
                   problem) ||
        !find_jumps(survey, 1, problem) || !find_jumps(survey, 2, problem)) {
        return false;
    }
    classify(survey, reach, home);
    draw(survey, reach);
    return true;
}

bool reach_survey(const struct scene *scene, const gw_model *model, const gw_level *level,
                  const gw_vec3 *from, struct reach *reach, struct problem *problem)
{
    *reach = (struct reach){0};
    struct survey survey = {.navmesh = level_navmesh(scene, model, level, problem)};
    bool surveyed = survey.navmesh && run_survey(scene, level, from, &survey, reach, problem);
    gw_jump_system_destroy(survey.system);
    gw_space_destroy(survey.space);
    gw_navmesh_destroy(survey.navmesh);
    free(survey.jumps);
    free(survey.triangles);
    free(survey.entered_by);
    if (!surveyed) {
        reach_free(reach);
    }
    return surveyed;
}

void reach_free(struct reach *reach)
{
    free(reach->islands);
    free(reach->triangles);
    free(reach->lines);
    *reach = (struct reach){0};
}

/* REACH_GRADES stands for the traps, which are in another grade too. */
static bool has_grade(const struct reach_island *island, uint32_t grade)
{
    return grade == REACH_GRADES ? island->is_trap : island->grade == grade;
}

/* Lists the largest few, each time taking the next in order of area and then of index. */
static void print_largest(const struct reach *reach, uint32_t grade)
{
    const struct reach_island *last = NULL;
    for (uint32_t listed = 0; listed < LISTED_ISLANDS; listed++) {
        const struct reach_island *next = NULL;
        for (const struct reach_island *at = reach->islands;
             at < reach->islands + reach->island_count; at++) {
            bool is_later = !last || at->area < last->area || (at->area == last->area && at > last);
            next = has_grade(at, grade) && is_later && (!next || at->area > next->area) ? at : next;
        }
        if (!next) {
            return;
        }
        printf("    %.1f m^2 at (%.1f, %.1f, %.1f)\n", next->area, next->point.x, next->point.y,
               next->point.z);
        last = next;
    }
}

void reach_print(const struct reach *reach)
{
    printf("reach from (%.2f, %.2f, %.2f):\n", reach->start.x, reach->start.y, reach->start.z);
    for (uint32_t grade = 0; grade <= REACH_GRADES; grade++) {
        double area = 0;
        double whole = 0;
        uint32_t count = 0;
        for (uint32_t i = 0; i < reach->island_count; i++) {
            whole += reach->islands[i].area;
            area += has_grade(&reach->islands[i], grade) ? reach->islands[i].area : 0;
            count += has_grade(&reach->islands[i], grade);
        }
        printf("  %s: %.1f m^2, %.1f%%, %u island%s (%s)\n", grades[grade].name, area,
               100 * area / whole, count, count == 1 ? "" : "s", grades[grade].color_name);
        if (grade >= REACH_NEVER) {
            print_largest(reach, grade);
        }
    }
}
