// The least that any loader must do. The words in braces are filled in, since labels and types cannot be parameters.
CREATE CONSTRAINT IF NOT EXISTS FOR (n:{label}) REQUIRE n.key IS UNIQUE;

UNWIND $rows AS row
MERGE (n:{label} {key: row.key})
SET n += row.properties;

UNWIND $rows AS row
MATCH (a:{from} {key: row.from}), (b:{to} {key: row.to})
MERGE (a)-[e:{type} {key: row.key}]->(b)
SET e += row.properties;

UNWIND $rows AS row
MATCH (a:{from} {key: row.from}), (b:{to} {key: row.to})
MERGE (a)-[:{type}]->(b);
