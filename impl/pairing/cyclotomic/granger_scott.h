#ifndef PB_GRANGER_SCOTT_H
#define PB_GRANGER_SCOTT_H

#include "pairbench.h"

/* The coefficients of w, w^2, w^4 and w^5 in a^2, which depend only on the same ones of a.
 * It neither reads nor writes the other two. */
void pb_compressed_sqr(pb_fk *r, const pb_fk *a);

#endif
