-- The normal distribution, which DuckDB lacks -----------------------------------------------------

-- The upper tail over the density, for x >= 0: a power series below 3, then a continued fraction.
CREATE OR REPLACE MACRO __cm_mills_ratio(x) AS CASE
    WHEN x < 3 THEN sqrt(pi() / 2) * exp(x * x / 2) - x * list_reduce(
        [1e0] || range(71, 1, -2)::DOUBLE[], lambda __cm_sum, __cm_k: 1 + __cm_sum * x * x / __cm_k)
    ELSE 1 / list_reduce(
        [x] || range(50, 0, -1)::DOUBLE[], lambda __cm_rest, __cm_k: x + __cm_k / __cm_rest)
END;

-- The chance that a standard normal is further from 0 than x >= 0.
CREATE OR REPLACE MACRO __cm_two_tails(x) AS __cm_mills_ratio(x) * exp(-x * x / 2) / sqrt(pi() / 2);

-- The z of a two-sided interval, by Newton's method on the tails' logarithm.
CREATE OR REPLACE MACRO __cm_z(confidence) AS CASE
    WHEN confidence > 0 AND confidence < 1 THEN list_reduce(
        list_resize([sqrt(-2 * ln(1 - confidence))], 8),
        lambda __cm_x, __cm_unused: greatest(0, __cm_x + __cm_mills_ratio(__cm_x)
            * ln(__cm_two_tails(__cm_x) / (1 - confidence)))
    )
    ELSE error('The confidence ' || coalesce(confidence::VARCHAR, 'NULL') || ' is not between 0 and 1. Fix: pass 0.95.')
END;
