/* Affine lines as they come: 7-sparse for k = 12 and 16, 11-sparse for k = 18
 * (khandaker2017 Eqs. 8a and 9a).
 *
 * @variant miller_loop:sparse
 * twists: [4, 6]
 */
#include "pairing/miller/affine.h"

typedef struct {
    pb_affine_walk walk;
    pb_g1_affine p;
} sparse;

static void absorb(pb_fk *f, const sparse *s, pb_affine_line *line) {
    pb_fq_mul_fp(&line->slope, &line->slope, &s->p.x);
    pb_affine_line_mul(f, line, &s->p.y);
}

static void twice(pb_fk *f, void *state) {
    pb_affine_line line;
    pb_affine_double(&line, state);
    absorb(f, state, &line);
}

static void add(pb_fk *f, void *state, int sign, int power) {
    pb_affine_line line;
    pb_affine_add(&line, state, sign, power);
    absorb(f, state, &line);
}

void pb_miller_loop_sparse(pb_fk *f, const pb_g1_affine *p, const pb_g2_affine *q) {
    static const pb_miller_method method = {pb_affine_restart, twice, add, NULL};
    if (p->infinity || q->infinity) {
        *f = pb_fk_one;
        return;
    }
    sparse s = {{.q = *q, .a = pb_g2_a}, *p};
    pb_miller_run(f, &method, &s);
}
