// A null removes its property. Properties that the row does not name stay.
UNWIND $rows AS row
MATCH (n) WHERE elementId(n) = row.id
SET n += row.properties
