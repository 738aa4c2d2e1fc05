MATCH (record:LineageRecord {owner: $workspace})
RETURN record.kind AS kind, record.subject AS subject, record.digest AS digest
