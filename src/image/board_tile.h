/* Tiles of a countryside board game, drawn with cairo from what lies on their four sides. */
#pragma once

#include "image/image.h"

enum board_ground { BOARD_FIELD, BOARD_ROAD, BOARD_RIVER, BOARD_CITY };
enum board_emblem { BOARD_NO_EMBLEM, BOARD_MONASTERY, BOARD_PENNANT };

struct board_tile {
    enum board_ground ground[4]; /* north, east, south, west */
    int piece[4];                /* sides with the same ground and number are joined */
    enum board_emblem emblem;
    uint64_t seed; /* scatters the trees and houses */
};

/* Reads "field" or "grass", "road", "river" or "city". */
bool board_ground_named(const char *name, enum board_ground *ground);

struct image *board_tile_draw(struct arena *arena, const struct board_tile *tile, int size);
