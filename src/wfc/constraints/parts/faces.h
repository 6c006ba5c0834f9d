/* The faces of a planar network on a square grid: the areas that its links enclose.
 *
 * Taking a link away joins the faces on its two sides. If they were one face already, the link was
 * a bridge and the network splits. A union-find over the corners of the places therefore counts
 * the network's components without a search.
 *
 * On a periodic grid a face may also meet itself by going round the map, which splits nothing the
 * first time for each of the two ways round. So each corner knows which seams, modulo 2, lie
 * between it and its root. */
#pragma once

#include "wfc/constraints/parts/network.h"

struct faces {
    struct tile_network *network;
    uint32_t components; /* of the network */

    /* A corner is written as its number x 4, plus a bit for each seam that is crossed to it. */
    uint32_t (*corners)[WFC_SIDES]; /* by place: the one that ends each side, going clockwise */
    uint32_t *parents, *sizes;      /* by number */
    uint32_t ways_round;            /* a bit for each set of seams that a closed path can cross */

    struct worklist *touched; /* may be NULL; gets the places whose links may have become bridges */
    uint32_t *next;           /* with `touched`, by number: each face's corners form a ring */
};

/* NULL if the network is not planar. */
struct faces *faces_new(struct tile_network *network, struct worklist *touched,
                        struct arena *arena);

/* Makes the network complete. `faces` may be NULL. */
void faces_start(struct faces *faces, struct tile_network *network);

/* Records a place's possible pieces in the network. `faces` may be NULL. */
void faces_record(struct faces *faces, struct tile_network *network, uint32_t place, joins pieces);

/* The sides of a place on which a link would be a bridge. */
unsigned faces_bridges(const struct faces *faces, uint32_t place);
