// What every workspace says of some assets or routines.
UNWIND $subjects AS subject
MATCH (record:LineageRecord {subject: subject})
WHERE record.kind = 'claim'
RETURN subject, record.owner AS owner, record.body AS body
