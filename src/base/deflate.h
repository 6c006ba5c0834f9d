/* Compression that is several times quicker than zlib's, and a little less tight. */
#pragma once

#include "base/text.h"

/* Adds `plain`, of less than 2 GB, as a zlib stream, which is what HDF5 and PNG hold. */
void deflate_add(struct text *out, const struct text *plain);
