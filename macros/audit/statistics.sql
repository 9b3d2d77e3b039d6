{# The audit's statistics, as SQL expressions over doubles. docs/audit.md gives the reasoning. #}

{#
    How many independent trials `hits` of `trials` are worth when students repeat: the trials over
    the design effect, and never more than the trials. The other arguments are sums over students.
    A rate of 0 or 1 shows no variance, so each student's rows are then taken to move together.
#}
{% macro ews_effective_trials(hits, trials, hits_squared, hits_by_trials, trials_squared) -%}
    case
        when {{ trials }} = 0 then null
        when {{ hits }} = 0 or {{ hits }} = {{ trials }} then {{ trials }} * {{ trials }} / {{ trials_squared }}
        else {{ trials }} / greatest(
            1,
            ({{ hits_squared }} * {{ trials }} - 2 * {{ hits }} * {{ hits_by_trials }} + {{ hits }} * {{ hits }} * {{ trials_squared }} / {{ trials }})
            / ({{ hits }} * ({{ trials }} - {{ hits }}))
        )
    end
{%- endmacro %}


{# One end of Wilson's 95% interval: `side` is '-' or '+'. An undefined rate gets 0 to 1. #}
{% macro ews_wilson_bound(rate, trials, side) -%}
    {%- set z = 1.959963984540054 -%}
    {%- set extreme = 0 if side == '-' else 1 -%}
    case
        when {{ rate }} is null or {{ rate }} = {{ extreme }} then {{ extreme }}
        else (
            {{ trials }} * {{ rate }} + {{ z * z / 2 }}
            {{ side }} {{ z }} * sqrt({{ trials }} * {{ rate }} * (1 - {{ rate }}) + {{ z * z / 4 }})
        ) / ({{ trials }} + {{ z * z }})
    end
{%- endmacro %}


{#
    How far a 2 x 2 table is from equal rates, on the normal scale: the signed root of the
    likelihood-ratio statistic. `shortfall` is how many hits the group lacks against the pooled
    rate. Taking half a hit off it keeps the result close to Fisher's exact test at small counts.
#}
{% macro ews_likelihood_ratio_z(shortfall, pooled_rate, trials, rest_trials) -%}
    {%- set corrected = 'sign(' ~ shortfall ~ ') * (abs(' ~ shortfall ~ ') - 0.5)' -%}
    {%- set missed_rate = '(1 - ' ~ pooled_rate ~ ')' -%}
    case
        when abs({{ shortfall }}) <= 0.5 then 0
        when abs({{ shortfall }}) > 0.5 then sign({{ shortfall }}) * sqrt(2 * abs(
            {%- for size, rate, side in [
                (trials, pooled_rate, '-'), (trials, missed_rate, '+'),
                (rest_trials, pooled_rate, '+'), (rest_trials, missed_rate, '-'),
            ] %}
            {%- set expected = '(' ~ size ~ ' * ' ~ rate ~ ')' %}
            {%- set observed = '(' ~ expected ~ ' ' ~ side ~ ' ' ~ corrected ~ ')' %}
            {{ '+ ' if not loop.first }}{{ observed }} * ln({{ observed }} / {{ expected }})
            {%- endfor %}
        ))
    end
{%- endmacro %}


{#
    The z with `probability` (at most 0.5) of the normal curve above it, to within 0.00045.
    The engines share no such function; this is formula 26.2.23 of Abramowitz and Stegun.
#}
{% macro ews_critical_z(probability) -%}
    {%- set t = 'sqrt(-2 * ln(' ~ probability ~ '))' -%}
    (
        {{ t }}
        - (2.515517 + 0.802853 * {{ t }} + 0.010328 * power({{ t }}, 2))
        / (1 + 1.432788 * {{ t }} + 0.189269 * power({{ t }}, 2) + 0.001308 * power({{ t }}, 3))
    )
{%- endmacro %}
