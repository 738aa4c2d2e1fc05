UNWIND $assets AS key
MATCH (:Asset {key: key})-[:HAS_COLUMN]->(column:Column {asset: key})
WHERE column.key IS NOT NULL
RETURN column.key AS column
