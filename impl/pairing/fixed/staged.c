#include "pairing/fixed/staged.h"
#include "bench/driver.h"

/* A size that overflows must not come out small. */
static void *allocate_each(const pb_pairs *pairs, size_t bytes) {
    const size_t count = (size_t)pairs->count;
    return pb_allocate(count > SIZE_MAX / bytes ? SIZE_MAX : count * bytes);
}

void pb_fixed_start_many(pb_fixed_job *job, const pb_fixed_form *form, int merge,
                         const pb_pairs *pairs) {
    job->plan = pb_fixed_make_plan(form, merge);
    job->pairs = *pairs;
    job->tables = allocate_each(pairs, job->plan.table_bytes);
    job->scratch = allocate_each(pairs, job->plan.scratch_bytes);
}

void pb_fixed_start_one(pb_fixed_job *job, const pb_fixed_form *form, int merge,
                        const pb_g1_affine *p, const pb_g2_affine *q) {
    job->only = (pb_pair){*p, *q};
    pb_fixed_start_many(job, form, merge, &(pb_pairs){&job->only, 1});
}

void pb_fixed_fill(pb_fixed_job *job, const pb_fixed_form *form) {
    job->plan.form = form;
    for (int i = 0; i < job->pairs.count; i++)
        pb_fixed_precompute(job->tables + (size_t)i * job->plan.table_bytes, &job->plan,
                            &job->pairs.pair[i]);
}

void pb_fixed_use(pb_fixed_job *job, const pb_fixed_form *form) {
    job->plan.form = form;
    pb_fixed_evaluate(&job->result, &job->plan, job->tables, &job->pairs, job->scratch);
}
