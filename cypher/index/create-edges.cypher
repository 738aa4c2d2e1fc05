UNWIND $rows AS row
MATCH (source:{{from}} {key: row.from})
MATCH (target:{{to}} {key: row.to})
CREATE (source)-[r:{{type}}]->(target)
SET r = row.properties
RETURN count(r) AS created
