UNWIND $keys AS key
MATCH (record:LineageRecord {key: key})
DETACH DELETE record
