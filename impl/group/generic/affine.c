/* The textbook group law: one inversion for each sum.
 *
 * @variant G_add, G_double
 * coordinates: affine
 */
#include "group/generic/generic.h"

void G(set_infinity)(point *r) {
    *r = (point){.infinity = true};
}

void G(from_affine)(point *r, const affine *p) {
    *r = *p;
}

void G(to_affine)(affine *r, const point *p, int count) {
    memcpy(r, p, (size_t)count * sizeof *r);
}

/* The sum of p and a point at other_x, where the line through them has the slope rise / run. */
static void along_line(point *r, const point *p, const element *other_x, const element *rise,
                       const element *run) {
    element slope, x, y;
    F(inv)(&slope, run);
    F(mul)(&slope, &slope, rise);
    F(sqr)(&x, &slope);
    F(sub)(&x, &x, &p->x);
    F(sub)(&x, &x, other_x);
    F(sub)(&y, &p->x, &x);
    F(mul)(&y, &y, &slope);
    F(sub)(&r->y, &y, &p->y);
    r->x = x;
    r->infinity = false;
}

void G(double)(point *r, const point *p) {
    if (p->infinity || F(is_zero)(&p->y)) {
        G(set_infinity)(r);
        return;
    }
    COUNT(double);
    element rise, run;
    F(sqr)(&rise, &p->x);
    F(mul_small)(&rise, &rise, 3);
    if (!PB_A_IS_ZERO)
        F(add)(&rise, &rise, &G(a));
    F(double)(&run, &p->y);
    along_line(r, p, &p->x, &rise, &run);
}

void G(add)(point *r, const point *p, const point *q) {
    if (p->infinity || q->infinity) {
        *r = p->infinity ? *q : *p;
        return;
    }
    element rise, run;
    F(sub)(&rise, &q->y, &p->y);
    F(sub)(&run, &q->x, &p->x);
    if (!F(is_zero)(&run)) {
        COUNT(add);
        along_line(r, p, &q->x, &rise, &run);
    } else if (F(is_zero)(&rise))
        G(double)(r, p);
    else
        G(set_infinity)(r);
}

void G(add_affine)(point *r, const point *p, const affine *q, int sign) {
    affine signed_q = *q;
    if (sign < 0)
        F(neg)(&signed_q.y, &q->y);
    G(add)(r, p, &signed_q);
}
