/* Tables that turn a domain of a sample into the patterns that it allows beside it, in two rounds
 * of byte shuffles: from patterns to the faces that any of them has, and from those faces to the
 * patterns that fit them. kernel/faces.h applies them. */
#pragma once

#include "wfc/model/model.h"

/* One shuffle reaches 64 bytes, so there can be this many patterns, and faces along an axis. */
enum { FACE_TABLE_BITS = 512, FACE_LANES = 64 };

/* For each lane: a byte of a set, and the bits of that byte to look at. */
struct bit_picks {
    uint8_t bytes[FACE_LANES], bits[FACE_LANES];
};

/* The faces of an axis are numbered by how many bytes of a domain hold their patterns, most first.
 * A group of 64 faces then takes as many picks as its first. */
struct face_tables {
    struct bit_picks *to_faces;    /* by axis and group, `depths` of them */
    struct bit_picks *to_patterns; /* by side and word of a domain */
    size_t group_count;            /* on each axis */
    uint8_t depths[2][FACE_TABLE_BITS / FACE_LANES];
};

/* The face that fits this one, which is on `side`. */
static inline size_t facing(const struct wfc_overlap *overlap, size_t face, enum wfc_side side) {
    return face - overlap->first_face[side] + overlap->first_face[wfc_opposite(side)];
}

bool face_tables_fit(const struct wfc_model *model);

/* Returns the memory that the caller must free. */
void *face_tables_init(struct face_tables *tables, const struct wfc_model *model);
