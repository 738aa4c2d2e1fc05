UNWIND $keys AS key
MATCH (record:LineageRecord {key: key})
RETURN record.subject AS subject, record.body AS body
