select
    number as person_number,
    md5_number_lower('ability' || number) % 50 as ability,
    case when md5_number_lower('gender' || number) % 2 = 0 then 'F' else 'M' end as gender_code,
    md5_number_lower('parents' || number) % 5 < 3 as has_graduate_parent
from generate_series(1, 2000) as people (number)
