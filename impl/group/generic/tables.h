/* What the multiplications with a table of points share. */
#ifndef PB_TABLES_H
#define PB_TABLES_H

#include "group/generic/generic.h"
#include "group/radix.h"

/* The point operations between table_begins and table_ends are counted a second time, as
 * g2_table_add and so on, because the papers list precomputation apart from the loop. */
#define COUNT_SO_FAR(name) (*pb_counter(PB_TEXT(PB_JOIN(PB_GROUP, name))))

static inline void table_begins(void) {
    PB_COUNT_BY(PB_JOIN(PB_GROUP, table_add), -COUNT_SO_FAR(add));
    PB_COUNT_BY(PB_JOIN(PB_GROUP, table_double), -COUNT_SO_FAR(double));
}

static inline void table_ends(void) {
    PB_COUNT_BY(PB_JOIN(PB_GROUP, table_add), COUNT_SO_FAR(add));
    PB_COUNT_BY(PB_JOIN(PB_GROUP, table_double), COUNT_SO_FAR(double));
}

/* A number that is a p^i + b p^j modulo r, with small a and b. */
typedef struct {
    int factor, power;
} pb_relation[2];

/* r = sign (a p^i + b p^j) q, by two Frobenius maps and two binary multiplications. */
void G(mul_relation)(affine *r, const affine *q, const pb_relation relation, int sign);

/* r = sum(k[i] p[i]), with one doubling for each place (Straus, 1964). The points go, `each` at a
 * time, into tables of all their sums, and each table costs at most one addition for each place. */
void G(mul_straus)(point *r, const affine *p, const pb_scalar *k, int tables, int each);

#endif
