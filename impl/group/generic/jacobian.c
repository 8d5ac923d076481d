/* The group law in Jacobian coordinates (Cohen, Miyaji and Ono, Asiacrypt 1998).
 *
 * @variant G_add, G_double
 * coordinates: jacobian
 */
#include "group/generic/generic.h"

void G(set_infinity)(point *r) {
    *r = (point){F(one), F(one), F(zero)};
}

void G(from_affine)(point *r, const affine *p) {
    if (p->infinity)
        G(set_infinity)(r);
    else
        *r = (point){p->x, p->y, F(one)};
}

/* Montgomery's trick: one inversion for all. Meanwhile r[i].x holds the product of the z before. */
void G(to_affine)(affine *r, const point *p, int count) {
    element product = F(one), inverse, square;
    for (int i = 0; i < count; i++) {
        r[i] = (affine){.x = product, .infinity = F(is_zero)(&p[i].z)};
        if (!r[i].infinity)
            F(mul)(&product, &product, &p[i].z);
    }
    F(inv)(&product, &product);
    for (int i = count; i--;) {
        if (r[i].infinity)
            continue;
        F(mul)(&inverse, &product, &r[i].x);
        F(mul)(&product, &product, &p[i].z);
        F(sqr)(&square, &inverse);
        F(mul)(&r[i].x, &p[i].x, &square);
        F(mul)(&square, &square, &inverse);
        F(mul)(&r[i].y, &p[i].y, &square);
    }
}

/* r = a - times b, for times 1 or 2. PB_WIDE_BOUND has no room for such a sum in fk itself. */
static void reduce_difference(element *r, wide *a, const wide *b, int times) {
    if (sizeof(element) == sizeof(pb_fk)) {
        element t;
        F(reduce)(r, a);
        F(reduce)(&t, b);
        while (times--)
            F(sub)(r, r, &t);
        return;
    }
    if (times == 2)
        F(wide_sub2)(a, a, b, b);
    else
        F(wide_sub)(a, a, b);
    F(reduce)(r, a);
}

/* With m = 3 x^2 + a z^4 and s = 4 x y^2: (m^2 - 2 s, m (s - x') - 8 y^4, 2 y z). */
void G(double)(point *r, const point *p) {
    if (F(is_zero)(&p->z)) {
        *r = *p;
        return;
    }
    COUNT(double);
    element m, s, t, twice_y2;
    wide y, y4;
    F(sqr)(&t, &p->x);
    F(double)(&m, &t);
    F(add)(&m, &m, &t);
    if (!PB_A_IS_ZERO) {
        F(sqr)(&t, &p->z);
        F(sqr)(&t, &t);
        G(mul_a)(&t, &t);
        F(add)(&m, &m, &t);
    }
    F(double)(&t, &p->y);
    F(mul)(&r->z, &t, &p->z);
    F(sqr)(&twice_y2, &p->y);
    F(double)(&twice_y2, &twice_y2);
    F(double)(&t, &twice_y2);
    F(mul)(&s, &t, &p->x);
    F(sqr)(&r->x, &m);
    F(sub)(&r->x, &r->x, &s);
    F(sub)(&r->x, &r->x, &s);
    F(sub)(&s, &s, &r->x);
    F(mul_wide)(&y, &m, &s);
    F(sqr_wide)(&y4, &twice_y2);
    reduce_difference(&r->y, &y, &y4, 2);
}

/* The sum of p, which is (u, s, z), and the point (u + run, s + rise, z). */
static void add_on_common_z(point *r, const point *p, const element *u, const element *s,
                            const element *z, const element *run, const element *rise) {
    if (F(is_zero)(run)) {
        if (F(is_zero)(rise))
            G(double)(r, p);
        else
            G(set_infinity)(r);
        return;
    }
    COUNT(add);
    element square, cube, v;
    wide y, t;
    F(sqr)(&square, run);
    F(mul)(&cube, &square, run);
    F(mul)(&v, &square, u);
    F(mul_wide)(&t, &cube, s);
    F(mul)(&r->z, z, run);
    F(sqr)(&r->x, rise);
    F(sub)(&r->x, &r->x, &cube);
    F(sub)(&r->x, &r->x, &v);
    F(sub)(&r->x, &r->x, &v);
    F(sub)(&v, &v, &r->x);
    F(mul_wide)(&y, rise, &v);
    reduce_difference(&r->y, &y, &t, 1);
}

/* (u, s) = (x z^2, y z^3) */
static void scale(element *u, element *s, const element *x, const element *y, const element *z) {
    element power;
    F(sqr)(&power, z);
    F(mul)(u, x, &power);
    F(mul)(&power, &power, z);
    F(mul)(s, y, &power);
}

void G(add)(point *r, const point *p, const point *q) {
    if (F(is_zero)(&p->z) || F(is_zero)(&q->z)) {
        *r = F(is_zero)(&p->z) ? *q : *p;
        return;
    }
    element u, s, z, run, rise;
    scale(&u, &s, &p->x, &p->y, &q->z);
    scale(&run, &rise, &q->x, &q->y, &p->z);
    F(sub)(&run, &run, &u);
    F(sub)(&rise, &rise, &s);
    F(mul)(&z, &p->z, &q->z);
    add_on_common_z(r, p, &u, &s, &z, &run, &rise);
}

void G(add_affine)(point *r, const point *p, const affine *q, int sign) {
    if (q->infinity) {
        *r = *p;
        return;
    }
    element run, rise = q->y;
    if (sign < 0)
        F(neg)(&rise, &rise);
    if (F(is_zero)(&p->z)) {
        *r = (point){q->x, rise, F(one)};
        return;
    }
    scale(&run, &rise, &q->x, &rise, &p->z);
    F(sub)(&run, &run, &p->x);
    F(sub)(&rise, &rise, &p->y);
    add_on_common_z(r, p, &p->x, &p->y, &p->z, &run, &rise);
}
