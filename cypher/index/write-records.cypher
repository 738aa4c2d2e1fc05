UNWIND $rows AS row
MERGE (record:LineageRecord {key: row.key})
SET record = row
