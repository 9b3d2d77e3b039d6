with contacts as (
    {{ ews_matched_input('contacts') }}
),

results as (
    {{ ews_words('contact_result') }}
)

select
    contacts.student_id,
    contacts.contacted_on,
    contacts.result as written_result,
    -- A word that cannot be understood must not keep a student off the list for weeks.
    case when contacts.result is null then 'reached' else coalesce(results.meaning, 'no_reply') end as result,
    contacts.result is null or results.meaning is not null as is_understood,
    coalesce(contacts.contacted_on < {{ ews_as_of() }}, false) as is_known
from contacts
left join results on {{ ews_word('contacts.result') }} = results.word
-- A workbook comes back with a row for everyone on it, whether or not they were contacted.
where not contacts.is_unread and (contacts.contacted_on is not null or contacts.result is not null)
